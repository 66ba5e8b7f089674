//! Records built from the cells that a template has found, for a caller that needs every board.

use std::ops::Range;

use sudoku_check::{Board, Status};

use super::{Hole, Next, Template};
use crate::base::labels::title;
use crate::base::limits::CLASSIC_CELLS;
use crate::base::place::Pos;
use crate::base::record::{Content, Written};
use crate::grid::expect::Expect;
use crate::scan::sink::Sink;

/// A number with more digits may print otherwise than it is written.
const PLAIN_DIGITS: usize = 18;

/// Where a record has its place and its title.
#[derive(Clone, Copy)]
pub(crate) struct Landmarks {
    /// The first cell is so far past the start of this part, and past any spaces there.
    pub part: usize,
    pub offset: usize,
    /// The part that the title follows.
    pub title: Option<usize>,
}

impl Template {
    /// As [`Template::read`], with a sketch of each record that is valid.
    pub(super) fn sketch_each(
        &self,
        text: &[u8],
        pos: &mut Pos,
        sink: &mut Sink,
        announce: impl Fn(usize, Pos, &mut Sink),
        mut read: impl FnMut(Range<usize>, Pos, &mut Sink),
    ) -> usize {
        let Some(landmarks) = self.landmarks else { return 0 };
        let expect = Expect::new(sink.options).beside(self.rules.size());
        let (mut cells, mut starts, mut at) = (vec![0; self.cells.count], Vec::new(), 0);
        while let Some(len) =
            self.copy_cells::<true>(&text[at..], expect, &mut cells, |start| starts.push(start))
            && cells.iter().fold(true, |all, &cell| all & self.is_symbol(cell))
        {
            let record = &text[at..at + len];
            let first = &record[starts[landmarks.part] + landmarks.offset..];
            let spaces = first.iter().take_while(|&&byte| byte == b' ').count();
            let place = pos.after(&record[..len - first.len() + spaces]);
            let title = landmarks.title.map_or(Some(None), |part| {
                self.parts[part]
                    .next
                    .title(&record[starts[part] + self.parts[part].len..starts[part + 1]])
            });
            announce(at, *pos, sink);
            match self.content(&cells, place).zip(title) {
                Some((content, title)) => sink.sketch(content, title),
                None => read(at..at + len, *pos, sink),
            }
            (*pos, at) = (pos.after(record), at + len);
            starts.clear();
        }
        at
    }

    /// The boards with these `cells`, if nothing is wrong with them.
    fn content(&self, cells: &[u8], place: Pos) -> Option<Content> {
        let mut boards = cells.chunks(self.rules.size().pow(2)).map(|cells| {
            let mut values = [0; CLASSIC_CELLS];
            for (value, cell) in values.iter_mut().zip(cells) {
                *value = if cell.is_ascii_digit() {
                    cell - b'0'
                } else if *cell == self.cells.blank {
                    0
                } else {
                    u8::MAX
                };
            }
            let board = Board::new(self.rules.clone(), &values[..cells.len()]).ok()?;
            Some(Written::unplaced(board, place))
        });
        let puzzle = boards.next()?.filter(|puzzle| puzzle.is_valid())?;
        let solution = match boards.next() {
            Some(board) => {
                Some(Box::new(board.filter(|it| it.status_for(&puzzle) == Status::Solved)?))
            }
            None => None,
        };
        Some(Content { solution, ..puzzle.into() })
    }
}

impl Next {
    /// The title, if any, that `text` gives in this gap. `None` if only the plain path can tell.
    fn title(self, text: &[u8]) -> Option<Option<Box<str>>> {
        let is_plain_number = text.len() <= PLAIN_DIGITS
            && text.iter().all(u8::is_ascii_digit)
            && !matches!(text, [b'0', _, ..]);
        (matches!(self, Self::Hole(Hole::Text)) || is_plain_number).then(|| title(text))
    }
}
