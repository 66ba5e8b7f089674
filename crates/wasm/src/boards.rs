//! The calls that need only boards, rules and search.

use sudoku_check::{Batch, Board, Encoding, Rules};
use sudoku_check_jobs::formats::{Record, WholePuzzle};
use sudoku_check_jobs::{Checked, Notation};

use crate::cells;
use crate::host::{Fallible, reply, reply_with_bytes};
use crate::request::Request;
use crate::saved::{Given, Saved, settled};

pub fn answer(request: Request, bytes: &[u8]) -> Fallible<()> {
    let settings = request.settings()?;
    let puzzle = |given: &Given| given.puzzle(&request.options, &request.rules, &settings.options);
    if request.call == "values" {
        reply_with_bytes(request.given.cells()?.values());
        return Ok(());
    }
    let whole = puzzle(&request.given)?;
    match &*request.call {
        "isValid" => reply(&Checked::of(settled(whole)?, &settings).passed()),
        "isValidMany" => {
            let rules = settled(whole)?.board.rules().clone();
            cells::judge_each(&rules, bytes, |boards| {
                Batch::new(&rules, Encoding::VALUES).failures(boards)
            })?;
        }
        "save" => reply(&Saved::new(whole, request.given.own_keys())),
        "candidates" => {
            // A record has the clues among its entries.
            let record = Record::from(whole);
            cells::candidates(record.entries().map_or_else(|| record.puzzle(), Ok)?);
        }
        "mistakes" => {
            let board = settled(whole)?.board;
            let played = played(&request.played, &board, puzzle)?;
            let wrong =
                settings.solver.mistakes(&board, &played)?.ok_or("the puzzle has no solution")?;
            reply(&wrong.iter().map(|cell| [cell.row, cell.column]).collect::<Vec<_>>());
        }
        _ => reply(&Checked::of(whole, &settings).report(Notation::Annotated)),
    }
    Ok(())
}

/// The board that a player has made of `puzzle`. Any rules of its own must be those.
fn played(
    given: &Given,
    puzzle: &Board,
    whole: impl Fn(&Given) -> Fallible<WholePuzzle>,
) -> Fallible<Board> {
    let (cells, rules) = (given.cells()?, puzzle.rules());
    let has_own =
        given.text.is_none() && Rules::classic(cells.size()).as_ref() != Ok(cells.rules());
    if has_own && whole(given)?.board.rules().clone().sorted() != rules.clone().sorted() {
        return Err("the board has other rules than the puzzle".into());
    }
    given.entries.as_deref().unwrap_or(given).under_rules(rules)
}
