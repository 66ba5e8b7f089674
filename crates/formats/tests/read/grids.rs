//! Boards that span lines: grids, sheets and pasted code.

use crate::*;

fn each_row(board: &str, write: impl Fn(usize, &str) -> String) -> String {
    rows(board, " ").iter().zip(1..).map(|(row, nth)| write(nth, row) + "\n").collect()
}

fn in_threes(gap: &str) -> Vec<String> {
    rows(PUZZLE, "").iter().map(|row| [&row[..3], &row[3..6], &row[6..]].join(gap)).collect()
}

#[test]
fn grids_with_nothing_between_them_are_cut_every_n_rows() {
    let grid = grid(PUZZLE, "");
    assert_eq!(read(format!("9\n--- Easy 1 ---\n{grid}\n{grid}\n{PUZZLE}")), [PUZZLE; 3]);
    assert_like(read(format!("123456789\n{grid}")), &["found 10"]);
}

#[test]
fn a_page_number_is_nothing_and_a_stray_row_is_malformed() {
    let grid = grid(PUZZLE, "");
    for page in ["\n123", "7", "\n- 12 -", "\n0.25"] {
        assert_eq!(read(format!("{grid}\n{page}\n\n{grid}\n{page}")), [PUZZLE; 2], "{page}");
    }
    assert_like(read(format!("{grid}\n\n123456789")), &[PUZZLE, "11:1"]);
}

#[test]
fn a_board_may_be_wrapped_or_joined_from_strings() {
    let [top, middle, bottom] = [0, 27, 54].map(|at| &PUZZLE[at..at + 27]);
    for text in [
        format!("{}\n{}", &PUZZLE[..72], &PUZZLE[72..]),
        format!("String p = \"{top}\" +\n    \"{middle}\" +\n    \"{bottom}\";"),
        format!("p = ('{}'\n     '{}')", &PUZZLE[..41], &PUZZLE[41..]),
    ] {
        assert_eq!(read(&text), [PUZZLE], "{text}");
    }
}

#[test]
fn a_size_above_a_grid_is_passed_over_if_it_is_the_grids() {
    let sheet = grid(PUZZLE, ",").replace('.', "");
    for size in ["9", "3\n1", "9 9", "9,3,3;", "3 3"] {
        assert_eq!(read(format!("{size}\n{sheet}")), [PUZZLE], "{size}");
    }
    assert_like(
        failures(format!("5,3,,\n{sheet}")),
        &["1:1: expected 9 rows of 9 cells, found 10"],
    );
}

#[test]
fn a_group_that_ends_with_a_dot_is_no_label() {
    let board = format!("12.{}", &PUZZLE[3..]);
    assert_eq!(read(in_threes(" ").join("\n").replacen(".23", "12.", 1)), [board]);
    let numbered: Vec<_> =
        in_threes(" ").iter().zip(1..).map(|(row, nth)| format!("{nth}. {row}")).collect();
    assert_eq!(read(numbered.join("\n")), [PUZZLE]);
}

#[test]
fn row_labels_must_be_in_order() {
    let labelled = |label: fn(usize) -> usize| {
        each_row(PUZZLE, |nth, row| format!("Row {}: {row}", label(nth)))
    };
    assert_eq!(read(labelled(|nth| nth - 1)), [PUZZLE]);
    assert_like(read(labelled(|nth| 10 - nth)), &["2:8: this row's label is out of order"]);
    assert_like(read(labelled(|nth| nth.min(8))), &["9:8: this row's label is out of order"]);
}

#[test]
fn rows_among_words_are_read_if_they_make_a_grid() {
    for text in [
        each_row(PUZZLE, |_, row| format!("INFO:root:{row}")),
        each_row(PUZZLE, |nth, row| format!("2026-01-02 10:00:0{nth} the solver prints {row}")),
        each_row(PUZZLE, |_, row| format!("{row}   as it stood in the morning paper")),
        each_row(PUZZLE, |_, row| format!("row = [{}]", row.replace('.', "0").replace(' ', ", "))),
        format!("The puzzle of the day is this one: {}", grid(PUZZLE, "")),
    ] {
        assert_eq!(read(&text), [PUZZLE], "{text}");
    }
}

#[test]
fn statistics_and_dates_are_no_rows() {
    let notes = "Date: 2024-01-02\nRating: 7.2/1.2/1.2\n2026-03-01 10:15:30\nSeed 123456789\nTimes: 31 45 12 90";
    assert_eq!(read(format!("{notes}\n{}\n{notes}", grid(PUZZLE, ""))), [PUZZLE]);
}

#[test]
fn a_grid_with_an_unknown_blank_is_malformed() {
    let sparse = format!("1{}", ".".repeat(79) + "2");
    for (blank, gap) in [("o", " "), ("o", ""), ("□", " "), ("na", ",")] {
        let text = format!("{}\n\n{}", grid(PUZZLE, " "), grid(&sparse, gap).replace('.', blank));
        assert_like(failures(&text), &[&format!("`{blank}` at r1c2")]);
    }
}

#[test]
fn nan_is_a_blank() {
    assert_eq!(read(grid(PUZZLE, ",").replace('.', "nan")), [PUZZLE]);
}

#[test]
fn text_beside_a_frame_is_passed_over() {
    let rows: Vec<_> = in_threes("|").iter().map(|row| format!("|{row}|  q - quit\n")).collect();
    let bands: Vec<_> = rows.chunks(3).map(<[_]>::concat).collect();
    assert_eq!(read(bands.join("+–––+–––+–––+  level 2\n")), [PUZZLE]);
}

#[test]
fn spaces_in_a_wide_frame_are_blanks() {
    let text = "| 1     |     4 |\n+   +   +   +   +\n".to_owned()
        + "|     4 |       |\n\n|       | 4     |\n\n|       |       |";
    assert_eq!(read(text), ["1..4.4....4....."]);
}

#[test]
fn a_section_of_colours_is_one_grid_long() {
    let grid = grid(PUZZLE, "");
    assert_eq!(read(format!("[Puzzle]\n{grid}\n[Colours]\n{grid}\n[State]\n{grid}")), [PUZZLE; 2]);
    assert_eq!(read(format!("[Colours]\n{grid}\n{grid}")), [PUZZLE]);
}

#[test]
fn dashes_are_a_row_only_where_they_are_blanks() {
    assert_eq!(read("----\n1--2\n----\n3--4"), ["....1..2....3..4"]);
    assert_eq!(read("----\n1..2\n....\n----\n3..4\n...."), ["1..2....3..4...."]);
}

#[test]
fn a_byte_that_is_not_utf8_costs_one_character() {
    let drawn = in_threes("│").join("\n").replace('.', "·");
    assert_eq!(read([b"R\xe4tsel\n", drawn.as_bytes()].concat()), [PUZZLE]);
    let latin1: Vec<_> =
        grid(PUZZLE, "\u{a0}").replace('.', "·").chars().map(|c| c as u8).collect();
    assert_eq!(read(latin1), [PUZZLE]);
}

#[test]
fn sheets_keep_their_empty_rows_and_lose_their_margins() {
    let board = format!("{}{}", ".".repeat(9), &PUZZLE[9..]);
    let sheet = grid(&board, ",").replace('.', "");
    let margin: Vec<_> = sheet.lines().map(|row| format!(",{row}")).collect();
    assert_eq!(read(format!("Monday,,,,,,,,\n,,,,,,,,\n{sheet}")), [&*board]);
    assert_eq!(read(format!(",,,,,,,,,\n{}", margin.join("\n"))), [&*board]);
}

#[test]
fn grids_side_by_side_are_read_from_left_to_right() {
    let (left, right) = (rows(PUZZLE, ","), rows(SOLUTION, ","));
    let band: String =
        left.iter().zip(right).map(|(left, right)| format!("{left},,{right}\n")).collect();
    let sheet = format!("{band}{}\n{band}", ",".repeat(18)).replace('.', "");
    assert_eq!(read(sheet), [PUZZLE, SOLUTION].repeat(2));
}

#[test]
fn sheets_as_pandas_writes_them() {
    let floats = rows(&PUZZLE.replace('.', "0"), ".0,");
    let indexed: Vec<_> =
        floats.iter().zip(0..).map(|(row, nth)| format!("{nth},{row}.0")).collect();
    for text in [
        floats.join(".0,\n") + ".0,",
        format!("0,1,2,3,4,5,6,7,8\n{}", grid(PUZZLE, ",").replace('.', "")),
        format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", grid(PUZZLE, ",")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", indexed.join("\n")),
    ] {
        assert_eq!(read(&text), [PUZZLE], "{text}");
    }
}

#[test]
fn quotes_and_odd_bars_around_a_grid() {
    for text in [
        format!("board = {:?}", rows(PUZZLE, "")),
        format!("board = \"\"\"{}\"\"\"", grid(PUZZLE, "")),
        format!("> {}", rows(PUZZLE, " ").join("\n> ")),
        format!("Grid\n{}", rows(PUZZLE, "").join("/")),
        in_threes("!").join("\n"),
    ] {
        assert_eq!(read(&text), [PUZZLE], "{text}");
    }
}

#[test]
fn pencil_marks_are_named() {
    assert_like(read("12.4..78.".repeat(81)), &["pencil marks"]);
    assert_like(read("| 12 3 4 | 567 8 9 | 1 25 6 |\n".repeat(9)), &["pencil marks"]);
}

#[test]
fn places_are_those_of_the_cells() {
    assert_eq!(last_cell("1 . │ . .\r. . │ . .\r\n\r\n. . │ . .\n. . │ . 2"), "5:9");
}

#[test]
#[cfg(feature = "xml")]
fn the_examples_in_the_manual() {
    let page = std::fs::read_to_string("../../docs/reference.md").unwrap();
    let examples: Vec<_> =
        page.split("```board\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(examples.len(), 4);
    examples.into_iter().for_each(|example| assert_like(read(example), &["1..4.4....4.4..1"]));
}
