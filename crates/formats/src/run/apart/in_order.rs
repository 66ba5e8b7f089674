//! Matches answers with puzzles by their positions.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet};

use crate::base::error::{Error, quote};
use crate::base::hint::Hint;
use crate::base::labels::Id;
use crate::report::diagnostic::count;
use crate::report::grade::Graded;
use crate::run::apart::Apart;
use crate::run::apart::stream::Stream;
use crate::run::listener::Listener;
use crate::run::state::{Item, Run};

impl Apart<'_> {
    pub(super) fn in_order<L: Listener>(
        &self,
        run: &mut Run<L>,
        mut visit: impl FnMut(&mut Run<L>, &Graded),
    ) -> Result<(), Error> {
        let mut puzzles = Stream::start(run, self.puzzles, self.puzzle_options())?;
        let (first, mut ids, mut answers) = (puzzles.at(0, run), Ids::default(), 0);
        let puzzle_of = |run: &mut Run<L>, reply: &Item| {
            answers = reply.position + 1;
            // A record with no verdict keeps its position, but past a file with none they may differ.
            let puzzle = puzzles.at(reply.position, run).filter(|_| run.is_complete)?;
            if let Some(id) = ids.out_of_order(puzzle.record.id(), reply.record.id()) {
                let message = format!(
                    "the answers are in another order than the puzzles, as the id {} shows",
                    quote(id)
                );
                let error =
                    Error::at(reply.record.place(), message).with_hint(Hint::option("id-column"));
                run.give_up(Some(&reply.source), error);
            }
            Some(puzzle)
        };
        self.each_pair(run, first.as_deref(), puzzle_of, |run, pair| {
            let graded = pair.graded(pair.reply.record.sample(), run);
            visit(run, &graded);
        });
        let puzzles = puzzles.count(run);
        if puzzles == answers || !run.is_complete || run.flow.is_break() {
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
