//! Matches answers with puzzles by their positions.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet};

use sudoku_check_formats::{Error, Hint, Id, quote};

use crate::driver::Driver;
use crate::grade::graded::Graded;
use crate::grade::separate::Matching;
use crate::grade::separate::queue::Queue;
use crate::read::Numbered;
use crate::report::diagnostic::count;

impl Matching<'_> {
    pub(super) fn in_order(
        &self,
        driver: &mut Driver<Graded>,
        take: impl FnMut(&mut Driver<Graded>, Vec<Graded>),
    ) {
        std::thread::scope(|scope| {
            let puzzles =
                Queue::start(scope, driver.settings, &driver.pool, self.puzzles, &self.options);
            let matched = puzzles.and_then(|puzzles| self.with_queue(puzzles, driver, take));
            matched.unwrap_or_else(|error| driver.trouble(None, error));
        });
    }

    fn with_queue(
        &self,
        mut puzzles: Queue,
        driver: &mut Driver<Graded>,
        mut take: impl FnMut(&mut Driver<Graded>, Vec<Graded>),
    ) -> Result<(), Error> {
        let (first, mut ids, mut answers) = (puzzles.at(0, driver), Ids::default(), 0);
        let puzzle_of = |driver: &mut Driver<Graded>, reply: &Numbered| {
            answers = reply.position + 1;
            // A record with no verdict keeps its position, but past a file with none they may differ.
            let puzzle = puzzles.at(reply.position, driver).filter(|_| driver.is_complete)?;
            if let Some(id) = ids.out_of_order(puzzle.at.record.id(), reply.at.record.id()) {
                let message = format!(
                    "the answers are in another order than the puzzles, as the id {} shows",
                    quote(id)
                );
                let error = Error::at(reply.at.record.place(), message)
                    .with_hint(Hint::option("id-column"));
                driver.give_up(Some(&reply.at.source), error);
            }
            Some(puzzle)
        };
        self.grade(driver, first.as_deref(), puzzle_of, |driver, grades| {
            take(driver, grades.into_iter().map(|(_, graded)| graded).collect());
        });
        let puzzles = puzzles.finish(driver);
        if puzzles == answers || !driver.is_complete || driver.flow.is_break() {
            return Ok(());
        }
        let (puzzles, answers) = (count(puzzles, "puzzle"), count(answers, "answer"));
        Err(Error::new(format!(
            "{puzzles} but {answers}: they are matched in order, so the counts must agree"
        )))
    }
}

/// Hashes of ids, to notice an answer that has the id of another puzzle than its own.
#[derive(Default)]
struct Ids {
    hasher: DefaultHashBuilder,
    of_puzzles: HashSet<u64>,
    /// Those of the answers that differ from their puzzles'.
    strays: HashSet<u64>,
}

impl Ids {
    /// Takes the ids of the next pair, and returns one that is known to be out of place.
    fn out_of_order(&mut self, puzzle: Option<&Id>, answer: Option<&Id>) -> Option<String> {
        let [puzzle, answer] = [puzzle?, answer?].map(Id::to_string);
        let [own, given] = [&puzzle, &answer].map(|id| self.hasher.hash_one(id));
        self.of_puzzles.insert(own);
        if own != given && self.of_puzzles.contains(&given) {
            return Some(answer);
        }
        self.strays.extend(Some(given).filter(|_| own != given));
        self.strays.contains(&own).then_some(puzzle)
    }
}
