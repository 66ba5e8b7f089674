//! The command on JSON, grids, large boards, replies and many small files.

use std::fs;
use std::process::{Command, Stdio};

use fastrand::Rng;
use sudoku_check::{Board, Rules};

use crate::boards::{puzzle_sets, solved, thinned};
use crate::command::{Scratch, memory, report, run, verify};
use crate::timing::race;

/// About the size of each file. Memory is measured at ten times this.
const FILE_BYTES: usize = 100 << 20;
/// About the size of what a file repeats: more than a core's cache.
const BODY_BYTES: usize = 4 << 20;
const REPLY_BYTES: usize = 12_000;
const SMALL_FILES: usize = 2000;

const THOUGHTS: [&str; 5] = [
    "Row 3 lacks 2, 5 and 7, so r3c4 must be 5, since column 4 has the others. ",
    "Let me look at box 5 next. ",
    "Wait, that clashes with row 6; the candidates were {1, 4, 9}. ",
    "So the cell at (4, 7) can only take 8.\\n",
    "That leaves two places for the 6.\\n\\n",
];

struct Layout {
    name: &'static str,
    grades: bool,
    side: usize,
    /// What stands around the records.
    ends: [&'static str; 2],
    /// Writes a puzzle and its solution.
    record: fn(&Board, &Board, &mut Rng) -> String,
}

const fn checked(name: &'static str, record: fn(&Board, &Board, &mut Rng) -> String) -> Layout {
    Layout { name, grades: false, side: 9, ends: ["", ""], record }
}

const LAYOUTS: [Layout; 11] = [
    checked("JSON Lines of strings", |puzzle, solution, rng| {
        let id = rng.u32(..) >> rng.u8(..32);
        format!("{{\"id\": {id}, \"puzzle\": \"{puzzle}\", \"solution\": \"{solution}\"}}\n")
    }),
    checked("JSON Lines of nested lists", |puzzle, solution, _| {
        format!("{{\"puzzle\": {}, \"solution\": {}}}\n", nested(puzzle), nested(solution))
    }),
    checked("JSON Lines of nested lists with nulls", |puzzle, _, _| {
        format!("{{\"puzzle\": {}}}\n", nested(puzzle).replace('0', "null"))
    }),
    Layout {
        ends: ["[", "]"],
        ..checked("a JSON list of nested lists", |puzzle, _, _| nested(puzzle) + ",")
    },
    checked("spaced grids", |puzzle, _, _| grid(puzzle, " ", "\n") + "\n\n"),
    checked("sheets with empty fields", |puzzle, _, _| {
        grid(puzzle, ",", "\n").replace('.', "") + "\n\n"
    }),
    Layout {
        ends: ["<opensudoku>", "</opensudoku>"],
        ..checked("OpenSudoku XML", |puzzle, _, _| format!("<game data=\"{puzzle}\"/>\n"))
    },
    Layout { side: 16, ..checked("16×16, one a line", |puzzle, _, _| format!("{puzzle}\n")) },
    Layout {
        side: 16,
        ..checked("16×16 grids of numbers", |puzzle, _, _| {
            nested(puzzle).replace("], ", "\n").replace([',', '[', ']'], "") + "\n\n"
        })
    },
    Layout {
        grades: true,
        ..checked("replies with a block", |puzzle, solution, rng| {
            let answer = grid(solution, " ", "\\n");
            reply(puzzle, &format!("{}<answer>\\n{answer}\\n</answer>", prose(REPLY_BYTES, rng)))
        })
    },
    Layout {
        grades: true,
        ..checked("replies with three drafts", |puzzle, solution, rng| {
            let part = |kept| {
                let board = grid(&thinned(solution, kept, rng), " ", "\\n");
                format!("{}So far:\\n{board}\\n", prose(REPLY_BYTES / 4, rng))
            };
            reply(puzzle, &[50, 70, 90, 100].map(part).concat())
        })
    },
];

fn nested(board: &Board) -> String {
    format!("{:?}", board.values().chunks(board.size()).collect::<Vec<_>>())
}

fn grid(board: &Board, gap: &str, line_end: &str) -> String {
    let cells: Vec<_> = board.to_string().chars().map(String::from).collect();
    cells.chunks(board.size()).map(|row| row.join(gap)).collect::<Vec<_>>().join(line_end)
}

fn prose(len: usize, rng: &mut Rng) -> String {
    let mut text = String::new();
    while text.len() < len {
        text += THOUGHTS[rng.usize(..THOUGHTS.len())];
    }
    text
}

fn reply(puzzle: &Board, text: &str) -> String {
    format!("{{\"puzzle\": \"{puzzle}\", \"response\": \"{text}\"}}\n")
}

pub fn run_all(binary: &str) {
    let rng = &mut Rng::with_seed(8);
    for Layout { name, grades, side, ends: [head, tail], record } in LAYOUTS {
        let (rules, mut body, mut records) = (Rules::classic(side).unwrap(), String::new(), 0);
        while body.len() < BODY_BYTES {
            let solution = solved(&rules, rng);
            body += &record(&thinned(&solution, 37, rng), &solution, rng);
            records += 1;
        }
        let file = |times| {
            let file = Scratch::new("layout", head.as_bytes(), body.as_bytes(), times);
            file.append(tail);
            file
        };
        let (command, count) =
            if grades { (&[binary, "grade"][..], "correct") } else { (&[binary][..], "passed") };
        let times = FILE_BYTES / BODY_BYTES;
        let small = file(times);
        verify(command, &small, &format!("\"{count}\":{},", records * times));
        let seconds = race(0, [&|| run(command, &small, 0), &|| run(&["wc", "-l"], &small, 0)]);
        report(&format!("{} of {name}", records * times), "wc -l", seconds);
        drop(small);
        println!(
            "  memory at ten times that: {:.0} MB",
            memory(command, &file(10 * times).0, false)
        );
    }
    small_files(binary, rng);
}

/// So many puzzles are proved unique in each layout.
const PROVED: usize = 100_000;

/// A search of the same puzzles in each layout, against plain lines, on one thread.
pub fn unique(binary: &str, files: &[String]) {
    type Writer = fn(usize, &Board) -> String;
    let layouts: [(&str, Writer); 6] = [
        ("CSV", |nth, puzzle| format!("{nth},{puzzle}\n")),
        ("JSON Lines", |nth, puzzle| format!("{{\"id\": {nth}, \"puzzle\": \"{puzzle}\"}}\n")),
        ("grids", |_, puzzle| grid(puzzle, " ", "\n") + "\n\n"),
        ("grids with titles", |nth, puzzle| format!("Grid {nth}\n{}\n", grid(puzzle, "", "\n"))),
        ("nested lists", |_, puzzle| format!("{{\"puzzle\": {}}}\n", nested(puzzle))),
        ("sheets", |_, puzzle| grid(puzzle, ",", "\n").replace('.', "") + "\n\n"),
    ];
    let sets = puzzle_sets(files, &mut Rng::with_seed(4));
    let all = Vec::from_iter(sets.iter().flat_map(|(_, puzzles)| puzzles.iter().cloned()));
    // An audit would take a repeated puzzle for a finding.
    for (job, puzzles, count) in
        [("--require=unique", &sets[0].1, PROVED), ("audit", &all, all.len())]
    {
        let file = |name, write: Writer| {
            let puzzles = puzzles.iter().cycle().take(count).enumerate();
            let text: String = puzzles.map(|(nth, puzzle)| write(nth, puzzle)).collect();
            Scratch::new(name, b"", text.as_bytes(), 1)
        };
        let lines = file("lines", |_, puzzle| format!("{puzzle}\n"));
        let command = [binary, job, "--threads", "1"];
        for (name, write) in layouts {
            let other = file("layout", write);
            verify(&command, &other, &format!("\"boards\":{count},"));
            report(
                &format!("{job}, {name}"),
                "lines",
                race(0, [&|| run(&command, &other, 0), &|| run(&command, &lines, 0)]),
            );
        }
    }
}

fn small_files(binary: &str, rng: &mut Rng) {
    let folder = std::env::temp_dir().join("sudoku-check-bench-files");
    fs::create_dir_all(&folder).unwrap();
    let write = |nth: usize| {
        let (path, puzzle) =
            (folder.join(format!("{nth}.txt")), thinned(&solved(&Rules::default(), rng), 37, rng));
        fs::write(&path, grid(&puzzle, " ", "\n") + "\n").unwrap();
        path
    };
    let paths: Vec<_> = (0..SMALL_FILES).map(write).collect();
    let run = |program: &str, option: &str| {
        let status = Command::new(program).arg(option).args(&paths).stdout(Stdio::null()).status();
        usize::from(!status.unwrap().success())
    };
    let seconds = race(0, [&|| run(binary, "--json"), &|| run("wc", "-l")]);
    report(&format!("{SMALL_FILES} files of one grid"), "wc -l", seconds);
    fs::remove_dir_all(folder).unwrap();
}
