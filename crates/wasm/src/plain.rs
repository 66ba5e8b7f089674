//! The shortcuts for one classic 9×9 board, on which JSON would take most of the time.

use std::cell::RefCell;

use sudoku_check::{Board, Rules};

const CELLS: usize = 81;

thread_local! {
    /// A board, and room for its solution. It never moves, so the host keeps a view of it.
    static BOARDS: RefCell<[u8; 2 * CELLS]> = const { RefCell::new([0; 2 * CELLS]) };
}

/// Where the board goes, as values or as text.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn cells() -> *mut u8 {
    BOARDS.with_borrow_mut(|boards| boards.as_mut_ptr())
}

#[inline(always)]
fn board(is_text: bool) -> Option<Board> {
    BOARDS.with_borrow(|boards| match is_text {
        true => str::from_utf8(&boards[..CELLS]).ok()?.parse().ok(),
        false => Board::new(Rules::default(), &boards[..CELLS]).ok(),
    })
}

/// 1 if the board is valid, 0 if not, and -1 if it is none.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn judge_cells(is_text: bool) -> i32 {
    board(is_text).map_or(-1, |board| board.is_valid().into())
}

/// Whether the board has blanks and one solution. If so, the two take its place, as text.
#[cfg(feature = "boards")]
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn prove_cells(is_text: bool) -> bool {
    use std::io::Write;

    use sudoku_check::{Solutions, Solver};

    let is_puzzle = |board: &Board| board.values().len() == CELLS && board.values().contains(&0);
    let Some(puzzle) = board(is_text).filter(is_puzzle) else { return false };
    let Solutions::Unique(solution) = Solver::new().solve(&puzzle) else { return false };
    BOARDS.with_borrow_mut(|boards| write!(&mut boards[..], "{puzzle}{solution}").is_ok())
}
