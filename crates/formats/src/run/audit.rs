//! Audits some inputs as one data set.

use std::sync::Arc;

use crate::audit::report::FindingReport;
use crate::audit::{self, Audit, Finding};
use crate::input::Input;
use crate::report::located::Located;
use crate::report::summary::Summary;
use crate::run::listener::Listener;
use crate::run::state::Run;

impl<L: Listener> Run<'_, L> {
    /// Hands `visit` every record of `inputs` in order, with its findings.
    pub fn audit(
        mut self,
        inputs: &[Input],
        against: &[Input],
        mut visit: impl FnMut(&mut L, Located, &[FindingReport]),
    ) -> Summary<audit::Summary> {
        let (settings, solver) = (self.settings, &self.settings.solver);
        let selection = settings.selection(&settings.options);
        let mut audit = Audit::on(Arc::clone(&self.pool), solver.clone());
        for input in against {
            self.each_file(input, selection, |run, source, reader| {
                audit.start_keeping_out(source);
                run.scan(reader, None, Audit::mark, |_, step| audit.keep(&step.kept))?;
                audit.doubt()
            });
        }
        let examine = audit.examiner();
        for input in inputs {
            self.each_file(input, selection, |run, source, reader| {
                audit.start(source);
                run.scan(reader, None, &examine, |run, step| {
                    audit.prepare(&step.kept);
                    for (record, facts) in &step.kept {
                        let at = Located { source, record };
                        let report = |finding| {
                            if let Finding::Undecided(limit) = finding {
                                run.undecided(at, limit);
                            }
                            FindingReport { at, finding }
                        };
                        let reports: Vec<_> =
                            audit.add(record, facts).into_iter().map(report).collect();
                        visit(run.listener, at, &reports);
                    }
                })?;
                audit.doubt()
            });
        }
        let counts = audit.summary().clone();
        let audit::Summary { boards, clean, .. } = counts;
        self.finish(counts, boards, clean)
    }
}
