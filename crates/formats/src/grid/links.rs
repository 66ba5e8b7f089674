//! Lines with long links to puzzles, whose characters are no cells.

use crate::base::place::Pos;
use crate::base::value::Value;
use crate::fpuzzles::link::{self, Link};
use crate::grid::expect::Expect;
use crate::grid::stretch;
use crate::grid::words::Words;

/// The links on a `line` that can be read, and the boards between its links, in order. `None` if it
/// has no long link.
pub(super) fn boards<'t>(line: &'t [u8], mut pos: Pos, expect: Expect) -> Option<Vec<Value<'t>>> {
    let mut links = link::all(line).filter(|(_, link)| *link != Link::ShortId).peekable();
    links.peek()?;
    // The puzzle in a link may have any side.
    let expect = Expect { near: None, ..expect };
    let between =
        |text, pos| stretch::among_others(&Words::of(text, pos, expect.options), true, expect);
    let (mut boards, mut at) = (Vec::new(), 0);
    for (range, link) in links {
        boards.extend(between(&line[at..range.start], pos));
        pos = pos.after(&line[at..range.start]);
        boards.extend(link.is_whole().then(|| Value::verbatim(&line[range.clone()], pos)));
        (at, pos) = (range.end, pos.right(range.len()));
    }
    boards.extend(between(&line[at..], pos));
    Some(boards)
}
