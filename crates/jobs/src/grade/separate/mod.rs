//! Puzzles in one input, and their answers in another.

mod by_id;
mod in_order;
mod queue;

use std::ops::ControlFlow;
use std::sync::Arc;

use sudoku_check_formats::{Error, Hint, Input, Options, Role, Size};

use crate::driver::Driver;
use crate::event::Event;
use crate::grade::graded::{Graded, grade_of};
use crate::grade::tally::{GradeCounts, fingerprint};
use crate::grade::{ASKED, grouped};
use crate::read::Numbered;
use crate::report::located::Located;
use crate::report::summary::Summary;
use crate::settings::Settings;

/// As [`grade`](crate::grade()), for `answers` in inputs of their own. They are matched with the
/// `puzzles` in order, or by the [id column](Options::id_column) if there is one.
pub fn grade_separate(
    puzzles: &Input,
    answers: &[Input],
    settings: &Settings,
    mut hear: impl FnMut(Event<Graded>) -> ControlFlow<()>,
) -> Summary<GradeCounts> {
    let mut driver = Driver::new(settings, &mut hear);
    let mut counts = GradeCounts::new(!settings.by.is_empty());
    let take = |driver: &mut Driver<Graded>, grades: Vec<Graded>| {
        let grades = grades.into_iter().map(|graded| (fingerprint(&graded.at.record), graded));
        driver.tally(grades.map(|(puzzle, graded)| (graded, puzzle)), &mut counts);
    };
    let mut options = grouped(settings, ASKED);
    options.answer_column = None;
    let matching = Matching { puzzles, options, answers };
    match settings.options.id_column {
        Some(_) => matching.by_id(&mut driver, take),
        None => matching.in_order(&mut driver, take),
    }
    counts.answer_columns =
        driver.take_answer_columns(&answers.first().map(Input::name).unwrap_or_default());
    driver.finish_grades(counts)
}

struct Matching<'a> {
    puzzles: &'a Input,
    /// How to read the puzzles.
    options: Options,
    answers: &'a [Input],
}

impl Matching<'_> {
    /// Reads the answers, and hands `take` the grades of those that `puzzle_of` finds a puzzle for,
    /// each with that puzzle's position.
    fn grade(
        &self,
        driver: &mut Driver<Graded>,
        first_puzzle: Option<&Numbered>,
        mut puzzle_of: impl FnMut(&mut Driver<Graded>, &Numbered) -> Option<Arc<Numbered>>,
        mut take: impl FnMut(&mut Driver<Graded>, Vec<(u64, Graded)>),
    ) {
        let settings = driver.settings;
        let first_size = first_puzzle.and_then(|first| Some(first.at.record.puzzle().ok()?.size()));
        let mut options = settings.options_for(&[Role::Answer, Role::Id]);
        options.size = options.size.or(first_size.map(Size::Exactly));
        (options.puzzle_column, options.solution_column) = (None, None);
        driver.each_batch(self.answers, &options, |driver, replies| {
            let pair = |reply: Numbered| {
                let puzzle = puzzle_of(driver, &reply)?;
                let differs = |size| puzzle.at.record.puzzle().is_ok_and(|it| it.size() != size);
                // A board was read before its puzzle was known, and so at the first one's size.
                if !reply.at.record.is_reply()
                    && matches!(options.size, Some(Size::Exactly(size)) if differs(size))
                {
                    let error = Error::at(puzzle.at.record.place(), "the puzzles differ in size");
                    driver.give_up(
                        Some(&puzzle.at.source),
                        error.with_hint(Hint::setting("size", "any")),
                    );
                }
                driver.flow.is_continue().then_some((puzzle, reply.at))
            };
            let pairs: Vec<_> = replies.into_iter().filter_map(pair).collect();
            let grades = driver.pool.map(pairs, |(puzzle, mut reply)| {
                let record = puzzle.at.record.answered_by(&mut reply.record, &self.options);
                let (grade, at) =
                    (grade_of(&record, &settings.solver), Located::new(&puzzle.at.source, record));
                (puzzle.position, Graded::new(at, Some(reply), grade, settings))
            });
            take(driver, grades);
        });
    }
}
