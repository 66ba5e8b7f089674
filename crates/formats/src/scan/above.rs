//! The text above a record, which gives it a title and may say that it is a solution.

use crate::base::labels::{Labels, title};
use crate::base::part::Part;

/// A title is no more lines above its board than this: room for an underline, a gap and a frame.
const TITLE_LINES: u64 = 4;

/// The lines since the latest record.
#[derive(Default)]
pub(super) struct Above {
    /// How many records came before them.
    pub records: u64,
    /// The latest two, since the rows of a grid may be read only after a remark below them.
    titles: [Option<(u64, Box<str>)>; 2],
    /// The line of a heading such as "Solutions".
    heading: Option<u64>,
}

impl Above {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self { titles: [None, None], heading: None, .. })
    }

    /// Takes the `text` of a `line`, and says whether it names a part.
    pub fn add(&mut self, text: &[u8], line: u64) -> bool {
        let Some(title) = title(text) else { return false };
        let part = Part::of_title(&title);
        if part == Some(Part::Solution) {
            self.heading = Some(line);
        }
        self.titles = [self.titles[1].take(), Some((line, title))];
        part.is_some()
    }

    /// Takes a heading that says that solutions follow, and is no board's title.
    #[cfg(any(feature = "pdf", feature = "pdf-exported", feature = "xlsx"))]
    pub fn add_heading(&mut self) {
        self.heading = Some(0);
    }

    /// Moves its lines down, as when `lines` others come before them.
    pub fn shift(&mut self, lines: u64) {
        self.titles.iter_mut().flatten().for_each(|title| title.0 += lines);
    }

    /// Gives what stands above `line` to the `labels` of the record that starts there.
    pub fn give(&mut self, line: u64, labels: &mut Option<Box<Labels>>) {
        let titles = self.titles.iter_mut().filter_map(|title| title.take_if(|it| it.0 <= line));
        let title = titles.last().filter(|title| title.0 + TITLE_LINES >= line);
        let is_below_solutions = self.heading.take_if(|heading| *heading <= line).is_some();
        if title.is_some() || is_below_solutions {
            let labels = labels.get_or_insert_default();
            labels.title = labels.title.take().or(title.map(|title| title.1));
            labels.is_below_solutions |= is_below_solutions;
        }
    }
}
