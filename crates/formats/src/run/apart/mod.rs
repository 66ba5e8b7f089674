//! Puzzles in one input, and their answers in another.

mod by_id;
mod in_order;
mod stream;

use std::sync::Arc;

use rayon::prelude::*;
use sudoku_check::Board;

use crate::answer;
use crate::base::error::Error;
use crate::base::extract::Found;
use crate::base::hint::Hint;
use crate::base::labels::{Reply, Sample};
use crate::base::options::{Answers, Options, Size};
use crate::base::record::{Answer, Record, Written};
use crate::input::Input;
use crate::report::grade::{Graded, Score};
use crate::report::located::Located;
use crate::run::listener::Listener;
use crate::run::state::{Item, Run};
use crate::syntax::value::{Kind, Value};

pub(super) struct Apart<'a> {
    pub puzzles: &'a Input,
    pub answers: &'a Input,
    pub options: Options,
}

impl Apart<'_> {
    /// Hands `visit` each grade, in the order of the puzzles.
    ///
    /// # Errors
    /// If the two inputs do not match, or a thread cannot start.
    pub fn grade<L: Listener>(
        &self,
        run: &mut Run<L>,
        visit: impl FnMut(&mut Run<L>, &Graded),
    ) -> Result<(), Error> {
        match self.options.id_column {
            Some(_) => self.by_id(run, visit),
            None => self.in_order(run, visit),
        }
    }

    fn puzzle_options(&self) -> Options {
        Options { answer_column: None, is_apart: true, ..self.options.clone() }
    }

    /// Reads the answers, and hands `take` those that `puzzle_of` finds a puzzle for, graded.
    fn each_pair<L: Listener>(
        &self,
        run: &mut Run<L>,
        first_puzzle: Option<&Item>,
        mut puzzle_of: impl FnMut(&mut Run<L>, &Item) -> Option<Arc<Item>>,
        mut take: impl FnMut(&mut Run<L>, Pair),
    ) {
        let first_size = first_puzzle.and_then(|first| Some(first.record.puzzle().ok()?.size()));
        let options = Options {
            size: self.options.size.or(first_size.map(Size::Exactly)),
            answers: Some(Answers::Alone),
            is_apart: true,
            puzzle_column: None,
            solution_column: None,
            group_column: None,
            more_group_columns: Vec::new(),
            ..self.options.clone()
        };
        run.each_batch(self.answers, &options, |run, replies| {
            let pair = |reply: Item| {
                let puzzle = puzzle_of(run, &reply)?;
                if is_misread(&puzzle.record, &reply.record, &options) {
                    let error = Error::at(puzzle.record.place(), "the puzzles differ in size");
                    run.give_up(
                        Some(&puzzle.source),
                        error.with_hint(Hint::setting("size", "any")),
                    );
                }
                run.flow.is_continue().then_some((puzzle, reply))
            };
            let pairs: Vec<_> = replies.into_iter().filter_map(pair).collect();
            let grade = |(puzzle, reply)| Pair::new(puzzle, reply, &self.options);
            let pairs: Vec<_> = match run.pool.threads() {
                Some(pool) => pool.install(|| pairs.into_par_iter().map(grade).collect()),
                None => pairs.into_iter().map(grade).collect(),
            };
            pairs.into_iter().for_each(|pair| take(run, pair));
        });
    }
}

/// Whether `reply` was read as a board of another side than its `puzzle` has.
fn is_misread(puzzle: &Record, reply: &Record, options: &Options) -> bool {
    let waits = reply.labels.as_ref().is_some_and(|labels| labels.reply.is_some());
    let differs = |size| puzzle.puzzle().is_ok_and(|puzzle| puzzle.size() != size);
    !waits && matches!(options.size, Some(Size::Exactly(size)) if differs(size))
}

/// A puzzle, and one answer to it.
struct Pair {
    puzzle: Arc<Item>,
    reply: Item,
    answer: Option<Answer>,
    score: Score,
}

impl Pair {
    fn new(puzzle: Arc<Item>, mut reply: Item, options: &Options) -> Self {
        let text = reply.record.labels.as_mut().and_then(|labels| labels.reply.take());
        let answer = puzzle.record.puzzle().ok().and_then(|puzzle| match text {
            Some(Reply { text, pos, is_verbatim }) => {
                let reply = Value { pos, kind: Kind::Text { text: text[..].into(), is_verbatim } };
                answer::find(&reply, puzzle, Some(puzzle.alphabet), options)
            }
            None => {
                let written = reply.record.puzzle().ok()?;
                let board = Board::new(puzzle.rules().clone(), written.values()).ok()?;
                Some(Answer {
                    written: Written { board, ..written.clone() },
                    found: Found::Field,
                    has_strays: false,
                })
            }
        });
        let score = Score::new(&puzzle.record, answer.as_ref());
        Self { puzzle, reply, answer, score }
    }

    fn graded<'a, L>(&'a self, sample: Option<Sample>, run: &Run<'a, L>) -> Graded<'a> {
        let [at, reply] = [&*self.puzzle, &self.reply]
            .map(|item| Located { source: &item.source, record: &item.record });
        Graded {
            at,
            reply,
            answer: self.answer.as_ref(),
            score: self.score,
            sample,
            by: &run.settings.by,
            explainer: run.settings.explainer(),
        }
    }
}
