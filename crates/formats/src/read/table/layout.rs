//! Finds a table's delimiter, header and columns from its first lines.

use std::ops::Range;

use crate::base::bytes;
use crate::base::count::{commonest, mostly};
use crate::base::error::{Error, Fault};
use crate::base::lines::lines;
use crate::base::marks::Mark;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::value::Value;
use crate::fpuzzles::link::is_link;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::row::FEWEST_CELLS;
use crate::grid::ruled::{comment, is_ruled_line, only_dash, split_hash_comment};
use crate::grid::words::{Words, are_mostly_cells};
use crate::read::rows;
use crate::read::table::fields::{Delimiter, values};
use crate::read::table::shape::{LineKind, TextTable, count_delimiters};
use crate::records::cell_columns::CellColumns;
use crate::records::columns::{Columns, SAMPLE_ROWS};
use crate::records::roles;

/// Room for a 25×25 puzzle and its solution, with a column to each cell.
const FIELDS: usize = 1300;

/// Boards alone on their lines.
pub(crate) fn of_lines(sample: &[u8], options: &Options) -> TextTable {
    let first = FirstLines::default();
    first.table(sample, Delimiter::Any, Columns::of_size(options.known_size()), options)
}

/// The table that `sample` starts, if its lines hold boards. One that `is_wordy` may be code.
pub(crate) fn detect(
    sample: &[u8],
    is_wordy: bool,
    options: &Options,
) -> Result<Option<TextTable>, Error> {
    // Most small files are one grid, and trying each delimiter would take longer than reading it.
    let fewest = options.known_size().map_or(FEWEST_CELLS, |size| (size * size).min(FEWEST_CELLS));
    let is_short = |line: &[u8]| {
        let symbols = bytes::count(line, |byte| !matches!(byte, b' ' | b'|'));
        (symbols < fewest && !line.contains(&b'+')) || is_ruled_line(line)
    };
    if !options.excludes_columns() && !sample.contains(&b'"') && lines(sample).all(is_short) {
        return Ok(None);
    }
    let bytes = b",\t;|".iter().filter(|byte| sample.contains(byte));
    let (mut best, mut refusal) = (None::<TextTable>, None);
    for delimiter in bytes.map(|&byte| Delimiter::Byte(byte)).chain([Delimiter::Any]) {
        let first = FirstLines::of(sample, delimiter, options);
        if is_wordy && !options.excludes_columns() && !first.fill_columns() {
            continue;
        }
        match with_delimiter(sample, &first, delimiter, options) {
            Ok(Some(table))
                if best.as_ref().is_none_or(|best| rank(&table, options) > rank(best, options)) =>
            {
                best = Some(table);
            }
            Err(fault) => refusal = refusal.or(Some(fault)),
            Ok(_) => {}
        }
    }
    match refusal.filter(|_| !best.as_ref().is_some_and(TextTable::has_header)) {
        Some(fault) => Err(fault.into_error(None)),
        None => Ok(best),
    }
}

fn rank(table: &TextTable, options: &Options) -> impl Ord + use<> {
    let Columns { boards, size, .. } = table.columns;
    let known = table.header.iter().flatten().filter(|name| roles::is_known(name, options)).count();
    // With no header, any separator may come before a solution.
    let is_natural = table.has_header() != (table.delimiter == Delimiter::Any);
    // Only a true delimiter knows that the lines of a quoted field are no rows.
    (boards > 0, known, is_natural && table.has_header(), boards * size.unwrap_or(1), is_natural)
}

fn with_delimiter(
    sample: &[u8],
    first: &FirstLines,
    delimiter: Delimiter,
    options: &Options,
) -> Result<Option<TextTable>, Fault> {
    let names = match &first.header {
        Some((_, names)) => names.iter().filter_map(Value::as_text).collect(),
        None => vec![&b""[..]; first.rows.iter().map(Vec::len).max().unwrap_or(0)],
    };
    if first.rows.is_empty() || (delimiter != Delimiter::Any && names.len() < 2) {
        return Ok(None);
    }
    let Some(columns) = Columns::choose(&names, &first.rows, options)? else { return Ok(None) };
    // Where nothing names the column, only a whole board shows that this is a table at all.
    let is_named = first.header.is_some() || options.excludes_columns();
    let has_cells = |field: &Value| likeness(field, Expect::new(options)) > Likeness::Other;
    let is_table = columns.boards > 0
        || (is_named
            && first.rows.iter().flatten().any(|field| has_cells(field) && !is_row(field)));
    Ok(is_table.then(|| first.table(sample, delimiter, columns, options)))
}

/// Whether `field` is short enough to be a row of a grid below the title `Puzzle`.
fn is_row(field: &Value) -> bool {
    field.as_text().is_some_and(|text| text.len() < FEWEST_CELLS && !text.contains(&b'+'))
}

#[derive(Default)]
struct FirstLines<'s> {
    /// Where it is, and its names.
    header: Option<(Range<usize>, Vec<Value<'s>>)>,
    rows: Vec<Vec<Value<'s>>>,
    /// For each row, how many delimiters other than spaces it has.
    delimiters: Vec<usize>,
    /// How many lines there are, but for comments and empty ones.
    count: usize,
}

impl<'s> FirstLines<'s> {
    /// Whether a header names several columns, and half of all the lines have just those.
    fn fill_columns(&self) -> bool {
        self.header.as_ref().is_some_and(|(_, names)| {
            let filling = self.rows.iter().filter(|row| row.len() == names.len());
            names.len() > 1 && (filling.count() + 1) * 2 > self.count
        })
    }

    fn of(sample: &'s [u8], delimiter: Delimiter, options: &Options) -> Self {
        let (mut first, mut at, mut grid_rows, mut is_commented) = (Self::default(), 0, 0, false);
        while at < sample.len() && first.rows.len() < SAMPLE_ROWS && grid_rows < SAMPLE_ROWS {
            let (len, next) = delimiter.first_record(&sample[at..], false).unwrap_or_default();
            let (line, range) = (&sample[at..at + len], at..at + next);
            at += next;
            let line = if first.header.is_none() { split_hash_comment(line).0 } else { line };
            let row: Vec<_> =
                values(line, delimiter.fields(line).take(FIELDS), Pos::START).collect();
            let has_cells = |field: &Value| likeness(field, Expect::new(options)) > Likeness::Other;
            // An id, or the name of a column of them, may start with `#`.
            let is_id =
                |text: &[u8]| matches!(text, [b'0'..=b'9' | b',', ..]) && !has_cells(&row[0]);
            if let Some(text) = comment(line).filter(|text| !is_id(text)).map(<[u8]>::trim_ascii) {
                // NumPy writes its header as a comment.
                let names: Vec<_> =
                    values(text, delimiter.fields(text).take(FIELDS), Pos::START).collect();
                let known = names
                    .iter()
                    .filter_map(Value::as_text)
                    .filter(|name| roles::is_known(name, options));
                if first.rows.is_empty()
                    && known.count() > usize::from(delimiter == Delimiter::Any)
                    && names.len() > 1
                {
                    (first.header, is_commented) = (Some((range, names)), true);
                }
                continue;
            }
            first.count += usize::from(!row.iter().all(Value::is_empty));
            let is_header = || is_header(&row, options);
            if row.iter().any(has_cells)
                || (first.header.is_some() && row.len() > 1 && !is_header())
            {
                first.rows.push(row);
                first.delimiters.push(count_delimiters(line));
            } else if first.rows.is_empty() && is_header() {
                (first.header, is_commented) = (Some((range, row)), false);
            } else if first.rows.is_empty() {
                grid_rows +=
                    usize::from(are_mostly_cells(&Words::of(line, Pos::START, options).words));
            }
        }
        // A title such as `Puzzle 1` names no columns.
        let width = commonest(first.rows.iter().map(Vec::len));
        first.header.take_if(|(_, names)| {
            (is_commented || delimiter == Delimiter::Any) && Some(names.len()) != width
        });
        first
    }

    fn table(
        &self,
        sample: &[u8],
        delimiter: Delimiter,
        mut columns: Columns,
        options: &Options,
    ) -> TextTable {
        let column = |nth: usize| self.rows.iter().map(move |row| row.get(nth));
        let puzzles = column(columns.puzzle)
            .flatten()
            .filter(|puzzle| !is_link(puzzle))
            .filter_map(Value::as_text);
        let is_blank = |byte: &u8| {
            byte.is_ascii() && (Mark::of(char::from(*byte)) == Mark::Blank || b"xX".contains(byte))
        };
        let marks = puzzles.filter(|text| only_dash(text).is_none()).flatten().copied();
        let blank = commonest(marks.filter(is_blank)).unwrap_or(b'.');

        let has_cells = |field: Option<&Value>| {
            field.is_some_and(|f| likeness(f, columns.expect(options)) > Likeness::Other)
        };
        let mut solution = columns.roles.solution.filter(|_| !options.skips_solutions());
        if self.header.is_none() && (options.solution_column.is_none() || options.skips_solutions())
        {
            solution = solution.filter(|&nth| mostly(column(nth), has_cells));
            // One that follows its puzzle is sought on each line.
            columns.roles.solution = solution.filter(|&nth| nth < columns.puzzle);
        }
        let has_links = column(columns.puzzle).flatten().any(is_link);
        let names = |names: &[Value]| names.iter().map(|name| name.label().into()).collect();
        let mut table = TextTable {
            delimiter,
            header: self.header.as_ref().map(|(_, row)| names(row)),
            top: 0..0,
            blank,
            solution_field: columns.roles.answer.or(solution),
            width: commonest(self.rows.iter().map(Vec::len)).unwrap_or(0),
            delimiters: commonest(self.delimiters.iter().copied()).unwrap_or(0),
            has_links,
            has_solutions_below: has_links && self.rows.iter().any(|row| !row.iter().any(is_link)),
            columns,
        };
        table.top = match &self.header {
            Some((range, _)) => range.clone(),
            None => {
                let mut start = table.leading(sample, LineKind::Text, options);
                // A spreadsheet has an empty row below its title.
                if start > 0 {
                    start += table.leading(&sample[start..], LineKind::Void, options);
                }
                // The sample may end inside a grid.
                if start < sample.len() { start..start } else { 0..0 }
            }
        };
        table
    }
}

/// Whether `row` names columns: with a known name, a name for each cell, or numbers as pandas does.
fn is_header(row: &[Value], options: &Options) -> bool {
    let names: Vec<_> = row.iter().filter_map(Value::as_text).collect();
    // The index of pandas has no name.
    let has_index = names.first().is_some_and(|name| name.is_empty());
    rows::is_header(row.iter().skip(has_index.into()), options) || CellColumns::of(&names).is_some()
}
