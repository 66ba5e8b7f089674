//! Reads records without judging them.

use std::ops::ControlFlow;

use sudoku_check_formats::{Options, Record};

use crate::driver::Driver;
use crate::event::Event;
use crate::report::located::Located;
use crate::report::summary::Coverage;
use crate::{Input, Settings};

/// A record, and its position in an input that may have many files.
#[derive(Debug)]
#[non_exhaustive]
pub struct Numbered {
    /// From 0.
    pub position: u64,
    /// The record.
    pub at: Located,
}

/// Hands on every record of `input`, as a check would read it.
pub fn read(
    input: &Input,
    settings: &Settings,
    mut hear: impl FnMut(Event<Numbered>) -> ControlFlow<()>,
) -> Coverage {
    let mut driver = Driver::new(settings, &mut hear);
    driver.each_batch(input, &settings.options, Driver::report);
    driver.coverage
}

impl<R> Driver<'_, R> {
    /// Hands `take` every record of `input` unjudged, some at a time.
    pub fn each_batch(
        &mut self,
        input: &Input,
        options: &Options,
        mut take: impl FnMut(&mut Self, Vec<Numbered>),
    ) {
        let mut count = 0;
        self.each_file(input, self.settings.selection(options), |driver, source, reader| {
            let before = count;
            let number = |(record, ()): (Record, ())| Numbered {
                position: before + record.index() - 1,
                at: Located::new(source, record),
            };
            driver.scan(
                reader,
                None,
                |records| vec![Some(()); records.len()],
                |driver, step| {
                    let records: Vec<_> = step.kept.into_iter().map(number).collect();
                    count = records.last().map_or(count, |last| last.position + 1);
                    take(driver, records);
                },
            )
        });
    }
}
