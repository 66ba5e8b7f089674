//! Seeded properties over every text layout.

use std::io::Read;

use fastrand::Rng;
use sudoku_check_testing::{solved, thinned};

use crate::layouts::{LINE_BY_LINE, Layout, NESTED};
use crate::*;

fn boards(size: usize, count: usize, rng: &mut Rng) -> Vec<Board> {
    let rules = Rules::classic(size).unwrap();
    let board = |_| {
        let full = solved(&rules, rng);
        let mut values = thinned(&full, rng.u8(45..90), rng).values().to_vec();
        // In Markdown, an empty first row cannot be told from an empty header.
        if values[..size].iter().all(|&value| value == 0) {
            values[0] = full.values()[0];
        }
        Board::new(rules.clone(), &values).unwrap()
    };
    (0..count).map(board).collect()
}

fn texts(boards: &[Board], write: fn(&Board) -> String) -> Vec<String> {
    boards.iter().map(write).collect()
}

struct OneByteAtATime<'a>(&'a [u8]);

impl Read for OneByteAtATime<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = buffer.len().min(1);
        self.0.read(&mut buffer[..len])
    }
}

#[test]
fn every_layout_reads_back_at_every_size_and_in_every_encoding() {
    let rng = &mut Rng::with_seed(1);
    for layout in LINE_BY_LINE.iter().chain(NESTED) {
        for (size, count) in
            [4, 6, 9, 12, 16, 25].into_iter().flat_map(|size| [(size, 1), (size, 3), (size, 7)])
        {
            let boards = boards(size, count, rng);
            let (text, expected) =
                (layout.file(&texts(&boards, layout.record)), texts(&boards, Board::to_string));
            assert_eq!(read(&text), expected, "{}:\n{text}", layout.name);
            let text = text.replace('\n', ["\r\n", "\r"][count % 7 / 3]);
            let bytes: Vec<u8> = match count {
                1 => format!("\u{feff}{text}").into(),
                _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            };
            let reader = Reader::new(OneByteAtATime(&bytes), Options::default());
            assert_eq!(outline(reader), expected, "{}:\n{text:?}", layout.name);
        }
    }
}

#[test]
fn chunk_boundaries_may_fall_anywhere() {
    let rng = &mut Rng::with_seed(2);
    let boards = boards(9, 3400, rng);
    for layout in LINE_BY_LINE.iter().chain(NESTED) {
        let records = texts(&boards, layout.record);
        let records = &records[..300_000 / records[0].len().max(90)];
        let expected = texts(&boards[..records.len()], Board::to_string);
        // Empty lines in front shift every boundary.
        let text = "\n".repeat(rng.usize(..200)) + &layout.file(records).replace('\n', "\r\n");
        assert!(read(&text) == expected && read_file(&text) == expected, "{}", layout.name);
    }
    let lines = texts(&boards[..1700], Board::to_string);
    for shift in 0..83 {
        assert!(read_file("\n".repeat(shift) + &lines.join("\r\n")) == lines, "{shift}");
    }
}

#[test]
fn a_harmless_line_never_changes_the_result() {
    const LINES: [&str; 10] = [
        "Page 12",
        "17",
        "3. Medium",
        "Copyright 2026, all rights reserved.",
        "Solved in 0.0042 s",
        "v1.2.3",
        "2026-01-02 03:04:05",
        "https://example.org/puzzles/2026/index.html",
        "Difficulty: 3.5",
        "// generated",
    ];
    let (rng, mut changed) = (&mut Rng::with_seed(4), Vec::new());
    let is_list =
        |layout: &&Layout| layout.head.contains(['\t', ',']) || !layout.tail.trim().is_empty();
    let layouts = LINE_BY_LINE.iter().chain(NESTED).filter(|it| !is_list(it));
    for (layout, line) in layouts.flat_map(|layout| LINES.map(|line| (layout, line))) {
        let boards = boards(9, 3, rng);
        let (file, expected) =
            (layout.file(&texts(&boards, layout.record)), texts(&boards, Board::to_string));
        for text in [format!("{line}\n\n{file}"), format!("{file}\n\n{line}\n")] {
            changed.extend((read(&text) != expected).then(|| format!("{}: {line}", layout.name)));
        }
    }
    assert!(changed.is_empty(), "{changed:#?}");
}

#[test]
fn a_harmless_key_or_column_never_changes_the_result() {
    let rng = &mut Rng::with_seed(5);
    let fields = [
        ("version", "^5.0.0 || ^6.0.0 || ^7.0.0"),
        ("seed", "18446744073709551557"),
        ("seconds", "0.00042"),
        ("created", "2026-01-02T03:04:05Z"),
        ("symmetry", "diagonal"),
        ("technique", "skyscraper"),
        ("variant", "normal"),
        ("comment", "This one was a real killer to set."),
        ("clue_cells", "0 4 8 10 16 20 24 30 32 40 48 50 56 60 64 70 72 76 80"),
    ];
    let forms = [
        "id,KEY,NAME\n1,BOARD,VALUE\n2,BOARD,VALUE\n",
        "NAME\tKEY\nVALUE\tBOARD\nVALUE\tBOARD\n",
        "{'KEY': 'BOARD', 'NAME': 'VALUE'}\n{'NAME': 'VALUE', 'KEY': 'BOARD'}\n",
        "{'NAME': 'VALUE', 'items': [{'KEY': 'BOARD'}, {'KEY': 'BOARD'}]}",
        "- KEY: 'BOARD'\n  NAME: 'VALUE'\n- KEY: 'BOARD'\n",
        #[cfg(feature = "xml")]
        "<set><game KEY='BOARD' NAME='VALUE'/><game KEY='BOARD'/></set>",
    ];
    for (form, (name, value)) in forms.into_iter().flat_map(|form| fields.map(|it| (form, it))) {
        for key in ["puzzle", "cells"] {
            let board = boards(9, 1, rng)[0].to_string();
            let text = form.replace("KEY", key).replace("NAME", name).replace("VALUE", value);
            let text = text.replace("BOARD", &board).replace('\'', "\"");
            assert_eq!(read(&text), [&*board; 2], "{text}");
        }
    }
}

#[test]
fn a_board_that_lost_a_part_never_passes() {
    let (rng, mut passed) = (&mut Rng::with_seed(6), Vec::new());
    for layout in LINE_BY_LINE.iter().chain(NESTED) {
        for _ in 0..30 {
            let boards = boards(9, 4, rng);
            let (mut records, nth) = (texts(&boards, layout.record), rng.usize(..4));
            let whole: Vec<char> = records[nth].chars().collect();
            let from = rng.usize(whole.len() / 3..whole.len() * 3 / 4);
            let lost = from..rng.usize(from + 1..=whole.len()).min(from + whole.len() / 2);
            records[nth] = whole[..lost.start].iter().chain(&whole[lost.end..]).collect();
            let text = layout.file(&records);
            // Where spaces are blanks, a lost clue may leave a proper board.
            let found = read(&text);
            if found.len() != 4 && failures(&text).is_empty() {
                passed.push(format!("{}:\n{}", layout.name, records[nth]));
            }
        }
    }
    assert!(passed.is_empty(), "{}", passed.join("\n"));
}

#[test]
fn a_saved_board_comes_back_at_every_size() {
    let rng = &mut Rng::with_seed(7);
    for size in [4, 6, 9, 12, 16, 25, 36] {
        let full = solved(&Rules::classic(size).unwrap(), rng);
        for least in [1, 10, size as u8] {
            let kept =
                |(nth, &value): (usize, &u8)| value * u8::from(value >= least && nth % 3 > 0);
            let values = Vec::from_iter(full.values().iter().enumerate().map(kept));
            let board = Board::new(full.rules().clone(), &values).unwrap();
            let saved = serde_json::to_string(&board).unwrap();
            assert_eq!(read(&saved), [board.to_string()], "{saved}");
        }
    }
}

#[test]
fn damage_to_one_record_spares_the_others_and_a_wrong_count_of_cells_never_passes() {
    let (rng, mut misread) = (&mut Rng::with_seed(3), Vec::new());
    for (layout, size) in
        LINE_BY_LINE.iter().flat_map(|layout| [(layout, 9), (layout, 9), (layout, 6), (layout, 16)])
    {
        for _ in 0..40 {
            let boards = boards(size, 5, rng);
            let (mut records, expected) =
                (texts(&boards, layout.record), texts(&boards, Board::to_string));
            let nth = rng.usize(..4);
            let mut chars: Vec<char> = records[nth].chars().collect();
            let mut lines: Vec<&str> = records[nth].lines().collect();
            let (at, line) = (rng.usize(..chars.len()), rng.usize(..lines.len()));
            let stray = char::from(*rng.choice(b"17.0q,| \"[").unwrap());
            let kind = rng.usize(..if lines.len() > 1 { 5 } else { 3 });
            match kind {
                0 => drop(chars.remove(at)),
                1 => chars.insert(at, stray),
                2 => chars[at] = stray,
                3 => drop(lines.remove(line)),
                _ => lines.insert(line, lines[line]),
            }
            records[nth] = if kind < 3 { chars.into_iter().collect() } else { lines.join("\n") };
            let text = layout.file(&records);
            let found = read(&text);
            let others_are_whole = found.len() >= 5
                && found.starts_with(&expected[..nth])
                && found.ends_with(&expected[nth + 1..]);
            // Only a changed cell may leave another board, and the other cells must not have moved.
            let is_faithful = |board: &String| {
                let changed = board.chars().zip(expected[nth].chars()).filter(|(a, b)| a != b);
                board.len() == expected[nth].len() && changed.count() <= usize::from(kind < 3)
            };
            if !others_are_whole
                || !found[nth..found.len() - (4 - nth)]
                    .iter()
                    .all(|text| text.contains(": ") || is_faithful(text))
            {
                misread
                    .push(format!("{}, record {nth}:\n{}\n{found:#?}", layout.name, records[nth]));
            }
        }
    }
    assert!(misread.is_empty(), "{} misread:\n{}", misread.len(), misread.join("\n"));
}
