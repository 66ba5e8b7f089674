//! The calls that need only boards, rules and search.

use serde_json::{Map, Value};
use sudoku_check::{Batch, Board, Cell, Encoding, Error, Rules};
use sudoku_check_jobs::{Checked, Notation};

use crate::host::{reply, reply_with_bytes};
use crate::request::{Fallible, Request};

pub fn answer(request: Request, bytes: &[u8]) -> Fallible<()> {
    if request.call == "isValidMany" {
        return judge_each(&request, bytes);
    }
    let (board, settings) = (board(&request.board, &request.rules)?, request.settings()?);
    match &*request.call {
        "isValid" => reply(&board.is_valid()),
        "values" => reply_with_bytes(board.values()),
        "save" => reply(&board),
        "candidates" => {
            let (candidates, size) = (board.candidates(), board.size());
            let cell = |row, column| candidates.of(Cell::new(row, column)).collect::<Vec<_>>();
            let row = |row| (0..size).map(|column| cell(row, column)).collect::<Vec<_>>();
            reply(&(0..size).map(row).collect::<Vec<_>>());
        }
        "mistakes" => {
            let played = played(&request.other, &request.rules, &board)?;
            let wrong =
                settings.solver.mistakes(&board, &played)?.ok_or("the puzzle has no solution")?;
            reply(&wrong.iter().map(|cell| [cell.row, cell.column]).collect::<Vec<_>>());
        }
        _ => reply(&Checked::of(board, &settings).report(Notation::Annotated)),
    }
    Ok(())
}

/// For boards end to end, whose side is the request's `board`.
fn judge_each(request: &Request, bytes: &[u8]) -> Fallible<()> {
    let size = request.board.as_u64().and_then(|size| size.try_into().ok());
    let empty = Board::empty(Rules::without_boxes(size.ok_or("the size must be a number")?)?)?;
    let (len, board) = (empty.values().len(), under(empty, Map::new(), &request.rules)?);
    if !bytes.len().is_multiple_of(len) {
        return Err(format!("{} bytes are no whole number of boards of {len}", bytes.len()).into());
    }
    let mut verdicts = vec![1; bytes.len() / len];
    let batch = Batch::new(board.rules(), Encoding::VALUES);
    batch.failures(bytes.chunks_exact(len)).for_each(|nth| verdicts[nth] = 0);
    reply_with_bytes(&verdicts);
    Ok(())
}

/// The board in `value`, under any rules of its own and those with these `keys`.
fn board(value: &Value, keys: &Map<String, Value>) -> Fallible<Board> {
    under(cells(value)?, value.as_object().cloned().unwrap_or_default(), keys)
}

/// The board in `value`, which a player has made of `puzzle`. Any rules of its own must be those.
fn played(value: &Value, keys: &Map<String, Value>, puzzle: &Board) -> Fallible<Board> {
    let (played, rules) = (cells(value)?, puzzle.rules().clone());
    let has_own = value.is_object() && Rules::classic(played.size()).as_ref() != Ok(played.rules());
    if has_own && board(value, keys)?.rules().clone().sorted() != rules.clone().sorted() {
        return Err("the board has other rules than the puzzle".into());
    }
    Ok(Board::new(rules, played.values())?)
}

/// The board in `value`, of which only the cells count.
fn cells(value: &Value) -> Fallible<Board> {
    let Some(items) = value.as_array() else {
        return match value {
            Value::String(text) => Ok(match text.parse() {
                Err(Error::NoBoxes { size, .. }) => {
                    Board::parse_with(Rules::without_boxes(size)?, text)
                }
                parsed => parsed,
            }?),
            Value::Object(_) => Ok(serde_json::from_value(value.clone())?),
            _ => Err(format!("expected a board, found {value}").into()),
        };
    };
    let token = |cell: &Value| match cell {
        Value::Null => String::new(),
        _ => cell.as_str().map_or_else(|| cell.to_string(), String::from),
    };
    let row = |row: &Value| match row {
        Value::Array(cells) => Some(cells.iter().map(token).collect::<Vec<_>>()),
        _ => Some(
            row.as_str()
                .filter(|text| text.len() == items.len())?
                .chars()
                .map(String::from)
                .collect(),
        ),
    };
    let rows = items.iter().map(row).collect::<Option<Vec<_>>>();
    let side = (items.len() as f64).sqrt().round().max(1.0) as usize;
    let rows = match rows {
        Some(rows) => rows,
        None if items.len() == side * side => {
            items.chunks(side).map(|row| row.iter().map(token).collect()).collect()
        }
        None => return Err(format!("expected {} cells, found {}", side * side, items.len()).into()),
    };
    Ok(Board::from_rows_with(Rules::without_boxes(rows.len())?, rows)?)
}

/// `cells` under the rules with these `keys`, beside its `own`.
fn under(cells: Board, mut own: Map<String, Value>, keys: &Map<String, Value>) -> Fallible<Board> {
    if own.is_empty() && keys.is_empty() {
        return Ok(Board::new(Rules::classic(cells.size())?, cells.values())?);
    }
    for (key, value) in keys.iter().filter(|(key, _)| *key != "puzzle") {
        if own.insert(key.clone(), value.clone()).is_some_and(|old| old != *value) {
            return Err(format!("the board has its own {key:?}, which differs").into());
        }
    }
    if !own.contains_key("grid") {
        own.insert("puzzle".into(), cells.to_string().into());
        own.entry("size").or_insert(cells.size().into());
    }
    Ok(Board::new(serde_json::from_value(own.into())?, cells.values())?)
}
