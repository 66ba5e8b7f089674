//! Reports for people, in a compiler's style.

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;
use sudoku_check::{Board, Cell, DeadEnd, Solutions, Violation};
use sudoku_check_formats::{Place, Record, Written};

use crate::console::Console;
use crate::input::Input;

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// A wider board would wrap on a terminal.
const LARGEST_DRAWN: usize = 25;
const SENTENCES_PER_BOARD: usize = 8;

/// Writes the reports on one record.
pub struct Diagnostic<'a> {
    pub console: &'a mut Console,
    pub input: &'a Input,
    pub record: &'a Record,
}

impl Diagnostic<'_> {
    pub fn error(&mut self, place: &Place, message: impl std::fmt::Display) {
        let place = self.input.locate(Some(place));
        self.console.line(format_args!("{BOLD}{place}:{BOLD:#} {ERROR}error:{ERROR:#} {message}"));
    }

    pub fn passed(&mut self, word: &str) {
        let place = self.input.locate(Some(&self.record.place()));
        self.console.line(format_args!("{BOLD}{place}:{BOLD:#} {GOOD}ok:{GOOD:#} {word}"));
    }

    pub fn malformed(&mut self) {
        if let (Err(cause), Some(place)) = (self.record.puzzle(), self.record.place_of_damage()) {
            self.error(&place, format_args!("malformed: {cause}"));
        }
    }

    /// A sentence for each violation, pointing at the cell that completes it, and then the board.
    pub fn violations<'v>(
        &mut self,
        prefix: &str,
        board: &Written,
        violations: impl Iterator<Item = Violation<'v>>,
    ) {
        self.violations_under(prefix, board, board, violations);
    }

    /// As [`Diagnostic::violations`], where `drawn` is `board` under other rules.
    pub fn violations_under<'v>(
        &mut self,
        prefix: &str,
        board: &Written,
        drawn: &Board,
        violations: impl Iterator<Item = Violation<'v>>,
    ) {
        let (mut marked, mut count) = (Vec::new(), 0);
        for violation in violations {
            marked.extend(violation.cells());
            count += 1;
            if let Some(&cell) = marked.last().filter(|_| count <= SENTENCES_PER_BOARD) {
                let sentence = violation.describe(|value| board.symbol(value));
                self.error(&self.record.place_of(board, cell), format_args!("{prefix}{sentence}"));
            }
        }
        if count > SENTENCES_PER_BOARD {
            self.console
                .line(format_args!("and {} more on this board", count - SENTENCES_PER_BOARD));
        }
        if count > 0 {
            self.draw(board, &[drawn], &marked);
        }
    }

    /// Says that `board` is not full, pointing at its first blank.
    pub fn blanks(&mut self, prefix: &str, board: &Written) {
        let size = board.size();
        let mut blanks = (0..size * size).filter(|&index| board.values()[index] == 0);
        if let Some(first) = blanks.next().map(|index| Cell::new(index / size, index % size)) {
            let blanks = count(blanks.count() as u64 + 1, "blank");
            let place = self.record.place_of(board, first);
            self.error(&place, format_args!("{prefix}not solved: {blanks}, from {first}"));
        }
    }

    /// Gives the evidence against a puzzle that is valid, but not proper.
    pub fn search(&mut self, puzzle: &Written, search: &Solutions, redundant: Option<&[Cell]>) {
        let (record, size) = (self.record, puzzle.size());
        match (search, redundant) {
            (Solutions::None, _) => {
                let Some(dead_end) = puzzle.dead_end() else {
                    return self.error(&record.place(), "no solution");
                };
                let marked = match dead_end {
                    DeadEnd::NoCandidate { cell } => vec![cell],
                    DeadEnd::NoPlace { unit, .. } => {
                        unit.cells().filter(|&cell| puzzle.get(cell) == Some(0)).collect()
                    }
                    _ => Vec::new(),
                };
                let place =
                    marked.first().map_or(record.place(), |&cell| record.place_of(puzzle, cell));
                self.error(
                    &place,
                    format_args!(
                        "no solution: {}",
                        dead_end.describe(|value| puzzle.symbol(value))
                    ),
                );
                self.draw(puzzle, &[puzzle], &marked);
            }
            (Solutions::Multiple([one, another]), _) => {
                let cells = (0..size * size).map(|index| Cell::new(index / size, index % size));
                let differing: Vec<_> =
                    cells.filter(|&cell| one.get(cell) != another.get(cell)).collect();
                let cells = count(differing.len() as u64, "cell");
                self.error(
                    &record.place(),
                    format_args!("more than one solution: these two differ in {cells}"),
                );
                self.draw(puzzle, &[one, another], &differing);
            }
            (_, Some(clues @ [first, ..])) => {
                let names: Vec<_> = clues.iter().map(Cell::to_string).collect();
                let message =
                    format!("not minimal: any one of these clues can go: {}", names.join(", "));
                self.error(&record.place_of(puzzle, *first), message);
                self.draw(puzzle, &[puzzle], clues);
            }
            _ => {}
        }
    }

    /// Draws `boards` side by side, in the symbols of `written`.
    pub fn draw(&mut self, written: &Written, boards: &[&Board], marked: &[Cell]) {
        if written.size() > LARGEST_DRAWN {
            return;
        }
        let drawings: Vec<_> =
            boards.iter().map(|board| board.draw(marked, |value| written.symbol(value))).collect();
        let width = drawings[0].lines().map(str::len).max().unwrap_or(0);
        for nth in 0..drawings[0].lines().count() {
            let lines = drawings.iter().filter_map(|drawing| drawing.lines().nth(nth));
            let line: String = lines.map(|line| format!("  {line:width$}  ")).collect();
            let line = line
                .trim_end()
                .replace('[', &format!("{ERROR}["))
                .replace(']', &format!("]{ERROR:#}"));
            self.console.line(line);
        }
        self.console.line("");
    }
}

/// `1 board`, `1,200 boards`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}

/// Users' text, with nothing left in it that could steer a terminal.
pub fn escape(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '\\' | '\'' | '"' => symbol.to_string(),
        _ => symbol.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}
