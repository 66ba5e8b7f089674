//! An f-puzzles object. Its known keys are an allow-list, and any other may hold a rule.

use bstr::ByteSlice;
use sudoku_check::{Board, RuleValue, Rules};

use crate::base::error::Fault;
use crate::base::imported::{Imported, PROSE};
use crate::base::labels::title;
use crate::base::limits::LARGEST_SIDE;
use crate::base::options::Options;
use crate::base::raw_board::RawBoard;
use crate::base::value::{Member, Value};
use crate::fpuzzles::draft::{UNCHECKED, no_sudoku};
use crate::fpuzzles::keys::{located, rule_under};

/// The keys that have no effect on solutions.
const HARMLESS: [&str; 8] = [
    "author",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
    "triggereffect",
];

/// These have no rule of their own, but setters draw real rules with them.
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// A drawing with one of these only shows a rule that has its own key.
const MIRROR_TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];

/// Whether `value` has a size, and a grid with objects for cells.
pub(super) fn is_puzzle(value: &Value) -> bool {
    let is_row = |row: &Value| {
        row.as_list().is_some_and(|cells| cells.iter().any(|cell| cell.members().is_some()))
    };
    value.get("grid").and_then(Value::as_list).is_some_and(|rows| rows.iter().any(is_row))
        && value.get("size").is_some()
}

fn is_among(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|known| name == known.as_bytes())
}

pub(super) fn read(object: &Value, options: &Options) -> Result<RawBoard, Fault> {
    let only = |key: &str| {
        let mut found =
            object.as_object().into_iter().flatten().filter(|m| *m.name == *key.as_bytes());
        let only = found.next().filter(|_| found.next().is_none()).map(|member| &member.value);
        only.ok_or_else(|| {
            Fault::new(object.pos, format!("expected f-puzzles JSON with one `{key}`"))
        })
    };
    let (size, grid) = (only("size")?, only("grid")?);
    let in_record = |fault: Fault| fault.in_record_at(object.pos);
    let side = side(size, options).map_err(|fault| in_record(fault.within("`size`")))?;
    let mut import = Import { side, puzzle: Imported::default(), unknown: Vec::new() };
    import.grid(grid).map_err(|fault| in_record(fault.within("`grid`")))?;
    for member in object.as_object().unwrap_or_default() {
        import.member(member).map_err(in_record)?;
    }
    import.puzzle.unchecked.extend(import.unknown);
    Ok(RawBoard::imported(side, object.pos, import.puzzle))
}

fn side(size: &Value, options: &Options) -> Result<usize, Fault> {
    match (size.as_number().map(usize::try_from), options.known_size()) {
        (Some(Ok(side)), Some(known)) if side != known => {
            Err(located(size.unexpected(&known.to_string())))
        }
        (Some(Ok(side @ 1..=LARGEST_SIDE)), _) => Ok(side),
        _ => Err(located(size.unexpected("a side from 1 to 255"))),
    }
}

/// The board in `text` as we write it, with letters for the values above 9.
fn lettered(text: &[u8], side: usize) -> Option<Board> {
    Board::parse_with(Rules::without_boxes(side).ok()?, text.to_str().ok()?).ok()
}

/// An f-puzzles object, as far as it has been read.
struct Import {
    side: usize,
    puzzle: Imported,
    /// The keys that may hold rules which are not checked.
    unknown: Vec<String>,
}

impl Import {
    fn leave_unchecked(&mut self, key: &[u8]) {
        self.unknown.push(String::from_utf8_lossy(key).into());
    }

    fn add_prose(&mut self, prose: &[u8]) {
        self.puzzle.prose.extend(prose.iter().chain(b"\n"));
    }

    fn member(&mut self, Member { name, value }: &Member) -> Result<(), Fault> {
        match (&**name, rule_under(name)) {
            _ if value.is_off() || is_among(name, &HARMLESS) => {}
            (b"size" | b"grid", _) => {}
            (key, _) if key == UNCHECKED.as_bytes() => self.leave_unchecked(&value.label()),
            (b"title", _) => self.puzzle.title = title(&value.label()),
            (key, _) if key == PROSE.as_bytes() => self.add_prose(&value.label()),
            (b"solution", _) => self.solution(value).map_err(|fault| fault.within("`solution`"))?,
            (_, Some(rule)) => {
                self.puzzle.keys.add_rule(rule, value, &mut self.unknown).map_err(located)?
            }
            _ => match value.as_list().filter(|_| is_among(name, &DRAWINGS)) {
                Some(drawings) => drawings.iter().try_for_each(|each| self.drawing(name, each))?,
                None => self.leave_unchecked(name),
            },
        }
        Ok(())
    }

    fn drawing(&mut self, key: &[u8], drawing: &Value) -> Result<(), Fault> {
        let is_mirror =
            MIRROR_TAGS.iter().any(|tag| drawing.get(tag).is_some_and(|it| !it.is_off()));
        // SudokuPad keeps its settings in cages.
        let text = drawing.get("value").and_then(Value::as_text).filter(|_| key == b"cage");
        let text = text.unwrap_or_default();
        let is_name = |(name, _): &(&[u8], _)| {
            name.len() > 1 && name[0].is_ascii_alphabetic() && !name.contains(&b' ')
        };
        let is_on = |text: &[u8]| !Value::pinned(text, drawing.pos).is_off();
        match text.split_once_str(":").filter(is_name) {
            _ if is_mirror || matches!(text, b"FOW" | b"FOGLIGHT") => {}
            Some((b"solution", cells)) => {
                let cells = Value::pinned(cells.trim_ascii(), drawing.pos);
                self.solution(&cells).map_err(|fault| fault.within("the solution in `cage`"))?;
            }
            Some((b"title", text)) => self.puzzle.title = title(text),
            Some((b"rules", prose)) => self.add_prose(prose),
            Some((name @ (b"antiknight" | b"antiking"), text)) => {
                self.member(&Member {
                    name: name.into(),
                    value: Value::pinned(text.trim_ascii(), drawing.pos),
                })?;
            }
            Some((b"norowcol", text)) if is_on(text) => {
                return Err(no_sudoku(drawing.pos, "has no rule for its rows and columns"));
            }
            Some((b"bgimage", _)) => self.leave_unchecked(b"bgimage"),
            Some(_) => {}
            _ => self.leave_unchecked(key),
        }
        Ok(())
    }

    fn grid(&mut self, grid: &Value) -> Result<(), Fault> {
        let values =
            self.puzzle.keys.add_grid(grid, self.side, &mut self.unknown).map_err(located)?;
        self.puzzle.entries = Some(values.entries).filter(|entries| *entries != values.clues);
        self.puzzle.givens = values.clues;
        Ok(())
    }

    fn solution(&mut self, solution: &Value) -> Result<(), Fault> {
        let cell = |text: &[u8]| {
            Value::pinned(if text == b"?" { b"." } else { text }, solution.pos)
                .to_cell_value(self.side)
                .map_err(located)
        };
        let values = match solution.as_text() {
            Some(text) if text.contains(&b',') => text.split_str(",").map(cell).collect(),
            Some(text) => match lettered(text, self.side) {
                Some(board) => Ok(board.values().into()),
                None => text.chunks(1).map(cell).collect(),
            },
            None => solution.each(|value| value.to_cell_value(self.side)).map_err(located),
        }?;
        let (expected, found) = (self.side.pow(2), values.len());
        if found != expected {
            return Err(Fault::new(
                solution.pos,
                format!("expected {expected} cells, found {found}"),
            ));
        }
        // Apps write one like this where the setter has given none.
        if values.iter().zip(&self.puzzle.givens).all(|(&value, &clue)| value == 0 || value == clue)
            && values.contains(&0)
        {
            return Ok(());
        }
        match self.puzzle.solution.replace(values) {
            Some(other) if Some(&other) != self.puzzle.solution.as_ref() => {
                Err(Fault::new(solution.pos, "it differs from the puzzle's other solution"))
            }
            _ => Ok(()),
        }
    }
}
