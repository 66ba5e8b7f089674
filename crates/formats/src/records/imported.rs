//! Puts a record under the rules of the f-puzzles puzzle that it is, or that it links to.

use sudoku_check::Board;

use crate::base::error::Fault;
use crate::base::hint::Hint;
use crate::base::imported::{Imported, PROSE};
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::record::{Content, Other, Strength, Written};
use crate::base::role::Role;
use crate::records::signs::{Context, Signs};

/// Completes `content`, which was read as if it had no `links`. If its puzzle `is_imported`, that
/// is the first of them. What they leave unchecked is added to `signs`.
pub(super) fn complete(
    mut content: Content,
    links: &[RawBoard],
    is_imported: bool,
    signs: &mut Signs,
    options: &Options,
) -> Result<Content, Fault> {
    let start = content.puzzle.places.of(0);
    let Some((pos, imported)) = merged(&content.puzzle, links, is_imported, options)? else {
        return Ok(content);
    };
    let senseless =
        |error: sudoku_check::Error| Fault::new(pos, error.to_string()).in_record_at(start);
    let rules = imported.keys.apply(content.puzzle.rules().clone()).map_err(senseless)?;
    let written = |values: Vec<u8>| {
        let board = Board::new(rules.clone(), &values).map_err(senseless)?;
        Ok::<_, Fault>(Written::unplaced(board, pos))
    };
    content.set_rules(&rules);
    if is_imported {
        content.puzzle = written(imported.givens)?;
    }
    match imported.solution.filter(|_| !options.skips_solutions()).map(written).transpose()? {
        Some(board) if content.solution.is_none() => content.solution = Some(board.into()),
        Some(board) if options.wants(Role::Spare) => {
            let other = Other { name: "the link's own `solution`".into(), board };
            content.others = content.others.into_iter().chain([other]).collect();
        }
        _ => {}
    }
    imported
        .unchecked
        .iter()
        .for_each(|key| signs.add(key.as_bytes(), pos, Strength::Strong, None));
    signs.add_text(PROSE.as_bytes(), &imported.prose, pos, Context::Rules);
    // Prose is listed even if it is no sign, since nothing checks what it says.
    if !imported.prose.is_empty() {
        signs.add(PROSE.as_bytes(), pos, Strength::None, None);
    }
    let entries =
        imported.entries.filter(|_| options.wants(Role::Solution)).map(written).transpose()?;
    let supplement = content.supplement.get_or_insert_default();
    supplement.entries = supplement.entries.take().or(entries);
    Ok(content)
}

/// All that the `links` say of `puzzle`, and where the first is. They must be links to it.
fn merged(
    puzzle: &Written,
    links: &[RawBoard],
    is_imported: bool,
    options: &Options,
) -> Result<Option<(Pos, Imported)>, Fault> {
    let mut merged = None::<(Pos, Imported)>;
    for (link, imported) in links.iter().filter_map(|link| Some((link, link.as_imported()?))) {
        let has_clues = imported
            .givens
            .iter()
            .zip(puzzle.values())
            .all(|(&clue, &value)| clue == 0 || clue == value);
        let is_same = |(_, first): &(Pos, Imported)| {
            first.givens == imported.givens && first.keys == imported.keys
        };
        let fits = link.size == puzzle.size() && (is_imported || has_clues);
        match &mut merged {
            None if fits => merged = Some((link.start, imported.clone())),
            Some(first) if is_same(first) => {
                let first = &mut first.1;
                first.unchecked.extend(imported.unchecked.iter().cloned());
                first.prose.extend(&imported.prose);
                first.entries = first.entries.take().or_else(|| imported.entries.clone());
                first.solution = first.solution.take().or_else(|| imported.solution.clone());
            }
            _ if options.excludes_columns() => {}
            _ => {
                let hint = Hint::option("puzzle-column").after("to leave out the other columns");
                let fault = Fault::new(
                    link.start,
                    "this puzzle's clues or rules are not those of the record",
                );
                return Err(fault.in_record_at(puzzle.places.of(0)).with_hint(hint));
            }
        }
    }
    Ok(merged)
}
