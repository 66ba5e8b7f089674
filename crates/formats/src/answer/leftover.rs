//! The check of what is left over: does anything after a board take it back?

use sudoku_check::UnitKind;

use crate::answer::cell::ReplyCell;
use crate::answer::label::Label;
use crate::answer::passage::Passage;
use crate::answer::placements;
use crate::answer::run::{Gap, Lead, Run};
use crate::answer::target::Target;

/// Whether the `later` passages have the shape of a board, and do more than restate `board`.
pub(super) fn retracts(board: &[ReplyCell], later: &[Passage], target: &Target) -> bool {
    if later.is_empty() {
        return false;
    }
    let draft = Draft::new(board, target);
    let rows = later.iter().flat_map(|passage| &passage.runs).filter(|run| draft.is_row_long(run));
    let has_several_rows = rows.count() > 1;
    later.iter().any(|passage| match passage {
        _ if passage.is_whole => !draft.is_restated_by_board(passage),
        _ if passage.is_placements() => draft.is_undone_by_placements(passage),
        _ => draft.is_undone_by_rows(passage, has_several_rows),
    })
}

/// A board that later text is held against.
struct Draft<'a> {
    target: &'a Target<'a>,
    values: Vec<usize>,
    /// The values of each column, box or other unit that is no row.
    other_units: Vec<Vec<usize>>,
}

impl<'a> Draft<'a> {
    fn new(board: &[ReplyCell], target: &'a Target) -> Self {
        let side = target.side;
        let values: Vec<_> = board.iter().map(|cell| target.value(&cell.symbol)).collect();
        let units = target.puzzle.rules().units().filter(|unit| unit.kind() != UnitKind::Row);
        let other_units = units
            .map(|unit| unit.cells().map(|cell| values[cell.row * side + cell.column]).collect())
            .filter(|unit: &Vec<_>| unit.len() == side)
            .collect();
        Self { target, values, other_units }
    }

    fn values_of<'c>(&self, cells: impl IntoIterator<Item = &'c ReplyCell>) -> Vec<usize> {
        cells.into_iter().map(|cell| self.target.value(&cell.symbol)).collect()
    }

    /// Whether `run` is a row or more, give or take a slip.
    fn is_row_long(&self, run: &Run) -> bool {
        !run.is_placement() && run.len() + 1 >= self.target.side
    }

    /// Rows in another order are another board, and so are columns that nothing calls a check.
    fn is_restated_by_board(&self, passage: &Passage) -> bool {
        let values = self.values_of(passage.cells());
        let names_rows = passage.runs.iter().any(|run| matches!(run.label, Some(Label::Row(_))));
        let side = self.target.side;
        let is_units = || self.other_units.chunks(side).any(|units| units.concat() == values);
        values == self.values
            || (passage.is_announced()
                && (values.chunks(side).all(|unit| self.is_set(unit))
                    || (!names_rows && is_units())))
    }

    fn is_undone_by_placements(&self, passage: &Passage) -> bool {
        let first_index = usize::from(!passage.runs.iter().any(placements::counts_from_zero));
        let differs = |run: &Run| {
            let known =
                placements::index(run, first_index, self.target.side).map(|at| self.values[at]);
            known != Some(self.target.value(&run.cells[0].symbol))
        };
        let (count, first) = (passage.runs.len(), &passage.runs[0]);
        // A sentence may suppose a value, and go on to refute it.
        let is_meant = first.lead != Lead::Prose
            || (passage.is_last && !first.has_remark)
            || count >= self.target.side;
        (is_meant || passage.is_fix()) && passage.runs.iter().any(differs)
    }

    /// For a `passage` that is less or more than a board.
    fn is_undone_by_rows(&self, passage: &Passage, has_several_rows: bool) -> bool {
        let (side, len, first) = (self.target.side, passage.len(), &passage.runs[0]);
        let is_unnamed = |run: &Run| matches!(run.label, None | Some(Label::Item(_)));
        let is_bare = passage.runs.iter().all(|run| is_unnamed(run) && run.is_wordless());
        let (is_one_row, is_attached) = (len <= side + 1, first.gap < Gap::Wide);
        let is_half_a_board = 2 * len > self.target.cells();
        // Short lists of values are common in prose, so it takes half a board of them.
        let is_shaped = passage.runs.iter().any(|run| self.is_row_long(run))
            || is_half_a_board
            || (is_bare && (len > side || is_attached));
        if !is_shaped {
            return false;
        }
        let is_restated = passage.runs.iter().enumerate().all(|(nth, run)| {
            let may_be_cut = passage.is_last && run.is_cued && nth + 1 == passage.runs.len();
            self.is_restated_by(run, may_be_cut)
        });
        if !is_restated {
            // A sentence may suppose one row.
            return !is_one_row
                || has_several_rows
                || first.is_listed()
                || is_attached
                || passage.is_fix();
        }
        if passage.runs.iter().all(|run| self.is_filling(run, &self.values_of(&run.cells))) {
            return false;
        }
        let quote = self.values_of(&first.cells);
        let starts_as_row =
            self.values.chunks(side).any(|row| quote.starts_with(row) || row.starts_with(&quote));
        // Whatever leads up to it, most of a plain grid is a damaged board.
        if is_bare
            && is_half_a_board
            && starts_as_row
            && !passage.runs.iter().any(|run| run.is_ticked)
        {
            return true;
        }
        // With no word of a check, this is the board begun again, or a row too many.
        let is_board_again = if is_one_row {
            is_bare
                && starts_as_row
                && (has_several_rows || passage.is_last || first.gap != Gap::Prose)
        } else {
            first.lead == Lead::None || passage.runs.len() == 1 || is_half_a_board
        };
        // Values in rising order announce a check too.
        let sets = passage.runs.iter().filter(|run| self.is_set(&self.values_of(&run.cells)));
        is_board_again
            && !passage.is_cued()
            && (is_one_row || 2 * sets.count() < passage.runs.len())
    }

    /// Whether `run` quotes units of the board, perhaps as they were before they were filled.
    fn is_restated_by(&self, run: &Run, may_be_cut: bool) -> bool {
        let (side, values) = (self.target.side, self.values_of(&run.cells));
        let is_excerpt = (!self.is_row_long(run) && (run.label.is_some() || !run.is_wordless()))
            || self.is_filling(run, &values);
        // On a small board, many a wrong row rises.
        let may_be_set =
            run.is_cued || !run.is_wordless() || !matches!(run.label, Some(Label::Row(_)));
        let is_named = |nth| match run.label {
            Some(Label::Row(row)) => row == nth || row == nth + 1,
            _ => true,
        };
        let rows = self.values.chunks(side).enumerate().filter(|&(nth, _)| is_named(nth));
        let others = self.other_units.iter().filter(|_| !matches!(run.label, Some(Label::Row(_))));
        let units = rows.map(|(_, row)| row).chain(others.map(Vec::as_slice));
        let is_in_units = values.len() < side || values.len().is_multiple_of(side) || may_be_cut;
        is_in_units
            && values.chunks(side).all(|quote| {
                let is_quoted = |unit: &[usize]| {
                    let mut rest = unit.iter();
                    let agrees = quote.iter().zip(unit).all(|(&a, &b)| a == b || a == 0);
                    (agrees && (quote.len() == side || may_be_cut))
                        || (is_excerpt && quote.iter().all(|a| rest.any(|b| a == b)))
                };
                (self.is_set(quote)
                    && ((quote.len() == side && may_be_set) || !run.is_wordless() || is_excerpt))
                    || units.clone().any(is_quoted)
            })
    }

    /// Whether `run` has as many `values` as the row that it names had blanks.
    fn is_filling(&self, run: &Run, values: &[usize]) -> bool {
        let Some(Label::Row(row @ 1..)) = run.label else { return false };
        let clues = self.target.clues().skip((row - 1) * self.target.side).take(self.target.side);
        values.len() < self.target.side && clues.filter(|&clue| clue == 0).count() == values.len()
    }

    /// Whether `values` rise, as where a reply lists what a unit has or lacks.
    fn is_set(&self, values: &[usize]) -> bool {
        values.is_sorted_by(|a, b| a < b) && values.last() <= Some(&self.target.side)
    }
}
