//! NumPy's `.npy` and `.npz`.

use sudoku_check_formats::{Scan, Screen};

use crate::*;

fn npy(dtype: &str, fortran: bool, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), &Vec::from_iter(data)]
        .concat()
}

/// 3000 boards, puzzle and solution in turn, in several types and orders.
fn long_arrays() -> [Vec<u8>; 3] {
    const COUNT: usize = 3000;
    let boards = [PUZZLE, SOLUTION].map(|board| Vec::from_iter(values(board)));
    let at = |board: usize, row: usize, column: usize| boards[board % 2][row * 9 + column];
    let in_c_order = || (0..COUNT * 81).map(|nth| at(nth / 81, nth / 9 % 9, nth % 9));
    let in_fortran_order =
        (0..COUNT * 81).map(|nth| at(nth % COUNT, nth / COUNT % 9, nth / COUNT / 9));
    [
        npy("|u1", false, "(3000, 81)", in_c_order()),
        npy(">i2", false, "(3000, 9, 9)", in_c_order().flat_map(|value| [0, value])),
        npy("<u2", true, "(3000, 9, 9)", in_fortran_order.flat_map(|value| [value, 0])),
    ]
}

/// The puzzle in doubles, with `first` in its first cell, which is a blank.
fn starting_with(first: f64) -> Vec<u8> {
    let cells = [first].into_iter().chain(values(PUZZLE).skip(1).map(f64::from));
    npy("<f8", false, "(9, 9)", cells.flat_map(f64::to_le_bytes))
}

/// The numbers of the records that fail, with the kernel's screen or without.
fn failures(bytes: &[u8], screen: Option<Screen>) -> Vec<u64> {
    let is_valid = |board: &Board| board.violations().next().is_none();
    let passes = |record: &Record| {
        record.puzzle().is_ok_and(|puzzle| {
            is_valid(puzzle)
                && record.solution().is_none_or(|solution| {
                    let mut cells = puzzle.values().iter().zip(solution.values());
                    is_valid(solution)
                        && cells.all(|(&clue, &value)| value > 0 && [0, value].contains(&clue))
                })
        })
    };
    let (mut scan, mut failed) = (Scan::default(), Vec::new());
    scan.screen = screen;
    let judge =
        |records: &[Record]| records.iter().map(|record| (!passes(record)).then_some(())).collect();
    let scanned = Reader::new(bytes, Options::default()).scan(scan, judge, |step| {
        failed.extend(step.kept.iter().map(|(record, ())| record.index()));
        ControlFlow::Continue(())
    });
    scanned.unwrap();
    failed
}

/// 500 copies of `board` in floats, some with a cell changed.
fn damaged_floats(board: &str, seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let strays = [f32::NAN, f32::INFINITY, -0.0, 0.5, 1.5, -1.0, 3.0, 10.0, 128.0, 256.0, 257.0];
    let cells = values(board).cycle().take(500 * 81).map(|value| {
        if random.u8(..200) == 0 { strays[random.usize(..strays.len())] } else { value.into() }
    });
    npy("<f4", false, "(500, 81)", cells.flat_map(f32::to_le_bytes))
}

#[test]
fn integers_read_in_any_order_from_streams_and_files() {
    for bytes in long_arrays() {
        assert!(
            read(&bytes) == [PUZZLE, SOLUTION].repeat(1500) && read_file(&bytes) == read(&bytes)
        );
    }
}

#[test]
fn data_must_end_where_the_array_does() {
    for bytes in long_arrays() {
        let (short, long) = (&bytes[..bytes.len() - 1], &[&bytes[..], b"\0"].concat()[..]);
        for (bytes, cause) in [(short, "truncated"), (long, "more data follows")] {
            assert!(read(bytes).pop().unwrap().contains(cause));
            assert!(read_file(bytes).pop().unwrap().contains(cause));
        }
    }
}

#[test]
fn a_large_integer_is_not_cut_to_a_byte() {
    assert_like(read(npy("<i2", false, "(4, 4)", [0, 1].repeat(16))), &["[0, 0]: 256 at r1c1"]);
}

#[test]
fn floats_read_in_every_width_and_byte_order() {
    let halves: [u16; 10] =
        [0, 0x3c00, 0x4000, 0x4200, 0x4400, 0x4500, 0x4600, 0x4700, 0x4800, 0x4880];
    let cells = || values(PUZZLE);
    for bytes in [
        npy(
            "<f2",
            false,
            "(81,)",
            cells().flat_map(|value| halves[usize::from(value)].to_le_bytes()),
        ),
        npy(">f4", false, "(9, 9)", cells().map(f32::from).flat_map(f32::to_be_bytes)),
        npy("<f8", false, "(1, 81)", cells().map(f64::from).flat_map(f64::to_le_bytes)),
    ] {
        assert_eq!(read(bytes), [PUZZLE]);
    }
}

#[test]
fn nan_is_a_blank() {
    assert_eq!(read(starting_with(f64::NAN)), [PUZZLE]);
}

#[test]
fn a_float_is_never_rounded() {
    for number in [0.5, 1.000_000_1, 1e-300, 4_294_967_297.0, f64::INFINITY] {
        assert_like(read(starting_with(number)), &["neither a value"]);
    }
}

#[test]
fn the_kernel_passes_just_the_floats_that_the_plain_path_does() {
    let bytes = damaged_floats(PUZZLE, 1);
    let failed = failures(&bytes, None);
    assert!((50..450).contains(&failed.len()));
    assert_eq!(failures(&bytes, Some(Screen::Valid)), failed);
}

#[test]
fn a_shape_with_two_readings_needs_a_size() {
    assert_like(read(npy("|u1", false, "(16, 16)", [0; 256])), &["<size=16> <size=4>"]);
}

#[test]
fn other_types_and_shapes_are_named() {
    assert_like(read(npy("|O", false, "(9, 9)", [])), &["pickled objects"]);
    assert_like(read(npy("|u1", false, "(1, 80)", [0; 80])), &["found [1, 80]"]);
}

#[cfg(feature = "npz")]
mod npz {
    use super::*;

    fn boards(board: &str, count: usize) -> Vec<u8> {
        npy("|u1", false, &format!("({count}, 9, 9)"), values(board).cycle().take(81 * count))
    }

    fn text(text: &str) -> Vec<u8> {
        npy(
            &format!("<U{}", text.len()),
            false,
            "()",
            text.bytes().flat_map(|byte| [byte, 0, 0, 0]),
        )
    }

    /// Reads 100 puzzles beside one more array, and returns what follows them.
    fn beside_puzzles(name: &str, array: Vec<u8>) -> Vec<String> {
        let mut found = read(zip_of(&[("puzzles.npy", boards(PUZZLE, 100)), (name, array)], false));
        assert!(found.drain(..100).all(|board| board == PUZZLE));
        found
    }

    #[test]
    fn puzzles_and_solutions_pair_up_stored_or_deflated() {
        let arrays =
            [("Solutions.npy", boards(SOLUTION, 4000)), ("quizzes.npy", boards(PUZZLE, 4000))];
        for stored in [true, false] {
            assert!(
                read_file(zip_of(&arrays, stored)) == vec![format!("{PUZZLE}/{SOLUTION}"); 4000]
            );
        }
    }

    #[test]
    fn the_only_boards_beside_solutions_are_their_puzzles() {
        let arrays = [("x.npy", boards(PUZZLE, 1)), ("solutions.npy", boards(SOLUTION, 1))];
        assert_eq!(read(zip_of(&arrays, true)), [format!("{PUZZLE}/{SOLUTION}")]);
    }

    #[test]
    fn arrays_of_different_lengths_do_not_pair() {
        let arrays = [("puzzles.npy", boards(PUZZLE, 3)), ("solutions.npy", boards(SOLUTION, 2))];
        assert_like(
            read(zip_of(&arrays, true)),
            &["`puzzles` has 3 of 9×9, and `solutions` has 2"],
        );
    }

    #[test]
    fn a_place_names_its_array() {
        let arrays = [("puzzle.npy", starting_with(0.0)), ("solution.npy", starting_with(0.5))];
        assert_like(read(zip_of(&arrays, true)), &["solution[0, 0]: in the solution"]);
    }

    #[test]
    fn a_cut_array_is_named() {
        let mut cut = boards(SOLUTION, 2000);
        cut.truncate(500);
        let mut found =
            read(zip_of(&[("puzzles.npy", boards(PUZZLE, 2000)), ("solutions.npy", cut)], true));
        assert!(found.pop().unwrap().contains("in `solutions`: the array is truncated"));
    }

    #[test]
    fn every_array_of_boards_is_read() {
        let [_, _, fortran] = long_arrays();
        assert!(beside_puzzles("more.npy", fortran) == [PUZZLE, SOLUTION].repeat(1500));
    }

    #[test]
    fn notes_about_the_boards_are_passed_over() {
        for (name, array) in [
            ("label.npy", npy("|u1", false, "(100,)", 0..100)),
            ("seed.npy", npy("|u1", false, "()", [7])),
            ("scores.npy", npy("|u1", false, "(100, 2)", 0..200)),
            ("mask.npy", npy("|b1", false, "(100, 81)", [1; 8100])),
            ("title.npy", text("A hundred easy puzzles for the train")),
        ] {
            assert_like(beside_puzzles(name, array), &[]);
        }
    }

    #[test]
    fn what_may_be_boards_is_never_passed_over() {
        for array in [
            npy("|u1", false, "(100, 80)", [0; 8000]),
            npy("|u1", false, "(8, 9)", [0; 72]),
            npy("|u1", false, "(80,)", [0; 80]),
            npy("|u1", false, "(162,)", [0; 162]),
            npy("|O", false, "(100,)", []),
            text(PUZZLE),
        ] {
            assert_like(beside_puzzles("more.npy", array), &["error: in `more`"]);
        }
    }

    #[test]
    fn an_array_of_rules_is_refused() {
        assert_like(beside_puzzles("regions.npy", boards(SOLUTION, 100)), &["other rules"]);
    }

    #[test]
    fn naming_the_puzzles_leaves_the_other_arrays_out() {
        let bytes = zip_of(&[("x.npy", boards(PUZZLE, 1)), ("y.npy", starting_with(0.5))], true);
        assert_eq!(read_with(bytes, |options| options.puzzle_column = Some("x".into())), [PUZZLE]);
    }

    #[test]
    fn nothing_may_follow_the_archive() {
        let bytes = zip_of(&[("puzzles.npy", boards(PUZZLE, 1))], true);
        for more in [&bytes[..], PUZZLE.as_bytes()] {
            assert_like(read([&bytes[..], more].concat()), &["more data follows"]);
        }
    }

    #[test]
    fn the_kernel_passes_just_the_pairs_that_the_plain_path_does() {
        let arrays = [
            ("puzzles.npy", damaged_floats(PUZZLE, 1)),
            ("solutions.npy", damaged_floats(SOLUTION, 2)),
        ];
        let bytes = zip_of(&arrays, true);
        let failed = failures(&bytes, None);
        assert!((50..450).contains(&failed.len()));
        assert_eq!(failures(&bytes, Some(Screen::Valid)), failed);
    }
}
