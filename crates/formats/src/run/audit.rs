//! Audits some inputs as one data set.

use std::sync::Arc;

use crate::audit::report::FindingReport;
use crate::audit::totals::{AuditTotals, FileCount, Sides};
use crate::audit::{Audit, Finding};
use crate::base::options::Options;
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
    ) -> Summary<AuditTotals> {
        let (settings, solver) = (self.settings, &self.settings.solver);
        let selection = settings.selection(&settings.options);
        let mut audit = Audit::on(Arc::clone(&self.pool), solver.clone(), settings.leaks);
        let (mark, mut files) = (audit.marker(), Sides::default());
        for input in against {
            self.each_file(input, selection, |run, source, reader| {
                audit.start_keeping_out(source);
                let mut boards = 0;
                let read = run.scan(reader, None, &mark, |_, step| {
                    boards += step.kept.len();
                    audit.keep(&step.kept);
                });
                files.against.extend(FileCount::unless_empty(source, boards));
                read.and(audit.doubt())
            });
        }
        let options = Options { keeps_columns: settings.keeps_columns, ..settings.options.clone() };
        let (selection, examine) = (settings.selection(&options), audit.examiner());
        for input in inputs {
            self.each_file(input, selection, |run, source, reader| {
                audit.start(source);
                let mut boards = 0;
                let read = run.scan(reader, None, &examine, |run, step| {
                    boards += step.kept.len();
                    audit.prepare(&step.kept);
                    for (record, facts) in &step.kept {
                        let at = Located { source, record };
                        let report = |finding| {
                            if let Finding::Undecided(limit) = finding {
                                run.undecided(at, limit);
                            }
                            let explainer =
                                settings.explainer().filter(|_| finding == Finding::Unsolvable);
                            let why = explainer
                                .zip(record.puzzle().ok())
                                .and_then(|(it, puzzle)| it.explain(puzzle));
                            FindingReport { at, finding, why }
                        };
                        let reports: Vec<_> =
                            audit.add(record, facts).into_iter().map(report).collect();
                        visit(run.listener, at, &reports);
                    }
                });
                files.inputs.extend(FileCount::unless_empty(source, boards));
                read.and(audit.doubt())
            });
        }
        let totals = AuditTotals {
            summary: audit.summary().clone(),
            uncompared_solutions: audit.uncompared,
            files: (!against.is_empty()).then_some(files),
        };
        self.finish(totals, audit.summary().boards, audit.summary().clean)
    }
}
