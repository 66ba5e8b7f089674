//! Makes rows of the runs of a paragraph or a block.

use crate::answer::cell::ReplyCell;
use crate::answer::label::Label;
use crate::answer::run::{Gap, Lead, Run};
use crate::answer::target::Target;
use crate::base::place::Pos;
use crate::base::symbol::{FIRST_LETTER, Symbol};
use crate::base::value::Value;
use crate::grid::expect::Expect;
use crate::grid::one_board::one_board;

/// Joins the parts of each row, and takes out the numbers along a grid's top and left.
pub(super) fn tidy(runs: &mut Vec<Run>, side: usize) {
    runs.dedup_by(|next, run| {
        let goes_on = next.label.is_none()
            && next.lead == Lead::None
            && next.gap < Gap::Wide
            && !run.is_placement()
            && run.len() + next.len() <= side;
        if goes_on {
            run.cells.append(&mut next.cells);
            run.has_remark |= next.has_remark;
        }
        goes_on
    });
    runs.retain(|run| run.len() > 0);
    for rows in runs.chunk_by_mut(|a, b| a.len() == b.len()) {
        // The head of the table may have a corner.
        let start = rows.len().saturating_sub(side);
        let (head, body) = rows.split_at_mut(start);
        let has_index = body.len() == side && body[0].len() == side + 1;
        if has_index && start <= 1 && counts_up(body.iter().map(|row| &row.cells[0])) {
            head.iter_mut().chain(body).for_each(|row| drop(row.cells.remove(0)));
        }
    }
    let is_head = |nth: usize| {
        let (head, rest) = (&runs[nth], &runs[nth + 1..]);
        let is_row = |row: &&Run| {
            row.len() == side
                && row.lead == Lead::None
                && row.label.is_some() == rest[0].label.is_some()
        };
        (nth == 0 || head.gap == Gap::Wide && runs[nth - 1].len() != side)
            && head.len() == side
            && head.label.is_none()
            && counts_up(head.cells.iter())
            && rest.iter().take(side + 1).take_while(is_row).count() == side
    };
    if let Some(head) = (0..runs.len()).rfind(|&nth| is_head(nth)) {
        runs.remove(head);
    }
}

/// Whether `cells` count up from 0, 1 or A.
fn counts_up<'c>(cells: impl Iterator<Item = &'c ReplyCell> + Clone) -> bool {
    let from =
        |first| cells.clone().zip(first..).all(|(cell, nth)| cell.symbol.ordinal() == Some(nth));
    [0, 1, FIRST_LETTER].into_iter().any(from)
}

/// Whether `runs` have a board's cells, and every label names the row that it stands at.
pub(super) fn fill_a_board(runs: &[Run], side: usize) -> bool {
    let count_from = |first: usize| {
        let end = runs.iter().try_fold(0, |before, run| {
            let is_in_place = match run.label {
                Some(Label::Item(_)) if runs.len() == 1 => true,
                Some(Label::Row(nth) | Label::Item(nth)) => nth * side == before + first * side,
                label => label.is_none(),
            };
            is_in_place.then_some(before + run.len())
        });
        end == Some(side * side)
    };
    count_from(1) || count_from(0)
}

/// The grid `text`, which starts `at` this offset, if its blanks are spaces, stars or ruled lines.
///
/// The reader of files knows those, but passes over comments. So only a board with blanks is taken
/// from it, which is never correct.
pub(super) fn sparse_grid(text: &[u8], at: usize, target: &Target) -> Option<Run> {
    let expect = Expect::new(target.options).of_size(Some(target.side));
    let board = one_board(&Value::verbatim(text, Pos::START), expect).ok()?;
    let cells: Vec<_> = board.symbols().map(|symbol| ReplyCell::new(symbol.clone(), at)).collect();
    let is_mark = |symbol: &Symbol| symbol.is_blank() && symbol.ordinal().is_none();
    (cells.len() == target.cells() && board.symbols().any(is_mark)).then(|| Run {
        cells,
        gap: Gap::Prose,
        ..Run::default()
    })
}
