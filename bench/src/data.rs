//! Canonical forms, `audit` and `grade`.

use std::collections::HashSet;
use std::hint::black_box;

use fastrand::Rng;
use sudoku::Sudoku;
use sudoku_check::{Board, Cell, Solver};

use crate::boards::{disguised, lines, minimal_puzzle, puzzle_sets, random_solution, thinned};
use crate::command::{self, Scratch, memory, run, verify};
use crate::timing::{race, report};

pub fn canonical(files: &[String]) {
    let rng = &mut Rng::with_seed(5);
    let full = ("full boards".into(), (0..2000).map(|_| random_solution(rng)).collect());
    for (name, boards) in puzzle_sets(files, rng).into_iter().chain([full]) {
        let keys: HashSet<_> = boards.iter().map(|board| board.canonical().unwrap()).collect();
        println!("{name}: {} boards have {} keys", boards.len(), keys.len());
        let boards = &boards[..boards.len().min(2000)];
        assert!(boards.iter().all(|board| board.canonical() == disguised(board, rng).canonical()));
        let theirs: Vec<_> =
            boards.iter().map(|b| Sudoku::from_bytes_slice(b.values()).unwrap()).collect();
        let times = race(
            boards.len(),
            [
                &|| boards.iter().filter_map(|board| black_box(board.canonical()).ok()).count(),
                &|| theirs.iter().filter_map(|board| black_box(board.canonicalized())).count(),
            ],
        );
        report(&name, "crate sudoku", boards.len(), times);
    }
}

/// Unique puzzles, nearly all different: minimal ones with up to four more clues.
fn puzzles(count: usize, rng: &mut Rng) -> Vec<Board> {
    let seeds: Vec<_> = (0..2000).map(|_| minimal_puzzle(rng)).collect();
    let solutions = Solver::new().solve_many(&seeds);
    let puzzle = |nth: usize| {
        let mut puzzle = seeds[nth % seeds.len()].clone();
        for cell in [(); 4].map(|()| Cell::new(rng.usize(..9), rng.usize(..9))) {
            puzzle
                .set(cell, solutions[nth % seeds.len()].witnesses()[0].get(cell).unwrap())
                .unwrap();
        }
        disguised(&puzzle, rng)
    };
    (0..count).map(puzzle).collect()
}

/// Times `audit` beside the search that it includes.
fn audit_beside_search(binary: &str, name: &str, file: &Scratch) {
    let commands = [&[binary, "audit"][..], &[binary, "--require", "unique"]];
    let [audit, search] = commands.map(|command| {
        verify(command, file, r#""malformed":0,"#);
        // It is 1 if there are findings.
        let status = run(command, file, 0) as i32;
        move || run(command, file, status)
    });
    command::report(&format!("audit of {name}"), "--require unique", race(0, [&audit, &search]));
}

/// The puzzles of `files` as one data set, then with every canonical form needed, then full boards.
pub fn audit_of(binary: &str, files: &[String]) {
    let rng = &mut Rng::with_seed(9);
    let boards: Vec<_> = puzzle_sets(files, rng).into_iter().flat_map(|(_, set)| set).collect();
    let twice = boards.iter().chain(&boards).map(|board| disguised(board, rng)).collect();
    let full = boards.iter().map(|_| random_solution(rng)).collect();
    for (name, boards) in [("the files", boards), ("each twice", twice), ("full boards", full)] {
        let file = Scratch::new("audit", b"", lines(&boards).as_bytes(), 1);
        audit_beside_search(binary, name, &file);
    }
}

pub fn audit(binary: &str) {
    let rng = &mut Rng::with_seed(6);
    let boards = puzzles(1_000_000, rng);
    let file = Scratch::new("audit", b"", lines(&boards).as_bytes(), 1);
    verify(
        &[binary, "audit"],
        &file,
        r#""boards":1000000,"malformed":0,"invalid":0,"unsolvable":0,"multiple":0,"#,
    );
    audit_beside_search(binary, "a million", &file);
    println!("bytes a board, at 1 million: {:.0}", memory(&[binary, "audit"], &file.0, false));
    (1..10).for_each(|_| file.append(&lines(&puzzles(1_000_000, rng))));
    println!(
        "bytes a board, at 10 million: {:.0}",
        memory(&[binary, "audit"], &file.0, false) / 10.0
    );
}

pub fn grade(binary: &str) {
    let rng = &mut Rng::with_seed(7);
    for wrong in [0, 50] {
        let row = |nth| {
            let mut answer = random_solution(rng);
            let puzzle = thinned(&answer, 37, rng);
            if nth % 100 < wrong {
                let cell = Cell::new(rng.usize(..9), rng.usize(..9));
                answer.set(cell, answer.get(cell).unwrap() % 9 + 1).unwrap();
            }
            format!("{puzzle},{answer}\n")
        };
        // `answer` is a name that both commands read.
        let file = Scratch::new(
            "grade",
            b"puzzle,answer\n",
            (0..10_000).map(row).collect::<String>().as_bytes(),
            100,
        );
        verify(&[binary, "grade"], &file, &format!(r#""correct":{},"#, 10_000 * (100 - wrong)));
        let status = i32::from(wrong > 0);
        let times = race(
            0,
            [&|| run(&[binary, "grade"], &file, status), &|| run(&[binary], &file, status)],
        );
        command::report(&format!("grade, {wrong}% wrong"), "check", times);
    }
}
