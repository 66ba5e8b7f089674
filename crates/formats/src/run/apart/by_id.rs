//! Joins answers to puzzles by their ids. Both are held in memory, without the replies' text.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::base::error::{Error, quote};
use crate::base::labels::Sample;
use crate::report::diagnostic::count;
use crate::report::grade::Graded;
use crate::run::apart::Apart;
use crate::run::listener::Listener;
use crate::run::state::{Item, Run};

impl Apart<'_> {
    /// Answers with the same id are samples of one record.
    pub(super) fn by_id<L: Listener>(
        &self,
        run: &mut Run<L>,
        mut visit: impl FnMut(&mut Run<L>, &Graded),
    ) -> Result<(), Error> {
        let (mut puzzles, mut by_id) = (Vec::new(), HashMap::new());
        run.each_batch(self.puzzles, &self.puzzle_options(), |run, items| {
            for item in items.into_iter().map(Arc::new) {
                if id(&item, run).is_some_and(|id| by_id.insert(id, Arc::clone(&item)).is_some()) {
                    refuse(run, &item, "an earlier puzzle has this id too");
                }
                puzzles.push(item);
            }
        });
        if !run.is_complete {
            return Ok(());
        }
        let mut pairs = HashMap::<_, Vec<_>>::new();
        let puzzle_of = |run: &mut Run<L>, reply: &Item| {
            let puzzle = by_id.get(&id(reply, run)?).cloned();
            puzzle.is_none().then(|| refuse(run, reply, "no puzzle has this id"));
            puzzle
        };
        self.each_pair(run, puzzles.first().map(|first| &**first), puzzle_of, |_, pair| {
            pairs.entry(pair.puzzle.position).or_default().push(pair);
        });
        for samples in puzzles.iter().filter_map(|puzzle| pairs.get(&puzzle.position)) {
            for (nth, pair) in samples.iter().enumerate() {
                let graded = pair.graded(Sample::among(nth, samples.len()), run);
                visit(run, &graded);
            }
        }
        let unanswered = puzzles.iter().find(|puzzle| !pairs.contains_key(&puzzle.position));
        if let Some(first) = unanswered.filter(|_| run.is_complete) {
            let missing = count(puzzles.len() - pairs.len(), "puzzle");
            refuse(
                run,
                first,
                &format!("the answers leave out {missing}, first that with this id"),
            );
        }
        Ok(())
    }
}

/// The id of `item`. Without one, the run ends.
fn id<L: Listener>(item: &Item, run: &mut Run<L>) -> Option<String> {
    if item.record.id().is_none() {
        run.give_up(Some(&item.source), Error::at(item.record.place(), "this record has no id"));
    }
    item.record.id().map(ToString::to_string)
}

fn refuse<L: Listener>(run: &mut Run<L>, item: &Item, cause: &str) {
    let id = quote(item.record.id().map(ToString::to_string).unwrap_or_default());
    run.give_up(Some(&item.source), Error::at(item.record.place(), format!("{cause}: {id}")));
}
