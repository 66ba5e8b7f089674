//! Lines with links that have whole puzzles in them.

use std::ops::Range;

use crate::base::place::Pos;
use crate::fpuzzles::link;
use crate::grid::expect::Expect;
use crate::grid::stretch;
use crate::grid::words::Words;
use crate::syntax::value::Value;

/// The links on a line and the boards between them, in order. `None` if it has no link.
pub(super) fn boards<'t>(line: &'t [u8], mut pos: Pos, expect: Expect) -> Option<Vec<Value<'t>>> {
    let mut links = link::whole(line).peekable();
    links.peek()?;
    let (mut boards, mut at) = (Vec::new(), 0);
    // The puzzle in a link may have any side.
    let expect = Expect { near: None, ..expect };
    for Range { start, end } in links.chain(std::iter::once(line.len()..line.len())) {
        let words = Words::of(&line[at..start], pos, expect.options);
        boards.extend(stretch::among_others(&words, true, expect));
        pos = pos.after(&line[at..start]);
        boards.extend((start < end).then(|| Value::verbatim(&line[start..end], pos)));
        (at, pos) = (end, pos.right(end - start));
    }
    Some(boards)
}
