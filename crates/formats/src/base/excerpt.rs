//! The line of the input around a damaged place, for people to see.

use std::iter::successors;

use crate::base::error::escape;
use crate::base::lines::first_line;
use crate::base::marks;
use crate::base::place::Pos;

/// The characters of a line that are shown: a 9×9 board with an id, on a wide terminal.
const SHOWN: usize = 100;
/// Those of them that come after the place, if the line is longer.
const AFTER: usize = 15;
/// A place further along its line takes too long to find, if there are many of them.
const FURTHEST_COLUMN: usize = 16 << 10;

/// A part of one line, cut where the damage is. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The text up to the damage.
    pub before: String,
    /// The text from there on.
    pub after: String,
}

/// A copy of the text that is being read.
#[derive(Default)]
pub(crate) struct Page {
    text: Vec<u8>,
    start: Pos,
    /// The latest line that was sought, and its offset. The next is seldom before it.
    bookmark: (u64, usize),
}

impl Page {
    pub fn turn_to(&mut self, text: &[u8], start: Pos) {
        text.clone_into(&mut self.text);
        (self.start, self.bookmark) = (start, (start.line, 0));
    }

    /// `None` unless `pos` is on this page.
    pub fn excerpt(&mut self, pos: Pos) -> Option<Excerpt> {
        let first = if pos.line == self.start.line { self.start.column } else { 1 };
        let column = pos.column.checked_sub(first).filter(|&column| column < FURTHEST_COLUMN)?;
        let (line, offset) =
            Some(self.bookmark).filter(|it| it.0 <= pos.line).unwrap_or((self.start.line, 0));
        let next =
            |&at: &usize| Some(at + first_line(&self.text[at..]).1).filter(|&next| next > at);
        let offset = successors(Some(offset), next).nth(pos.line.checked_sub(line)? as usize)?;
        self.bookmark = (pos.line, offset);
        let skipped = (column + AFTER).saturating_sub(SHOWN);
        let chars =
            marks::chars(&self.text[offset..]).take_while(|symbol| !"\r\n".contains(*symbol));
        let mut chars = chars.skip(skipped);
        let before: String = chars.by_ref().take(column - skipped).collect();
        let after: String = chars.by_ref().take(SHOWN + skipped - column).collect();
        let dots = |is_cut| if is_cut { "…" } else { "" };
        (!before.is_empty() || !after.is_empty()).then(|| Excerpt {
            before: dots(skipped > 0).to_owned() + &escape(&before),
            after: escape(&after) + dots(chars.next().is_some()),
        })
    }
}
