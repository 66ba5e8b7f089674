//! The command on books with their solutions at the back.

use fastrand::Rng;
use sudoku_check::{Board, Rules};
use sudoku_check_testing::{pdf, solved, thinned};

use crate::command::{Scratch, memory, run, verify};
use crate::timing::race;

fn book(puzzles: usize) -> Vec<(String, Board)> {
    let rng = &mut Rng::with_seed(1);
    let key: Vec<_> = (0..puzzles).map(|_| solved(&Rules::default(), rng)).collect();
    let puzzles = (1..).zip(&key).map(|(nth, it)| (format!("Puzzle {nth}"), thinned(it, 45, rng)));
    puzzles
        .chain((1..).zip(&key).map(|(nth, it)| (format!("Solution {nth}"), it.clone())))
        .collect()
}

pub fn run_all(binary: &str) {
    let lines =
        |puzzles| String::from_iter(book(puzzles).iter().map(|(_, board)| format!("{board}\n")));
    for (name, puzzles, bytes) in [
        ("a PDF of 60 pages", 180, pdf::book(&book(180), 6)),
        ("a PDF of 600 pages", 1800, pdf::book(&book(1800), 6)),
        ("5,000 puzzles in lines", 5000, lines(5000).into()),
        ("50,000 puzzles in lines", 50_000, lines(50_000).into()),
    ] {
        let file = Scratch::new("book", b"", &bytes, 1);
        verify(&[binary], &file, &format!(r#""paired":{puzzles},"#));
        let [seconds] = race(0, [&|| run(&[binary], &file, 0)]);
        println!("{name}: {:.0} ms, {:.0} MB", seconds * 1e3, memory(&[binary], &file.0, false));
    }
}
