//! Books as they go to the printer.

use std::io::Write;

use fastrand::Rng;
use serde_json::json;
use sudoku_check::{Board, Rules};
use sudoku_check_testing::pdf::{self, GRID, grid, placed, text};
use sudoku_check_testing::{solved, thinned};

use crate::{Folder, Run};

fn run(arguments: &str, file: impl AsRef<[u8]>) -> Run {
    let folder = Folder::with(&[]);
    folder.write("book.pdf", file);
    folder.run(&format!("{arguments} book.pdf"), "")
}

fn puzzle() -> Board {
    crate::puzzle().parse().unwrap()
}

/// Runs the command on a page with one puzzle, and with these drawings under it and over it.
fn with(arguments: &str, under: &str, over: &str) -> Run {
    run(
        arguments,
        pdf::document(&[placed(&format!("q {under} Q {} {over}\n", grid(&puzzle())), 0)]),
    )
}

/// The files in `tests/pdf` have one book, as each writer draws it.
#[test]
fn every_writer_gives_the_same_book() {
    let read = |name: &str| {
        run("--json --all --require unique", std::fs::read(format!("tests/pdf/{name}")).unwrap())
    };
    let expected = read("book.txt");
    for writer in
        ["reportlab", "cairo", "chromium-table", "chromium-gaps", "latex-package", "latex-tabular"]
    {
        let result = read(&format!("{writer}.pdf"));
        assert_eq!(
            (result.status, &result.summary()["paired"]),
            (0, &json!(2)),
            "{writer}: {}",
            result.err
        );
        assert_eq!(
            [result.column("board"), result.column("title")],
            [expected.column("board"), expected.column("title")]
        );
    }
    for solo in ["solo.pdf", "solo-jigsaw.pdf"] {
        let result = read(solo);
        assert_eq!(
            (result.status, &result.summary()["paired"]),
            (0, &json!(2)),
            "{solo}: {}",
            result.err
        );
    }
    read("solo-killer.pdf").assert_refused("page 1, grid 1: no verdict");
    read("scan.pdf").assert_refused("page 1: a picture");
    read("outlines.pdf").assert_refused("drawn as shapes");
    read("encrypted.pdf").assert_refused("encrypted");
}

#[test]
fn thick_lines_give_the_boxes_at_any_size() {
    let rng = &mut Rng::with_seed(1);
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (4, 2), (4, 3), (4, 4), (5, 5)] {
        let solution = solved(&Rules::with_boxes(rows, columns).unwrap(), rng);
        let boards = [("A".into(), thinned(&solution, 50, rng)), ("B".into(), solution)];
        let result = run("--json --all", pdf::book(&boards, 1));
        assert_eq!(
            (result.status, result.column("page")),
            (0, json!([1, 2])),
            "{rows}x{columns}: {}",
            result.err
        );
        assert_eq!(result.column("board"), json!(boards.map(|(_, board)| board.to_string())));
    }
}

#[test]
fn what_a_reader_cannot_see_is_no_clue() {
    let two = text("2", [8.0, GRID - 17.0], 14.0);
    with("", "", &two).assert_failed("2 appears twice");
    let cover = "1 g 2 194 20 20 re f";
    for hidden in [
        format!("1 g {two}"),
        format!("3 Tr {two}"),
        format!("0 0 9 9 re W n {two}"),
        format!("{two} {cover}"),
    ] {
        assert_eq!(
            with("--json --all", "", &hidden).column("board"),
            json!([crate::puzzle()]),
            "{hidden}"
        );
    }
}

#[test]
fn a_drawing_that_may_be_a_rule_leaves_no_verdict() {
    let diagonals = format!("0 0 m {GRID} {GRID} l S 0 {GRID} m {GRID} 0 l S");
    for (under, over, sign) in [
        ("0.8 g 24 24 24 24 re f", "", "`shaded cells`"),
        ("", &*diagonals, "pass --variant diagonal"),
        ("", "[2 2] 0 d 3 3 42 18 re S", "`dashed outlines`"),
        ("0.8 G 6 w 12 12 m 84 12 l S", "", "`drawings`"),
        ("", &text("12", [2.0, GRID - 7.0], 6.0), "`small numbers`"),
        (
            "",
            &[10.0, 58.0, 106.0].map(|x| text("15", [x, GRID + 6.0], 10.0)).concat(),
            "`numbers at the edge`",
        ),
        ("", &text("Anti-knight Sudoku", [0.0, GRID + 8.0], 12.0), "pass --variant anti-knight"),
    ] {
        with("", under, over).assert_refused(sign);
        assert_eq!(with("--ignore-unchecked", under, over).status, 0, "{sign}");
    }
    assert_eq!(with("", "0.9 g 0 0 72 72 re 72 72 72 72 re f", "").status, 0);
}

#[test]
fn no_grid_is_skipped() {
    let (whole, values) = (grid(&puzzle()), grid(&puzzle()).replace(" S", " n"));
    for (page, cause) in [
        (
            format!("1 0 0 1 450 100 cm {whole}"),
            "page 2, grid 1: this grid is cut by the edge of the page",
        ),
        (placed(&format!("-2 -2 220 146 re W n {whole}"), 0), "6 rows of 9 cells"),
        (placed(&format!("{whole} 1 0 0 1 144 -144 cm {whole}"), 0), "overlaps another"),
        (
            placed(&(whole.clone() + &text("7", [32.0, GRID - 17.0], 14.0)), 0),
            "printed over another",
        ),
        (placed(&whole.replace("(2)", "(\\001)"), 0), "does not say which character"),
        (placed(&values, 0), "page 2: digits here may be a board"),
    ] {
        let result = run("", pdf::document(&[placed(&whole, 0), page]));
        assert!(result.status == 2 && result.err.contains(cause), "{cause}: {}", result.out);
    }
}

#[test]
fn damage_and_bombs_are_refused() {
    let book = pdf::book(&[("A".into(), puzzle()), ("B".into(), puzzle())], 1);
    let changed = |from: &str, to: &str| String::from_utf8_lossy(&book).replacen(from, to, 1);
    run("", &book[..book.len() / 2]).assert_refused("truncated");
    run("", changed("5 0 R]", "9 0 R]")).assert_refused("pages are missing");
    run("", changed("/Contents 6", "/Contents 9"))
        .assert_refused("page 2: the PDF is truncated or damaged");
    run("", pdf::document(&vec![String::new(); 10_001])).assert_refused("more pages than the cap");
    run("", pdf::document(&["0 0 m 9 5 l S ".repeat(1_000_001)]))
        .assert_refused("draws more than the cap");

    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..65).for_each(|_| packer.write_all(&vec![b' '; 1 << 20]).unwrap());
    let packed = packer.finish().unwrap();
    let head = format!(
        "%PDF-1.5\n1 0 obj\n<< /Type /ObjStm /Filter /FlateDecode /Length {} >>\nstream\n",
        packed.len()
    );
    run("", [head.as_bytes(), &packed, b"\nendstream\nendobj\n%%EOF"].concat())
        .assert_refused("the cap of 64 MiB");
}
