//! Hints for records that were read well, and fail. Each is tried before it is given.

use sudoku_check::{Board, Limit, Rules, Status};
use sudoku_check_formats::Hint;

/// Above this side a board is written as numbers, which `--regions` does not take.
const LARGEST_MAP: usize = 35;

/// How else to read a `puzzle` that breaks a rule, or whose `completion` does.
/// `passes` says whether the puzzle would be good enough under other rules.
pub(crate) fn for_broken_rules(
    puzzle: &Board,
    completion: Option<&Board>,
    passes: impl Fn(&Board) -> bool,
) -> Option<Hint> {
    let map = [Some(puzzle), completion].into_iter().flatten().find_map(as_region_map);
    map.or_else(|| other_boxes(puzzle, completion, passes))
}

pub(crate) fn for_limit(limit: Limit) -> Option<Hint> {
    (limit == Limit::Budget).then(|| Hint::option("budget").after("to search for longer"))
}

fn other_boxes(
    puzzle: &Board,
    completion: Option<&Board>,
    passes: impl Fn(&Board) -> bool,
) -> Option<Hint> {
    let (size, (own_rows, own_columns)) = (puzzle.size(), puzzle.rules().box_shape()?);
    // Other boxes alone are tried, so they would prove nothing about a variant.
    if Rules::with_boxes(own_rows, own_columns).as_ref() != Ok(puzzle.rules()) {
        return None;
    }
    let works = |&rows: &usize| {
        let under = |board: &Board| {
            Rules::with_boxes(rows, size / rows).and_then(|rules| Board::new(rules, board.values()))
        };
        let is_solved = |board: Board| board.status_for(puzzle) == Status::Solved;
        completion.is_none_or(|completion| under(completion).is_ok_and(is_solved))
            && under(puzzle).is_ok_and(|puzzle| passes(&puzzle))
    };
    let heights = (2..=size / 2).filter(|&rows| size.is_multiple_of(rows) && rows != own_rows);
    let hints = heights
        .filter(works)
        .map(|rows| Hint::setting("box", format_args!("{rows}x{}", size / rows)));
    Some(hints.reduce(Hint::or)?.after("if the boxes have another shape"))
}

/// A map of jigsaw regions has n cells of each symbol, and each cell touches another of its own.
fn as_region_map(board: &Board) -> Option<Hint> {
    let (size, values) = (board.size(), board.values());
    let touches_its_own = |index: usize| {
        let left = (!index.is_multiple_of(size)).then(|| index - 1);
        let right = Some(index + 1).filter(|right| !right.is_multiple_of(size));
        let mut around = [left, right, index.checked_sub(size), Some(index + size)].into_iter();
        around.any(|other| other.and_then(|other| values.get(other)) == values.get(index))
    };
    let is_map = size <= LARGEST_MAP
        && (0..values.len()).all(touches_its_own)
        && Rules::without_boxes(size).and_then(|rules| rules.with_regions(values)).is_ok();
    is_map.then(|| {
        Hint::setting("regions", board.to_string().replace('.', "0"))
            .after("if this is a map of regions, once it is out of the input")
    })
}
