//! Checks every board of some inputs.

use sudoku_check::Require;

use crate::base::record::Record;
use crate::input::Input;
use crate::input::member::Selection;
use crate::report::check::{CheckCounts, Checked, Outcome};
use crate::report::located::Located;
use crate::report::summary::Summary;
use crate::run::listener::Listener;
use crate::run::state::Run;
use crate::scan::step::Screen;

impl<L: Listener> Run<'_, L> {
    /// Hands `visit` each result in input order, with what `prepare` made of it.
    ///
    /// `prepare` runs on any thread, before the record's index and places are known.
    pub fn check<T: Send>(
        mut self,
        inputs: &[Input],
        require: Require,
        prepare: impl Fn(&Checked) -> T + Sync,
        mut visit: impl FnMut(&mut L, &Checked, T),
    ) -> Summary<CheckCounts> {
        let (settings, solver) = (self.settings, &self.settings.solver);
        let explains = settings.explains;
        let selection =
            Selection { skips_git_ignored: true, ..settings.selection(&settings.options) };
        let screen = match require {
            Require::Valid => Some(Screen::Valid),
            Require::Solved => Some(Screen::Solved),
            _ => None,
        };
        let mut counts = CheckCounts::default();
        for input in inputs {
            self.each_file(input, selection, |run, source, reader| {
                let keep = |record: &Record, outcome: Option<Outcome>| {
                    let at = Located { source, record };
                    let checked =
                        Checked { at, outcome: outcome.as_ref(), require, solver, explains };
                    let is_reported = settings.reports_all || !checked.passed();
                    let prepared = is_reported.then(|| prepare(&checked))?;
                    Some((outcome.map(Box::new), prepared))
                };
                let judge = |records: &[Record]| Outcome::of_each(records, require, solver, keep);
                run.scan(reader, screen, judge, |run, step| {
                    counts.add_passed(step.passed);
                    for (record, (outcome, prepared)) in step.kept {
                        let at = Located { source, record: &record };
                        let checked =
                            Checked { at, outcome: outcome.as_deref(), require, solver, explains };
                        counts.add(&checked);
                        if let Some(limit) = checked.limit() {
                            run.undecided(at, limit);
                        }
                        visit(run.listener, &checked, prepared);
                    }
                })
            });
        }
        let CheckCounts { boards, passed, .. } = counts;
        self.finish(counts, boards, passed)
    }
}
