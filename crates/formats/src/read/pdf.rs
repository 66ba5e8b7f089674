//! Makes records of the grids on the pages of a PDF.

use std::io::Read;
use std::ops::ControlFlow;

use sudoku_check_pdf::{Division, Grid, Page, Trouble};

use crate::base::error::{Error, Fault};
use crate::base::labels::{Labels, title};
use crate::base::place::{Medium, Place, Pos};
use crate::base::raw_board::{RawBoard, RawCell};
use crate::base::symbol::Symbol;
use crate::base::value::Value;
use crate::records::output::Output;
use crate::records::own_rules::OwnRules;
use crate::records::raw_record::RawRecord;
use crate::scan::sink::Sink;
use crate::scan::source::{Source, Standing};
use crate::scan::tasks::Tasks;

/// The records of so many pages are handed on at once, so that a long book shows its progress.
const PAGES_PER_STEP: u64 = 32;

/// A PDF is held in memory. A book with a picture on every page is smaller than this.
const LARGEST_FILE: u64 = 1 << 30;

/// Hands each page in some bytes to a visitor.
type EachPage =
    fn(Vec<u8>, &mut dyn FnMut(Page) -> ControlFlow<()>) -> Result<(), sudoku_check_pdf::Error>;

pub(super) fn read(source: Source, tasks: &mut Tasks, each_page: EachPage) -> Result<(), Error> {
    tasks.note_format("pdf");
    let (is_named, mut stored) = (source.standing == Standing::Named, source.into_stored()?);
    if stored.len() > LARGEST_FILE {
        return Err(Error::new(format!(
            "a PDF is larger than the cap of {} MiB",
            LARGEST_FILE >> 20
        )));
    }
    let mut bytes = Vec::with_capacity(stored.len() as usize);
    stored.read_to_end(&mut bytes)?;
    tasks.here(|sink| {
        sink.medium = Medium::Pages;
        let mut book = Book::default();
        let read = each_page(bytes, &mut |page| {
            book.page(page, sink);
            if sink.status().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        read.map_err(|error| match error.page {
            Some(page) => {
                Error::at(Place { medium: Medium::Pages, pos: on_page(page, 0) }, error.to_string())
            }
            None => Error::new(error.to_string()),
        })?;
        // A manual in a folder has pictures and tables too.
        book.doubt
            .filter(|_| is_named || book.has_grids)
            .into_iter()
            .for_each(|it| sink.refuse(it));
        Ok(())
    })
}

fn on_page(page: usize, grid: usize) -> Pos {
    Pos { line: page as u64, column: grid }
}

#[derive(Default)]
struct Book {
    has_grids: bool,
    /// The first thing that may be a grid, and was not read.
    doubt: Option<Fault>,
    /// The words on the page before, if that has no grid. It may start a section.
    title_page: Vec<String>,
}

impl Book {
    fn page(&mut self, Page { number, grids, text, doubts, .. }: Page, sink: &mut Sink) {
        let pos = on_page(number, 0);
        text.iter().for_each(|line| sink.heading(line));
        let doubt = doubts.first().map(|doubt| Fault::unsettled(pos, doubt.to_string()));
        self.doubt = self.doubt.take().or(doubt);
        if grids.is_empty() {
            return self.title_page = text;
        }
        let mut rules = OwnRules::default();
        let around = self.title_page.drain(..).chain(text);
        around.for_each(|line| rules.add_remark(line.as_bytes(), pos));
        for (nth, grid) in (1..).zip(grids) {
            sink.record(record(
                grid,
                rules.clone(),
                on_page(number, nth),
                sink.options.known_size(),
            ));
        }
        self.has_grids = true;
        if pos.line.is_multiple_of(PAGES_PER_STEP) {
            sink.hand_over();
        }
    }
}

fn record(
    grid: Result<Grid, Trouble>,
    mut rules: OwnRules,
    pos: Pos,
    size: Option<usize>,
) -> Result<RawRecord<'static>, Fault> {
    let Grid { side, cells, division, signs, caption, .. } =
        grid.map_err(|trouble| Fault::unsettled(pos, trouble.to_string()))?;
    let caption = caption.unwrap_or_default();
    rules.add_remark(caption.as_bytes(), pos);
    signs.iter().for_each(|sign| rules.add_drawing(sign.name(), pos));
    match division {
        Division::Boxes { rows, columns } => {
            rules.add_remark(format!("box={rows}x{columns}").as_bytes(), pos)
        }
        Division::Regions(regions) => {
            let symbol = |region: u8| char::from_u32(u32::from('A') + u32::from(region));
            rules.set_regions(
                String::from_iter(regions.into_iter().filter_map(symbol)).as_bytes(),
                pos,
            );
        }
        Division::Unmarked => {}
    }
    let cell = |text: &String| match Value::pinned(text.as_bytes(), pos).cell() {
        _ if text.is_empty() => RawCell { symbol: Symbol::of_char('.'), pos },
        cell => cell,
    };
    let cells: Vec<_> = cells.iter().map(cell).collect();
    let rows: Vec<_> = cells.chunks(side).map(|row| (pos, row)).collect();
    let labels = Labels { title: title(caption.as_bytes()), ..Labels::default() }.boxed();
    let board = rules.fault().map_or_else(|| RawBoard::grid(&rows, size), Err);
    match board {
        Ok(board) => {
            Ok(RawRecord { rules: Some(rules.into()), labels, ..board.pinned(pos).into() })
        }
        Err(fault) => Err(Fault { labels, ..fault }),
    }
}
