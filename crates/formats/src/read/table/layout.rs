//! Finds a table's delimiter, header and columns from its first lines.

use super::Table;
use super::columns::Columns;
use super::fields::{Delimiter, value};
use crate::base::count::commonest;
use crate::base::error::Error;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::grid;
use crate::records::roles;
use crate::scan::source::decode;
use crate::syntax::value::Value;

const ROWS: usize = 64;
const FIELDS: usize = 256;

impl Table {
    /// Boards alone on their lines.
    pub fn of_lines(options: &Options) -> Self {
        let columns = Columns::of_size(options.known_size());
        Self {
            delimiter: Delimiter::Any,
            columns,
            header: None,
            preamble: 0,
            blank: b'.',
            solution_field: None,
            ends_field: Delimiter::Any.field_ends(),
        }
    }

    /// The table that `sample` starts, if its lines hold boards.
    pub fn detect(sample: &[u8], options: &Options) -> Result<Option<Self>, Error> {
        let bytes = b",\t;|".iter().filter(|byte| sample.contains(byte));
        let delimiters = bytes.map(|&byte| Delimiter::Byte(byte)).chain([Delimiter::Any]);
        let (mut best, mut refusal) = (None::<Self>, None);
        for delimiter in delimiters {
            match Self::with_delimiter(sample, delimiter, options) {
                Ok(Some(table)) if best.as_ref().is_none_or(|best| table.rank() > best.rank()) => {
                    best = Some(table)
                }
                Err(message) if refusal.is_none() => refusal = Some(message),
                _ => {}
            }
        }
        match (best, refusal) {
            (best, Some(message)) if best.as_ref().is_none_or(|table| !table.has_header()) => {
                Err(Error::new(message))
            }
            (best, _) => Ok(best),
        }
    }

    fn rank(&self) -> impl Ord + use<> {
        let (boards, size) = self.columns.score;
        // With no header, any separator may come before a solution.
        let is_natural = self.has_header() != (self.delimiter == Delimiter::Any);
        (
            boards > 0,
            self.header.as_ref().map_or(0, |header| header.known),
            boards * size,
            is_natural,
        )
    }

    fn with_delimiter(
        sample: &[u8],
        delimiter: Delimiter,
        options: &Options,
    ) -> Result<Option<Self>, String> {
        let (mut header, mut rows, mut preamble, mut at) =
            (None::<(&[u8], Vec<Value>)>, Vec::new(), 0, 0);
        while at < sample.len() && rows.len() < ROWS {
            let (len, next) = delimiter.first_record(&sample[at..], false).unwrap_or_default();
            let record = &sample[at..at + len];
            at += next;
            let fields = delimiter.fields(record).take(FIELDS);
            let row: Vec<_> = fields.map(|range| value(record, range, Pos::START)).collect();
            let is_data = row.iter().any(|value| value.holds_cells(options));
            let is_named =
                |value: &Value| value.as_text().is_some_and(|name| roles::is_known(name, options));
            if grid::is_comment(record) && !record.starts_with(b"#,") {
                continue;
            } else if is_data || (header.is_some() && row.len() > 1 && !row.iter().any(is_named)) {
                rows.push(row);
            } else if rows.is_empty() && row.iter().any(is_named) {
                (header, preamble) = (Some((record, row)), at);
            } else if rows.is_empty() && is_count(record) {
                preamble = at;
            } else if grid::is_mostly_cells(&decode(record), options)
                && rows.is_empty()
                && at > 4096
            {
                return Ok(None);
            }
        }
        let width = commonest(rows.iter().map(Vec::len)).unwrap_or(0);
        // A title such as `Puzzle 1` names no columns.
        let is_title = |row: &Vec<Value>| delimiter == Delimiter::Any && row.len() != width;
        let header = header.filter(|(_, row)| !is_title(row));
        let unnamed = vec![""; rows.iter().map(Vec::len).max().unwrap_or(0)];
        let names = header
            .as_ref()
            .map_or(unnamed, |(_, row)| row.iter().filter_map(Value::as_text).collect());
        if rows.is_empty() || (delimiter != Delimiter::Any && names.len() < 2) {
            return Ok(None);
        }
        let Some(mut columns) = Columns::choose(&names, &rows, options)? else { return Ok(None) };
        let puzzles = || rows.iter().filter_map(|row| row.get(columns.puzzle));
        if !puzzles().any(|value| value.holds_cells(options))
            && (header.is_none() || !rows.concat().iter().any(|v| v.holds_cells(options)))
        {
            return Ok(None);
        }
        let marks =
            puzzles().filter_map(Value::as_text).filter(|text| grid::ruling(text).is_none());
        let blank = commonest(marks.flat_map(str::bytes).filter(|byte| b".-_*?xX".contains(byte)))
            .unwrap_or(b'.');
        let usual_solution = columns.roles.solution.filter(|&nth| {
            rows.iter().filter(|row| row.get(nth).is_some_and(|v| v.holds_cells(options))).count()
                * 2
                > rows.len()
        });
        if header.is_none() && options.solution_column.is_none() {
            columns.roles.solution = None;
        }
        let solution_field = columns.roles.answer.or(columns.roles.solution).or(usual_solution);
        let known = names.iter().filter(|name| roles::is_known(name, options)).count();
        let header = header.as_ref().map(|(line, row)| super::Header {
            line: line.to_vec(),
            width: row.len(),
            known,
        });
        // Only what is above the first board can be a count, so a damaged line is never skipped.
        let is_clean = crate::base::lines::lines(&sample[..preamble]).all(|line| {
            let text = decode(line);
            let is_ruled =
                grid::is_ruler(&text) || (blank != b'-' && grid::ruling(&text) == Some('-'));
            is_count(line)
                || grid::is_comment(line)
                || is_ruled
                || !grid::is_mostly_cells(&text, options)
        });
        let preamble = if is_clean { preamble } else { 0 };
        Ok(Some(Self {
            delimiter,
            columns,
            header,
            preamble,
            blank,
            solution_field,
            ends_field: delimiter.field_ends(),
        }))
    }
}

/// Whether `line` is a short number alone: how many boards follow, or their size. Or the
/// header that pandas gives to columns with no names.
fn is_count(line: &[u8]) -> bool {
    let digits = line.trim_ascii();
    matches!(digits, b"0" | b",0" | b"0,1" | b",0,1")
        || matches!(digits, [b'1'..=b'9', rest @ ..] if rest.len() < 8 && rest.iter().all(u8::is_ascii_digit))
}
