//! Boards drawn as text, for people.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt::Display;

use crate::{Board, Cell};

impl<C: AsRef<[u8]>> Board<C> {
    /// The board as a numbered grid, with `marked` cells in brackets and each value written
    /// as `symbol` writes it. The layout is for people, and may change.
    ///
    /// ```
    /// let board: sudoku_check::Board = "1... .1.. .... ....".parse()?;
    /// let drawing = board.draw(&board.conflicts(), |value| value);
    /// assert_eq!(drawing.lines().nth(2), Some("1 |[1] . | .  . |"));
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    pub fn draw<S: Display>(&self, marked: &[Cell], symbol: impl Fn(u8) -> S) -> String {
        let n = self.size();
        let margin = n.to_string().len();
        let width =
            (1..=n as u8).map(|value| symbol(value).to_string().len()).fold(margin, usize::max);
        let areas = self.rules().areas();
        // Lines run between cells, so coordinates here are one more than the cells'.
        let area = |row: usize, column: usize| {
            Some(areas[Cell::new(row.checked_sub(1)?, column.checked_sub(1)?).index(n)?])
        };
        let is_wall = |row, column| area(row, column) != area(row, column + 1);
        let is_floor = |row, column| area(row, column) != area(row + 1, column);
        let has_walls: Vec<_> =
            (0..=n).map(|column| (1..=n).any(|row| is_wall(row, column))).collect();
        let mut is_marked = alloc::vec![false; n * n];
        marked.iter().filter_map(|cell| cell.index(n)).for_each(|index| is_marked[index] = true);

        let mut drawing = String::new();
        let mut line =
            |label: &str, cell: &dyn Fn(usize) -> String, edge: &dyn Fn(usize) -> char| {
                let mut line = format!("{label:>margin$} ");
                for (column, &has_wall) in has_walls.iter().enumerate() {
                    line.extend((column > 0).then(|| cell(column)));
                    line.extend(has_wall.then(|| edge(column)));
                }
                drawing.extend([line.trim_end(), "\n"]);
            };
        line("", &|column| format!(" {column:>width$} "), &|_| ' ');
        for row in 0..=n {
            let cell = |column| {
                let index = (row - 1) * n + column - 1;
                let value = self.values()[index];
                let text = if value == 0 { ".".into() } else { symbol(value).to_string() };
                if is_marked[index] {
                    format!("[{text:>width$}]")
                } else {
                    format!(" {text:>width$} ")
                }
            };
            if row > 0 {
                line(&row.to_string(), &cell, &|column| {
                    if is_wall(row, column) { '|' } else { ' ' }
                });
            }
            let corner = |column| {
                let across = is_floor(row, column) || is_floor(row, column + 1);
                match (across, is_wall(row, column) || is_wall(row + 1, column)) {
                    (true, true) => '+',
                    (true, false) => '-',
                    (false, true) => '|',
                    (false, false) => ' ',
                }
            };
            if (1..=n).any(|column| is_floor(row, column)) {
                line(
                    "",
                    &|column| if is_floor(row, column) { "-" } else { " " }.repeat(width + 2),
                    &corner,
                );
            }
        }
        drawing
    }
}
