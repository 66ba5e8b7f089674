//! The calls of `sudoku-check/classic`. A library for JSON would be half its size, so a request is
//! lines of text, and the few replies are written by hand.

use sudoku_check::{Board, Boxes, Cell, Rules, Violation, ViolationKind};

use crate::cells::{self, list};
use crate::host::{Fallible, reply_with_bytes, reply_with_json};

/// The `request` has the call, the side, the boxes and then the cells. The middle two may be empty.
pub fn answer(request: &[u8], bytes: &[u8]) -> Fallible<()> {
    let mut lines = str::from_utf8(request)?.splitn(4, '\n');
    let [call, size, boxes, text] = [(); 4].map(|()| lines.next().unwrap_or_default());
    let size = size.parse().ok();
    let rules = |size| -> Fallible<Rules> {
        let rules = if boxes.is_empty() {
            Rules::classic(size)
        } else {
            boxes.parse().and_then(|it: Boxes| it.rules(size))
        }?;
        Some(rules)
            .filter(|rules| rules.size() == size)
            .ok_or_else(|| format!("no boxes of {boxes} fit a side of {size}").into())
    };
    let board = || -> Fallible<Board> {
        let cells = cells::parse(size, text)?;
        Ok(Board::new(rules(cells.size())?, cells.values())?)
    };
    match call {
        "isValidMany" => {
            // The kernel for batches is a fifth of the size that this module may have.
            let rules = rules(size.unwrap_or(0))?;
            let fails = |(_, values): &(usize, &[u8])| {
                !Board::new(rules.clone(), values).is_ok_and(|it| it.is_valid())
            };
            cells::judge_each(&rules, bytes, |boards| {
                boards.enumerate().filter(fails).map(|(nth, _)| nth)
            })?;
        }
        "values" => reply_with_bytes(board()?.values()),
        "candidates" => cells::candidates(&board()?),
        "play" => {
            // The clues fill the blanks of a solver's entries.
            let entries = board()?;
            let cells = entries.values().iter().zip(bytes);
            let values =
                Vec::from_iter(cells.map(|(&entry, &clue)| if entry == 0 { clue } else { entry }));
            reply_with_json(
                report(&Board::new(entries.rules().clone(), &values)?, bytes)?.as_bytes(),
            );
        }
        _ => reply_with_json(report(&board()?, bytes)?.as_bytes()),
    }
    Ok(())
}

/// How `board` stands, as a solution of any `clues`.
fn report(board: &Board, clues: &[u8]) -> Fallible<String> {
    let puzzle =
        Board::new(board.rules().clone(), if clues.is_empty() { board.values() } else { clues })?;
    let status = board.status_for(&puzzle).name();
    let violations = list(board.changed_clues(&puzzle).chain(board.violations()), violation);
    Ok(format!(
        r#"{{"size":{},"board":"{board}","status":"{status}","violations":{violations}}}"#,
        board.size()
    ))
}

fn violation(violation: Violation) -> String {
    let cell = |Cell { row, column }| format!("[{row},{column}]");
    let (kind, cells) = (violation.kind(), list(violation.cells(), cell));
    let mut json = format!(r#"{{"kind":"{}","cells":{cells},"message":"{violation}""#, kind.name());
    if let ViolationKind::Duplicate { value } | ViolationKind::ClueChanged { clue: value, .. } =
        kind
    {
        json += &format!(r#","value":{value}"#);
    }
    if let Some(unit) = violation.unit() {
        let (name, number) = (unit.kind().name(), unit.index().unwrap_or(0) + 1);
        json += &format!(
            r#","unit":"{name}","number":{number},"unit_cells":{}"#,
            list(unit.cells(), cell)
        );
    }
    json + "}"
}
