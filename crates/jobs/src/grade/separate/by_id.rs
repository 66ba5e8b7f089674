//! Joins answers to puzzles by their ids. Both are held in memory, without the replies' text.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;
use sudoku_check_formats::{Error, Sample, quote};

use crate::driver::Driver;
use crate::grade::graded::Graded;
use crate::grade::separate::Matching;
use crate::read::Numbered;
use crate::report::diagnostic::count;
use crate::report::located::Located;

impl Matching<'_> {
    /// Answers with the same id are samples of one record.
    pub(super) fn by_id(
        &self,
        driver: &mut Driver<Graded>,
        mut take: impl FnMut(&mut Driver<Graded>, Vec<Graded>),
    ) {
        let (mut puzzles, mut by_id) = (Vec::new(), HashMap::new());
        driver.each_batch(std::slice::from_ref(self.puzzles), &self.options, |driver, batch| {
            for puzzle in batch.into_iter().map(Arc::new) {
                if id(&puzzle.at, driver)
                    .is_some_and(|id| by_id.insert(id, Arc::clone(&puzzle)).is_some())
                {
                    refuse(driver, &puzzle.at, "an earlier puzzle has this id too");
                }
                puzzles.push(puzzle);
            }
        });
        if !driver.is_complete {
            return;
        }
        let mut answered = BTreeMap::<_, Vec<_>>::new();
        let puzzle_of = |driver: &mut Driver<Graded>, reply: &Numbered| {
            let puzzle = by_id.get(&id(&reply.at, driver)?).cloned();
            puzzle.is_none().then(|| refuse(driver, &reply.at, "no puzzle has this id"));
            puzzle
        };
        self.grade(driver, puzzles.first().map(|first| &**first), puzzle_of, |_, grades| {
            for (position, graded) in grades {
                answered.entry(position).or_insert_with(|| Vec::with_capacity(1)).push(graded);
            }
        });
        let unanswered = puzzles.iter().find(|puzzle| !answered.contains_key(&puzzle.position));
        let missing = count(puzzles.len() - answered.len(), "puzzle");
        for mut samples in answered.into_values() {
            let many = samples.len();
            samples
                .iter_mut()
                .enumerate()
                .for_each(|(nth, graded)| graded.sample = Sample::among(nth, many));
            take(driver, samples);
        }
        if let Some(first) = unanswered.filter(|_| driver.is_complete) {
            refuse(
                driver,
                &first.at,
                &format!("the answers leave out {missing}, first that with this id"),
            );
        }
    }
}

/// The id of a record. Without one, the job ends.
fn id(at: &Located, driver: &mut Driver<Graded>) -> Option<String> {
    if at.record.id().is_none() {
        driver.give_up(Some(&at.source), Error::at(at.record.place(), "this record has no id"));
    }
    at.record.id().map(ToString::to_string)
}

fn refuse(driver: &mut Driver<Graded>, at: &Located, cause: &str) {
    let id = quote(at.record.id().map(ToString::to_string).unwrap_or_default());
    driver.give_up(Some(&at.source), Error::at(at.record.place(), format!("{cause}: {id}")));
}
