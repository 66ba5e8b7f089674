//! The command on tables, arrays and compressed files. It needs `gzip` and `zstd`.

use std::process::Command;

use fastrand::Rng;
use sudoku_check::{Board, Rules};

use crate::boards::{solved, thinned};
use crate::command::{DIFFERENT, Scratch, memory, report, run, verify};
use crate::timing::race;

fn npy_header(boards: usize) -> Vec<u8> {
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({boards}, 81), }}");
    [b"\x93NUMPY\x01\0\x76\0", format!("{header:117}\n").as_bytes()].concat()
}

fn compressed(program: &str, text: &str) -> Vec<u8> {
    let plain = Scratch::new("plain", b"", text.as_bytes(), 1);
    Command::new(program).arg("-c").arg(&plain.0).output().unwrap().stdout
}

pub fn run_all(binary: &str) {
    let rng = &mut Rng::with_seed(3);
    let pair = |_| {
        let solution = solved(&Rules::default(), rng);
        (thinned(&solution, 37, rng), solution, rng.u64(..) >> rng.u8(..64))
    };
    let pairs: Vec<_> = (0..DIFFERENT).map(pair).collect();
    let each = |write: fn(&Board, &Board, u64) -> String| -> String {
        pairs.iter().map(|(puzzle, solution, noise)| write(puzzle, solution, *noise)).collect()
    };
    let lines = each(|puzzle, _, _| format!("{puzzle}\n"));
    let csv = each(|puzzle, solution, _| format!("{puzzle},{solution}\n"));
    let varying = each(|puzzle, solution, id| format!("{id},{puzzle},{solution},{}\n", id % 1000));
    let fields = each(|puzzle, _, id| format!("{:012x} {puzzle}  {}.1\n", id % (1 << 48), id % 12));
    let values: Vec<u8> = pairs.iter().flat_map(|pair| pair.0.values()).copied().collect();

    let compare = |name, file: &Scratch, baseline: &[&str], other: &Scratch| {
        verify(&[binary], file, r#""passed":2000000,"#);
        let times = race(0, [&|| run(&[binary], file, 0), &|| run(baseline, other, 0)]);
        report(name, &baseline.join(" "), times);
    };
    for (name, head, body) in [
        ("CSV of pairs", "puzzle,solution\n", &csv),
        ("CSV of varying rows", "id,puzzle,solution,rating\n", &varying),
        ("lines with fields", "", &fields),
    ] {
        let file = Scratch::new("table", head.as_bytes(), body.as_bytes(), 20);
        compare(name, &file, &["wc", "-l"], &file);
    }
    let array = Scratch::new("npy", &npy_header(20 * DIFFERENT), &values, 20);
    compare(
        ".npy, against lines",
        &array,
        &[binary],
        &Scratch::new("lines", b"", lines.as_bytes(), 20),
    );
    let gzip = compressed("gzip", &lines);
    let file = Scratch::new("gzip", b"", &gzip, 20);
    compare("gzip", &file, &["gzip", "-dc"], &file);

    let json = each(|puzzle, _, _| format!("{{\"puzzle\": \"{puzzle}\"}}\n"));
    let grids = each(|puzzle, _, _| {
        puzzle
            .to_string()
            .as_bytes()
            .chunks(9)
            .map(|row| format!("{}\n", row.escape_ascii()))
            .collect()
    });
    let xml = each(|puzzle, _, _| format!("<game data=\"{puzzle}\"/>\n"));
    let list = json.replace('\n', ",");
    let streams = [
        ("CSV", &b"puzzle,solution\n"[..], csv.as_bytes(), 200, ""),
        (".npy", &npy_header(200 * DIFFERENT), &values, 200, ""),
        ("gzip", b"", &gzip, 200, ""),
        ("zstd", b"", &compressed("zstd", &lines), 200, ""),
        ("JSON Lines", b"", json.as_bytes(), 20, ""),
        ("a JSON list", b"[", list.as_bytes(), 20, "]"),
        ("text grids", b"", grids.as_bytes(), 5, ""),
        ("XML", b"<opensudoku>", xml.as_bytes(), 20, "</opensudoku>"),
    ];
    for (name, head, body, times, tail) in streams {
        let file = Scratch::new("stream", head, body, times);
        file.append(tail);
        println!(
            "memory, {} boards in {name}: {:.0} MB",
            times * DIFFERENT,
            memory(&[binary], &file.0, false)
        );
    }
}
