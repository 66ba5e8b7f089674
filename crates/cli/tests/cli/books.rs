//! Solutions that stand apart from their puzzles.

use fastrand::Rng;
use serde_json::json;
use sudoku_check::{Board, Cell, Rules};
use sudoku_check_testing::{pdf, solved, thinned};

use crate::{Folder, Run};

type Captioned = Vec<(String, Board)>;

/// So many puzzles, and their solutions.
pub fn book(count: usize, rng: &mut Rng) -> [Captioned; 2] {
    let solutions: Vec<_> = (0..count).map(|_| solved(&Rules::default(), rng)).collect();
    let puzzles: Vec<_> = solutions.iter().map(|board| thinned(board, 45, rng)).collect();
    [("Puzzle", puzzles), ("Solution", solutions)].map(|(word, boards)| {
        (1..).zip(boards).map(|(nth, board)| (format!("{word} {nth}"), board)).collect()
    })
}

fn lines(boards: &[(String, Board)]) -> String {
    boards.iter().map(|(_, board)| format!("{board}\n")).collect()
}

fn grids(boards: &[(String, Board)]) -> String {
    let rows = |board: &Board| {
        Vec::from_iter((0..9).map(|row| board.to_string()[row * 9..][..9].to_owned()))
    };
    boards
        .iter()
        .map(|(caption, board)| format!("{caption}\n{}\n\n", rows(board).join("\n")))
        .collect()
}

fn exchange(key: &mut Captioned, one: usize, other: usize) {
    (key[one].1, key[other].1) = (key[other].1.clone(), key[one].1.clone());
}

fn run(arguments: &str, text: &str) -> Run {
    Folder::with(&[("book.txt", text)]).run(&format!("{arguments} book.txt"), "")
}

/// Runs the command on a book in the layout at `nth`.
fn in_layout(nth: usize, puzzles: &Captioned, key: &Captioned) -> Run {
    let (folder, both) = (Folder::with(&[]), [&puzzles[..], key].concat());
    let in_turn = puzzles.iter().flat_map(|puzzle| {
        let own = key.iter().find(|solution| solution.0[8..] == puzzle.0[6..]);
        [puzzle].into_iter().chain(own).cloned()
    });
    let table = both.iter().map(|(caption, board)| format!("{caption},{board}\n"));
    folder.write("puzzles.txt", lines(puzzles));
    folder.write("answers.txt", lines(key));
    let (arguments, file): (_, Vec<u8>) = match nth {
        0 => ("book", lines(&both).into()),
        1 => ("book", format!("{}\n# Answers\n{}", lines(puzzles), lines(key)).into()),
        2 => ("book", grids(&both).into()),
        3 => ("book", grids(&[&key[..], puzzles].concat()).into()),
        4 => ("book", lines(&Vec::from_iter(in_turn)).into()),
        5 => ("book", grids(&Vec::from_iter(in_turn)).into()),
        6 => ("book", format!("title,puzzle\n{}", String::from_iter(table)).into()),
        7 => ("answers.txt puzzles.txt", Vec::new()),
        8 => ("puzzles.txt --solutions book", grids(key).into()),
        9 if cfg!(feature = "pdf") => ("book", pdf::book(&both, 4)),
        _ => return folder.run("--json", &lines(&both)),
    };
    folder.write("book", file);
    folder.run(&format!("--json {arguments}"), "")
}

#[test]
fn a_right_key_passes_and_no_faulty_one_does() {
    let rng = &mut Rng::with_seed(1);
    for layout in (0..11).cycle().take(66) {
        let count = rng.usize(5..12);
        let [puzzles, key] = book(count, rng);
        let right = in_layout(layout, &puzzles, &key);
        assert_eq!(
            (right.status, &right.summary()["paired"]),
            (0, &json!(count)),
            "{layout}: {}",
            right.err
        );
        let (nth, cell) = (rng.usize(..count), Cell::new(rng.usize(..9), rng.usize(..9)));
        let mut faulty = [(); 4].map(|()| key.clone());
        exchange(&mut faulty[0], nth, (nth + rng.usize(1..count)) % count);
        faulty[1].remove(nth);
        faulty[2][nth].1.set(cell, key[nth].1.get(cell).unwrap() % 9 + 1).unwrap();
        faulty[3][nth].1.set(cell, 0).unwrap();
        for (fault, key) in faulty.iter().enumerate() {
            let status = in_layout(layout, &puzzles, key).status;
            assert_eq!(
                status,
                if fault == 1 { 2 } else { 1 },
                "fault {fault} at {nth} of {count} in layout {layout}"
            );
        }
    }
}

#[test]
fn a_wrong_solution_is_told_in_the_words_of_its_book() {
    let [puzzles, mut key] = book(6, &mut Rng::with_seed(2));
    exchange(&mut key, 1, 4);
    let text = grids(&[puzzles, key].concat());
    let told = "book.txt:79:1: error: Solution 2: this is the solution of Puzzle 5 (line 46), and not of Puzzle 2 (line 13)";
    run("", &text).assert_failed(told);
    let first = run("--json", &text).lines().remove(0);
    let partner = |index: u64| json!({"source": "book.txt", "index": index});
    assert_eq!([&first["solves"], &first["fits"]], [&partner(2), &partner(5)]);
    assert_eq!(first["violations"][0]["kind"], "clue_changed");
    assert_eq!(run("audit --json", &text).summary()["wrong_solutions"], 2);
    assert_eq!(run("--solutions none", &text).status, 0);
}

#[test]
fn numbers_pair_a_key_in_any_order_and_may_start_again() {
    let rng = &mut Rng::with_seed(3);
    let ([easy, mut easy_key], [hard, hard_key]) = (book(4, rng), book(3, rng));
    easy_key.reverse();
    let result = run("--json", &grids(&[&easy[..], &hard, &easy_key, &hard_key].concat()));
    assert_eq!((result.status, &result.summary()["paired"]), (0, &json!(7)));
    run("", &grids(&[&easy[..], &easy_key[1..]].concat()))
        .assert_refused("Puzzle 4 (line 35) has no solution");
}

#[test]
fn boards_that_are_no_book_are_not_paired() {
    let rng = &mut Rng::with_seed(4);
    let ([puzzles, key], [_, unrelated]) = (book(6, rng), book(6, rng));
    for text in [
        lines(&[&puzzles[..], &unrelated].concat()),
        lines(&[&puzzles[..], &key[..1]].concat()),
        grids(&key),
        grids(&puzzles).replace("Puzzle 2", "Solution on page 9"),
    ] {
        let result = run("--json", &text);
        assert_eq!((result.status, &result.summary()["paired"]), (0, &json!(0)), "{text}");
    }
}

#[test]
fn a_game_must_keep_its_clues_and_may_have_blanks() {
    let sdk = |state: &str| {
        run("", &format!("[Puzzle]\n1...\n..1.\n.1..\n...1\n[State]\n{state}\n..1.\n.1..\n...1\n"))
    };
    assert_eq!(sdk("12..").status, 0);
    sdk("2...").assert_failed("as a game of");
}

#[test]
fn a_long_book_is_paired_from_a_file_or_a_pipe_up_to_the_cap() {
    let [puzzles, key] = book(5000, &mut Rng::with_seed(5));
    let mut wrong = key.clone();
    exchange(&mut wrong, 0, 4999);
    let text = lines(&puzzles).repeat(4) + &lines(&key).repeat(3) + &lines(&wrong);
    for result in [run("--json", &text), Folder::with(&[]).run("--json --threads 1", &text)] {
        assert_eq!(result.column("index"), json!([35001, 40000]));
        assert_eq!(
            (&result.summary()["boards"], &result.summary()["paired"]),
            (&json!(40000), &json!(20000))
        );
    }
    let in_turn: Vec<_> = puzzles.iter().zip(&wrong).flat_map(<[_; 2]>::from).cloned().collect();
    assert_eq!(run("--json", &lines(&in_turn)).column("index"), json!([2, 10000]));
    let too_long = lines(&puzzles).repeat(21) + "Solutions\n" + &lines(&key);
    run("", &too_long).assert_refused("than the cap of 100000");
    let unrelated = in_turn.iter().step_by(2).zip(key.iter().rev()).flat_map(<[_; 2]>::from);
    let result = run("--json", &lines(&Vec::from_iter(unrelated.cloned())).repeat(3));
    assert_eq!((result.status, &result.summary()["passed"]), (0, &json!(30000)));
}

#[test]
fn a_title_is_found_on_the_fast_paths_too_and_is_escaped() {
    let [mut puzzles, _] = book(3000, &mut Rng::with_seed(6));
    for nth in [0, 1500, 1501, 2999] {
        puzzles[nth].1 = crate::sparse(&[(0, '1'), (1, '1')]).parse().unwrap();
    }
    let titled: String =
        puzzles.iter().map(|(title, board)| format!("{title}\n{board}\n")).collect();
    let named: String = puzzles
        .iter()
        .map(|(title, board)| format!("{}\n", json!({"name": title, "puzzle": board.to_string()})))
        .collect();
    for text in [grids(&puzzles), titled, named] {
        assert_eq!(
            run("--json", &text).column("title"),
            json!(["Puzzle 1", "Puzzle 1501", "Puzzle 1502", "Puzzle 3000"])
        );
    }
    run("", &format!("title,puzzle\nA\x1b[2J,{}\n", crate::CLASH))
        .assert_failed("error: A\\u{1b}[2J: 1 appears");
}
