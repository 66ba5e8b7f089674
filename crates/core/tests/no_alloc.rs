//! What works with no features at all.

use sudoku_check::{Batch, Board, Cell, Encoding, Rules, Status};

#[test]
fn small_boards_are_owned_and_large_ones_borrowed() {
    let small: Board = "1... .1.. .... ....".parse().unwrap();
    assert!(small.violations().next().unwrap().cells().eq([Cell::new(0, 0), Cell::new(1, 1)]));

    let (rules, mut values) = (Rules::classic(16).unwrap(), [0; 256]);
    assert_eq!(Board::borrowed(rules.clone(), &values).unwrap().status(), Status::Incomplete);
    (values[0], values[15]) = (16, 16);
    assert_eq!(Board::borrowed(rules, &values).unwrap().status(), Status::Invalid);
}

#[test]
fn batches_work() {
    let (rules, mut boards) = (Rules::default(), [b'.'; 3 * 81]);
    (boards[81], boards[81 + 72]) = (b'9', b'9');
    assert!(Batch::new(&rules, Encoding::TEXT).failures(boards.chunks(81)).eq([1]));
}
