//! The public interface for one board.

use sudoku_check::{Board, Cell, Rules, Status, UnitKind, ViolationKind};

fn error(text: &str) -> String {
    text.parse::<Board>().unwrap_err().to_string()
}

#[test]
fn every_violation_is_listed_in_a_fixed_order() {
    let board: Board = "2.22 .2.. 1..1 ....".parse().unwrap();
    let sentences: Vec<_> = board.violations().map(|v| v.to_string()).collect();
    let expected = [
        "2 appears 3 times in row 1: r1c1, r1c3, r1c4",
        "1 appears twice in row 3: r3c1, r3c4",
        "2 appears twice in box 1: r1c1, r2c2",
        "2 appears twice in box 2: r1c3, r1c4",
    ];
    assert_eq!(sentences, expected);
    let last = board.violations().last().unwrap();
    assert_eq!(last.kind(), ViolationKind::Duplicate { value: 2 });
    assert_eq!(last.unit().map(|unit| (unit.kind(), unit.index())), Some((UnitKind::Box, Some(1))));
}

#[test]
fn rows_may_be_chars_strings_or_numbers() {
    let text: Board = "1...\n..2.\n....\n...4".parse().unwrap();
    let chars = ["1...", "..2.", "....", "...4"].map(|row| row.chars().collect::<Vec<_>>());
    let strings = chars.clone().map(|row| row.iter().map(char::to_string).collect::<Vec<_>>());
    let numbers = chars.clone().map(|row| row.iter().map(|c| c.to_digit(10)).collect::<Vec<_>>());
    assert_eq!(Board::from_rows(chars).unwrap(), text);
    assert_eq!(Board::from_rows(strings).unwrap(), text);
    assert_eq!(Board::from_rows(numbers).unwrap(), text);
}

#[test]
fn damaged_input_names_its_place_and_cause() {
    assert_eq!(error(&".".repeat(80)), "expected 81 cells, found 80");
    assert_eq!(error(&".".repeat(82)), "expected 81 cells, found 82");
    assert_eq!(error(&(".".repeat(80) + "q")), "'q' at r9c9 is neither a value nor a blank");
    assert_eq!(error(&(".".repeat(79) + "é")), "expected 81 cells, found 80");
    assert_eq!(error("...\n.....\n....\n...."), "expected 4 cells in row 1, found 3");
    assert_eq!(error("...5 .... .... ...."), "5 at r1c4 is not a value from 1 to 4");
    assert_eq!(error(&".".repeat(25)), "no boxes fit a 5×5 board");
    assert_eq!(error(""), "expected 16 cells, found 0");
    for number in [256, -1, 5] {
        let error = Board::from_rows([[number; 4]; 4]).unwrap_err().to_string();
        assert_eq!(error, format!("{number} at r1c1 is not a value from 1 to 4"));
    }
}

#[test]
fn every_side_prints_reads_back_and_finds_a_duplicate_of_its_top_value() {
    for size in [4, 9, 16, 35, 36, 64, 100, 255] {
        let mut values: Vec<u8> = vec![0; size * size];
        (values[size - 1], values[size * size - 1]) = (size as u8, size as u8);
        let board = Board::new(Rules::classic(size).unwrap(), &values).unwrap();
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        assert_eq!(board.conflicts(), [Cell::new(0, size - 1), Cell::new(size - 1, size - 1)]);
        let view = Board::borrowed(board.rules().clone(), &values).unwrap();
        assert_eq!(view.status(), Status::Invalid);
    }
    assert!(Rules::classic(0).is_err() && Rules::classic(256).is_err());
    assert!(Rules::with_boxes(usize::MAX, 2).is_err());
}

#[test]
fn a_value_is_allowed_exactly_when_placing_it_puts_the_cell_in_no_conflict() {
    let board: Board = "12.... ...3.. 5....5 ..6... .4.... .....1".parse().unwrap();
    for (index, value) in (0..36).flat_map(|index| (1..=6).map(move |value| (index, value))) {
        let (cell, mut after) = (Cell::new(index / 6, index % 6), board.clone());
        after.set(cell, value).unwrap();
        assert_eq!(board.allows(cell, value), !after.conflicts().contains(&cell), "{cell} {value}");
    }
    assert!(!board.allows(Cell::new(0, 6), 1) && !board.allows(Cell::new(0, 2), 7));
}
