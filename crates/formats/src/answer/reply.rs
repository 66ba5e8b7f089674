//! Finds the answer in a model's reply.

use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::options::Size;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::grid::line::{self, Line};
use crate::grid::{Scanner, is_mostly_cells, looks};
use crate::records::raw_record::Found;

/// The board in the last `<answer>` block, or else the last board in `text`.
///
/// A damaged last board is no answer, whatever draft came before it.
pub(crate) fn answer_in(
    text: &str,
    pos: Pos,
    size: Option<usize>,
    options: &Options,
) -> Result<RawBoard, Fault> {
    if let Some(draft) = RawBoard::digits(text.as_bytes(), pos, size, options) {
        return Ok(draft);
    }
    // The columns that were chosen are the input's, and not those of any JSON within a reply.
    let options = &Options {
        size: size.map(Size::Exactly),
        symbols: options.symbols,
        blank: options.blank.clone(),
        ..Options::default()
    };
    let side = size.unwrap_or(9);
    let lower = text.to_ascii_lowercase();
    let block = lower.rfind("<answer>").map(|tag| tag + "<answer>".len());
    let start = block.unwrap_or(0);
    let end =
        block.and_then(|_| lower[start..].find("</answer>")).map_or(text.len(), |len| start + len);
    let (text, pos) = (
        without_remarks(&without_markup(&text[start..end], side), side),
        pos.after(&text[..start]),
    );

    let mut scanner = Scanner::new(pos, size, None, options);
    scanner.is_reply = true;
    scanner.feed(&text, false);
    let is_of_size = |found: &Found| {
        found.as_ref().is_ok_and(|entry| size.is_none_or(|size| size == entry.puzzle.size))
    };
    let is_one_board = matches!(&scanner.found[..], [only @ Ok(entry)] if is_of_size(only) && entry.solution.is_none());
    if block.is_some() && !is_one_board {
        return all_cells(&text, pos, size, options);
    }
    let body =
        text.trim_end_matches(|symbol: char| symbol.is_whitespace() || "|-+:`".contains(symbol));
    let last_line = pos.after(body).line;
    if (side + 2..(side * side).min(36))
        .contains(&body.bytes().rev().take_while(u8::is_ascii_digit).count())
        && block.is_none()
        && side == 9
    {
        return Err(Fault::new(pos, "the reply is cut off inside a board"));
    }
    let is_attempt = |found: &Found| match found {
        Ok(_) => is_of_size(found),
        Err(fault) => {
            fault.extent.is_none_or(|crate::base::error::Extent { rows, width }| match rows {
                // One row may be quoted in a remark, unless the reply was cut off there.
                1 => {
                    width * 2 > side * side || (width + 1 >= side && fault.start.line == last_line)
                }
                _ => width + 1 >= side && (rows != width || rows == side),
            })
        }
    };
    let entry = scanner
        .found
        .into_iter()
        .rfind(is_attempt)
        .ok_or_else(|| Fault::new(pos, "the reply has no board"))??;
    Ok(entry.solution.unwrap_or(entry.puzzle))
}

/// `text` with spaces in place of tags, bold marks, and the full stop after a board.
fn without_markup(text: &str, side: usize) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let mut line = line.to_owned();
        if line.split("**").all(|between| !between.contains('*'))
            && line.matches("**").count() % 2 == 0
        {
            line = line.replace("**", "  ");
        }
        let mut bytes = line.into_bytes();
        for at in 0..bytes.len() {
            let is_in_tag = |byte: &&u8| byte.is_ascii_alphabetic() || b"/|_".contains(byte);
            let len = if bytes[at] == b'<' {
                bytes[at + 1..].iter().take_while(is_in_tag).count()
            } else {
                0
            };
            if len > 0 && bytes.get(at + len + 1) == Some(&b'>') {
                bytes[at..at + len + 2].fill(b' ');
            }
        }
        // After whole rows of digits, and no other dot, a dot is no blank.
        if let Some(dot) = bytes.iter().position(|&byte| byte == b'.') {
            let cells = bytes[..dot]
                .iter()
                .rev()
                .take_while(|byte| byte.is_ascii_digit() || b" ,".contains(byte));
            let digits = cells.filter(|byte| byte.is_ascii_digit()).count();
            let ends_sentence =
                bytes[dot + 1..].trim_ascii_start().first().is_none_or(u8::is_ascii_uppercase);
            if (digits == side || digits == side * side)
                && bytes[dot - 1] != b' '
                && ends_sentence
                && side <= 9
            {
                bytes[dot] = b' ';
            }
        }
        clean += &String::from_utf8_lossy(&bytes);
    }
    clean
}

/// `text` with spaces in place of the words beside the rows of a grid, as in `Answer: 5 3 4 …`.
///
/// It takes nearly a whole grid of such lines, since a remark may quote a row or two.
fn without_remarks(text: &str, side: usize) -> String {
    let row = |line: &str| {
        let is_other_unit = ["col", "box", "block", "square"]
            .iter()
            .any(|unit| line.to_ascii_lowercase().contains(unit));
        looks::stretches(line)
            .find(|(_, cells)| *cells == side && side <= 9 && !is_other_unit)
            .map(|(range, _)| range)
    };
    let has_words = |line: &str| line.contains(char::is_alphabetic) || !line.is_ascii();
    let is_part = |line: &str| row(line).is_some() || !line.contains(char::is_alphanumeric);
    let lines: Vec<_> = text.split_inclusive('\n').map(|line| (line, is_part(line))).collect();
    let mut clean = String::with_capacity(text.len());
    for run in lines.chunk_by(|a, b| a.1 && b.1) {
        let rows = || run.iter().filter(|(line, _)| row(line).is_some());
        let bare = rows().filter(|(line, _)| !has_words(line)).count();
        let is_grid = rows().count() + 1 >= side && (bare == 0 || !bare.is_multiple_of(side));
        for &(line, _) in run {
            match row(line).filter(|_| is_grid && has_words(line)) {
                Some(cells) => clean.extend([
                    &" ".repeat(line[..cells.start].chars().count()),
                    &line[cells],
                    "\n",
                ]),
                None => clean += line,
            }
        }
    }
    clean
}

/// Every cell of an `<answer>` block, however they are grouped.
fn all_cells(
    text: &str,
    mut pos: Pos,
    size: Option<usize>,
    options: &Options,
) -> Result<RawBoard, Fault> {
    let (start, mut tokens) = (pos, Vec::new());
    // Rows may be labelled within a line too.
    let lower = text.to_ascii_lowercase();
    let labels = lower.match_indices("row").map(|(at, _)| at);
    let mut cuts: Vec<_> = labels
        .chain(text.match_indices(['\n', '\r']).map(|(at, _)| at + 1))
        .chain([0, text.len()])
        .collect();
    cuts.sort_unstable();
    for piece in cuts.windows(2).map(|pair| &text[pair[0]..pair[1]]) {
        let (row, at) = line::strip_label(piece.trim_end(), pos);
        let is_ruled = matches!(line::classify(row, at, options), Line::Ruler)
            || (row.contains("---") && looks::ruling(row).is_some());
        if is_mostly_cells(row, options) && !is_ruled && tokens.len() <= crate::base::limits::CELLS
        {
            match size {
                Some(..=9) if options.symbols.is_none() => {
                    let cells =
                        line::words(row, at).flat_map(|(pos, word)| line::by_char(word, pos));
                    tokens.extend(cells.take(crate::base::limits::CELLS + 1));
                }
                _ => tokens.extend(line::tokens(row, at)),
            }
        }
        pos = pos.after(piece);
    }
    RawBoard::flat(tokens, start, size, options)
}
