//! A cheap number that all the disguises of a board share, and few other boards.
//!
//! Each row, column, box and value is a group of clues. A group gets a colour from how many clues
//! it has, and then another from the colours of the other groups that those clues are in.
//!
//! All solved boards would look alike that way. Their lines are coloured by how each one permutes
//! the values of the others.

use sudoku_check::{Board, Rules};

/// Where each kind of group starts among all of them.
const ROWS: usize = 0;
const COLUMNS: usize = 9;
const BOXES: usize = 18;
const VALUES: usize = 27;
const GROUPS: usize = 36;

/// The groups that a clue is in.
type ClueGroups = [u8; 4];

/// `None` for just those boards that have no [canonical form](Board::canonical).
pub(super) fn invariant(board: &Board) -> Option<u32> {
    let (height, width) = board.rules().box_shape()?;
    let of_board = match (height, width) {
        (2, 2) => with_boxes::<2, 2>,
        (2, 3) => with_boxes::<2, 3>,
        (3, 2) => with_boxes::<3, 2>,
        (3, 3) => with_boxes::<3, 3>,
        _ => return None,
    };
    (*board.rules() == Rules::with_boxes(height, width).ok()?).then(|| of_board(board))
}

fn with_boxes<const HEIGHT: usize, const WIDTH: usize>(board: &Board) -> u32 {
    let (size, values) = (HEIGHT * WIDTH, board.values());
    let (mut clues, mut count) = ([ClueGroups::default(); 81], 0);
    for (row, values) in values[..size * size].chunks_exact(size).enumerate() {
        for (column, &value) in values.iter().enumerate() {
            let nth_box = row / HEIGHT * HEIGHT + column / WIDTH;
            let groups =
                [ROWS + row, COLUMNS + column, BOXES + nth_box, VALUES + usize::from(value) - 1];
            // A blank is overwritten, which is faster than a branch.
            clues[count] = groups.map(|group| group as u8);
            count += usize::from(value != 0);
        }
    }
    if count == size * size && board.is_valid() {
        let of_rows = lines(size, HEIGHT, |row, column| values[row * size + column]);
        return of_rows.wrapping_add(lines(size, WIDTH, |column, row| values[row * size + column]));
    }
    let clues = &clues[..count];
    let by_count = colours::<HEIGHT, WIDTH>(clues, |_| 1);
    // A second such round would tell apart only a further puzzle in 250.
    let weight = |clue: ClueGroups| mix(sum(&clue.map(|group| by_count[usize::from(group)])));
    sum(&colours::<HEIGHT, WIDTH>(clues, weight))
}

/// A hash of the weights in each group, and for a line, of those in its band or stack too.
fn colours<const HEIGHT: usize, const WIDTH: usize>(
    clues: &[ClueGroups],
    weight: impl Fn(ClueGroups) -> u32,
) -> [u32; GROUPS] {
    let mut totals = [0_u32; GROUPS];
    for &clue in clues {
        let weight = weight(clue);
        for group in clue.map(usize::from) {
            totals[group] = totals[group].wrapping_add(weight);
        }
    }
    for (start, lines) in [(ROWS, HEIGHT), (COLUMNS, WIDTH)] {
        for chute in totals[start..][..HEIGHT * WIDTH].chunks_exact_mut(lines) {
            let whole = mix(sum(chute));
            chute.iter_mut().for_each(|line| *line ^= whole);
        }
    }
    // Rows and columns are one kind, since transposing swaps them.
    let kind = |group| u32::from(group >= BOXES) + u32::from(group >= VALUES);
    std::array::from_fn(|group| mix(totals[group] ^ kind(group) << 16))
}

/// A hash of the rows, or the columns, of a solved board, where so many make a `chute`.
fn lines(size: usize, chute: usize, value: impl Fn(usize, usize) -> u8) -> u32 {
    let mut colours = [0_u32; 9];
    for (first, second) in (0..size).flat_map(|first| (0..first).map(move |second| (first, second)))
    {
        // No value is above 9, and a remainder by 16 spares the checks of bounds.
        let mut facing = [0; 16];
        (0..size).for_each(|at| facing[usize::from(value(first, at) % 16)] = value(second, at));
        let next = |value: u8| facing[usize::from(value % 16)];
        // No disguise changes how many values come back in two steps, or in three.
        let returns = |value| {
            let twice = next(next(value));
            u32::from(twice == value) + (u32::from(next(twice) == value) << 8)
        };
        let cycles: u32 = (1..=size as u8).map(returns).sum();
        let weight = mix(cycles | u32::from(first / chute == second / chute) << 16);
        for line in [first, second] {
            colours[line] = colours[line].wrapping_add(weight);
        }
    }
    let chutes = colours.map(mix);
    mix(chutes[..size].chunks(chute).fold(0, |all, lines| all.wrapping_add(mix(sum(lines)))))
}

/// No order of `numbers` changes it.
fn sum(numbers: &[u32]) -> u32 {
    numbers.iter().fold(0, |sum, &number| sum.wrapping_add(number))
}

/// A folded multiplication, by two constants whose bits look random.
fn mix(number: u32) -> u32 {
    let product = u64::from(number ^ 0x9e37_79b9) * 0x85eb_ca6b;
    (product >> 32) as u32 ^ product as u32
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use fastrand::Rng;
    use sudoku_check::{Solver, Variant};
    use sudoku_check_testing::{disguised, solved, thinned, varied};

    use super::*;

    #[test]
    fn disguises_share_it() {
        let rng = &mut Rng::with_seed(1);
        for (height, width) in [(2, 2), (2, 3), (3, 2), (3, 3)] {
            for _ in 0..5000 {
                let board = varied(&Rules::with_boxes(height, width).unwrap(), rng);
                assert_eq!(invariant(&board), invariant(&disguised(&board, rng)), "{board}");
            }
        }
    }

    #[test]
    fn other_puzzles_seldom_do() {
        let rng = &mut Rng::with_seed(2);
        let puzzle = |_| invariant(&thinned(&solved(&Rules::default(), rng), 30, rng));
        assert!((0..10_000).map(puzzle).collect::<HashSet<_>>().len() > 9990);
    }

    #[test]
    fn solved_boards_share_it_just_with_their_disguises() {
        let rng = &mut Rng::with_seed(3);
        let (mut invariants, mut forms) = (HashSet::new(), HashSet::new());
        for _ in 0..2000 {
            let puzzle = thinned(&solved(&Rules::default(), rng), 15, rng);
            let board = Solver::new().solve(&puzzle).witnesses()[0].clone();
            assert_eq!(invariant(&board), invariant(&disguised(&board, rng)), "{board}");
            invariants.insert(invariant(&board));
            forms.insert(board.canonical().unwrap());
        }
        assert_eq!((invariants.len(), forms.len()), (2000, 2000));
    }

    #[test]
    fn a_board_has_one_if_it_has_a_canonical_form() {
        let boxed = (0..25).map(|nth| Rules::with_boxes(nth / 5, nth % 5));
        let others = [Rules::without_boxes(9), Rules::default().with_variant(Variant::Diagonal)];
        for rules in boxed.chain(others).flatten() {
            let board = Board::new(rules.clone(), &vec![0; rules.size().pow(2)]).unwrap();
            assert_eq!(invariant(&board).is_some(), board.canonical().is_ok(), "{rules:?}");
        }
    }
}
