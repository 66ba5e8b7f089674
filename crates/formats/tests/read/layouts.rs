//! Writes boards out in every text layout.

use sudoku_check::Board;

pub struct Layout {
    pub name: &'static str,
    pub head: &'static str,
    pub record: fn(&Board) -> String,
    pub between: &'static str,
    pub tail: &'static str,
}

impl Layout {
    pub fn file(&self, records: &[String]) -> String {
        format!("{}{}{}", self.head, records.join(self.between), self.tail)
    }
}

/// Rows of one symbol per cell.
fn symbols(board: &Board, blank: &str) -> Vec<Vec<String>> {
    let symbol = |symbol: char| if symbol == '.' { blank.into() } else { symbol.to_string() };
    let all: Vec<_> = board.to_string().chars().map(symbol).collect();
    all.chunks(board.size()).map(<[_]>::to_vec).collect()
}

/// Rows of one number per cell.
fn numbers(board: &Board, blank: &str) -> Vec<Vec<String>> {
    let number = |&value: &u8| if value == 0 { blank.into() } else { value.to_string() };
    board.values().chunks(board.size()).map(|row| row.iter().map(number).collect()).collect()
}

fn join(rows: &[Vec<String>], [open, gap, close, between]: [&str; 4]) -> String {
    rows.iter()
        .map(|row| format!("{open}{}{close}", row.join(gap)))
        .collect::<Vec<_>>()
        .join(between)
}

fn ruled(board: &Board, blank: &str, [open, gap, bar, close, rule]: [&str; 5]) -> String {
    let (height, width) = board.rules().box_shape().unwrap();
    let boxes = |row: &Vec<String>| row.chunks(width).map(|cells| cells.join(gap)).collect();
    let rows: Vec<Vec<_>> = symbols(board, blank).iter().map(boxes).collect();
    let bands: Vec<_> =
        rows.chunks(height).map(|band| join(band, [open, bar, close, "\n"])).collect();
    bands.join(&format!("\n{rule}\n"))
}

fn markdown(board: &Board, labelled: bool) -> String {
    let mut rows = numbers(board, " ");
    if labelled {
        rows.insert(0, (1..=board.size()).map(|number| number.to_string()).collect());
        rows.iter_mut()
            .zip('@'..)
            .for_each(|(row, label)| row.insert(0, label.to_string().replace('@', " ")));
    }
    let rule = format!("|\n{}|\n", "|---".repeat(rows[0].len()));
    join(&rows, ["| ", " | ", " |", "\n"]).replacen("|\n", &rule, 1)
}

const fn lines(name: &'static str, head: &'static str, record: fn(&Board) -> String) -> Layout {
    Layout { name, head, record, between: "\n", tail: "\n" }
}

const fn blocks(name: &'static str, between: &'static str, record: fn(&Board) -> String) -> Layout {
    Layout { name, head: "", record, between, tail: "" }
}

/// Layouts in which damage to one record leaves the others whole.
pub const LINE_BY_LINE: &[Layout] = &[
    lines("bare lines", "# comment\n3\n", Board::to_string),
    lines("dashes", "", |board| board.to_string().replace('.', "-")),
    lines("fields", "", |board| format!("5f3a9c01 {board}  7.2 hard")),
    lines("table", "A title\nid,Quiz,note\n", |board| format!("7,{board},\"a, b\"")),
    lines("tabs", "board\tlevel\n", |board| format!("{board}\tvery easy")),
    lines("numbers on a line", "", |board| numbers(board, "0").concat().join(" ")),
    lines("json lines", "", |board| format!(r#"{{"id": 1, "puzzle": "{board}"}}"#)),
    lines("nested lines", "", |board| {
        format!("[{}]", join(&numbers(board, "null"), ["[", ",", "]", ","]))
    }),
    blocks("titled grids", "\nGrid 02\n", |board| join(&symbols(board, "."), ["", "", "", "\n"])),
    blocks("number grids", "\n\n", |board| join(&numbers(board, "-1"), ["", "\t", "", "\n"])),
    blocks("ruled", "\n\n", |board| {
        ruled(board, ".", [" ", " ", " | ", "", "-------+-------+-------"])
    }),
    blocks("drawn", "\n\n", |board| {
        ruled(board, "·", ["│ ", " ", " │ ", " │", "├───────┼───────┤"])
    }),
    blocks("bands apart", "\n\n\n", |board| ruled(board, "*", ["", " ", "  ", "", ""])),
    blocks("spaces for blanks", "\n\n", |board| {
        ruled(board, " ", ["| ", " ", " | ", " |", "+-------+"])
    }),
    blocks("markdown", "\n\n## Next\n", |board| markdown(board, false)),
    blocks("labelled markdown", "\n\n", |board| markdown(board, true)),
    blocks("sheet", "\n\n", |board| join(&numbers(board, ""), ["", ";", "", "\n"])),
    blocks("printed rows", "\n\n", |board| join(&numbers(board, "0"), ["[", ", ", "]", "\n"])),
];

/// Layouts in which a lost bracket or quote may take more than one record with it.
pub const NESTED: &[Layout] = &[
    blocks("python", "\n", |board| {
        format!("board = [{}]", join(&symbols(board, "."), ["['", "', '", "']", "\n,"]))
    }),
    blocks("java", "\n", |board| {
        format!("int[][] b = {{\n{},\n}};", join(&numbers(board, "0"), ["{", ", ", "}", ",\n"]))
    }),
    blocks("numpy", "\n", |board| {
        format!("[{}]", join(&numbers(board, "0"), ["[", " ", "]", "\n "]))
    }),
    lines("quoted rows", "n,puzzle\n", |board| {
        format!("1,\"{}\"", join(&symbols(board, "."), ["", "", "", "\n"]))
    }),
    Layout {
        name: "wrapped json",
        head: "{\"made\": \"2026-01-02T03:04:05\", \"items\": [\n",
        record: |board| {
            format!("{{\"grid\": [{}]}}", join(&symbols(board, "."), ["\"", "", "\"", ",\n"]))
        },
        between: ",\n",
        tail: "]}",
    },
    Layout {
        name: "flat json",
        head: "[",
        record: |board| format!("{:?}", board.values()),
        between: ",",
        tail: "]",
    },
    #[cfg(feature = "xml")]
    Layout {
        name: "xml",
        head: "<opensudoku><name>Set</name>\n",
        record: |board| format!("<game data=\"{board}\"/>"),
        between: "\n",
        tail: "</opensudoku>",
    },
];
