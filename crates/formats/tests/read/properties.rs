//! Seeded properties over every text layout.

use std::io::Read;

use fastrand::Rng;
use sudoku_check_testing::{solved, thinned};

use crate::layouts::{LINE_BY_LINE, NESTED};
use crate::*;

fn boards(size: usize, count: usize, rng: &mut Rng) -> Vec<Board> {
    let rules = Rules::classic(size).unwrap();
    (0..count).map(|_| thinned(&solved(&rules, rng), rng.u8(45..90), rng)).collect()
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
