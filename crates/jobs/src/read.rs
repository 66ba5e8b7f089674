//! Reads records without judging them.

use std::ops::ControlFlow;
use std::sync::Arc;

use sudoku_check_formats::{Options, Reader, Record, Sieve};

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
    driver.each_batch(std::slice::from_ref(input), &settings.options, Driver::report);
    driver.coverage
}

impl<R> Driver<'_, R> {
    /// Hands `take` every record of `inputs` unjudged, some at a time.
    pub fn each_batch(
        &mut self,
        inputs: &[Input],
        options: &Options,
        mut take: impl FnMut(&mut Self, Vec<Numbered>),
    ) {
        let mut count = 0;
        let mut read = |driver: &mut Self, source: &Arc<str>, reader: Reader| {
            let before = count;
            let number = |(record, ()): (Record, ())| Numbered {
                position: before + record.index() - 1,
                at: Located::new(source, record),
            };
            driver.scan(
                reader,
                Sieve::default(),
                |records| vec![Some(()); records.len()],
                |driver, step| {
                    let records: Vec<_> = step.kept.into_iter().map(number).collect();
                    count = records.last().map_or(count, |last| last.position + 1);
                    take(driver, records);
                },
            )
        };
        inputs
            .iter()
            .for_each(|input| self.each_file(input, self.settings.selection(options), &mut read));
    }
}
