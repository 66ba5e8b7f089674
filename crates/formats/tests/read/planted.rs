//! Wherever one broken board is planted among good ones, the run fails there. Harmless text
//! changes nothing.

use std::ops::Range;

use fastrand::Rng;
use sudoku_check_testing::{solved, thinned};

use crate::layouts::{LINE_BY_LINE, Layout, NESTED};
use crate::*;

/// Enough boards to go past the sample that a format is detected from.
const PAST_THE_SAMPLE: usize = 900;

fn layouts() -> impl Iterator<Item = &'static Layout> + Clone {
    LINE_BY_LINE.iter().chain(NESTED)
}

fn good(rng: &mut Rng) -> Board {
    thinned(&solved(&Rules::classic(9).unwrap(), rng), rng.u8(35..90), rng)
}

fn broken(rng: &mut Rng) -> Board {
    let (mut values, start, value) =
        (good(rng).values().to_vec(), rng.usize(..9) * 9, rng.u8(1..10));
    (values[start + rng.usize(..4)], values[start + rng.usize(4..9)]) = (value, value);
    Board::new(Rules::classic(9).unwrap(), &values).unwrap()
}

/// The records of a file of good boards, which is short or long.
fn records(layout: &Layout, rng: &mut Rng) -> Vec<String> {
    let few: Vec<_> = (0..3).map(|_| (layout.record)(&good(rng))).collect();
    few.into_iter().cycle().take(if rng.u8(..8) == 0 { PAST_THE_SAMPLE } else { 3 }).collect()
}

/// Files in which `text` is a field or a key of one record.
fn with_field(text: &str, rng: &mut Rng) -> [String; 4] {
    let (board, count) = (good(rng), if rng.u8(..8) == 0 { PAST_THE_SAMPLE } else { 2 });
    let (json, csv) = (serde_json::to_string(text).unwrap(), text.replace('"', "\"\""));
    let (row, line) =
        (format!("1,{board},new\n"), format!("{{\"puzzle\": \"{board}\", \"note\": 0}}\n"));
    [
        format!("id,puzzle,note\n{}2,{board},\"{csv}\"\n{row}", row.repeat(count)),
        format!("{}{{\"puzzle\": \"{board}\", \"note\": {json}}}\n{line}", line.repeat(count)),
        format!("[{{\"a\": {{\"b\": [{json}]}}, \"grid\": \"{board}\"}}]"),
        format!("{{\"puzzles\": [\"{board}\"], \"about\": {json}}}"),
    ]
}

/// The numbers of the lines that `part` takes up in `text`.
fn lines_of(part: &str, text: &str) -> Range<usize> {
    let first = 1 + text[..text.find(part).unwrap()].matches('\n').count();
    first..first + part.lines().count()
}

fn line(failure: &str) -> usize {
    failure.trim_start_matches("error: ").split(':').next().unwrap().parse().expect(failure)
}

#[test]
fn a_broken_board_between_records_or_in_a_file_joined_on() {
    let rng = &mut Rng::with_seed(5);
    for (host, guest) in layouts().flat_map(|host| layouts().map(move |guest| (host, guest))) {
        let (mut records, planted) =
            (records(host, rng), guest.file(&[(guest.record)(&broken(rng))]));
        let file = host.file(&records);
        // It may run together with the records above it, and then the fault is at their start.
        let reach = 2 * (records[0].lines().count() + 1);
        records.insert(rng.usize(1..records.len()), format!("\n{planted}\n"));
        for text in
            [format!("{file}\n{planted}"), format!("{planted}\n{file}"), host.file(&records)]
        {
            let (found, lines) = (failures(&text), lines_of(&planted, &text));
            let near = lines.start.saturating_sub(reach)..lines.end;
            assert!(
                found.iter().any(|failure| near.contains(&line(failure))),
                "{} in {}, on lines {lines:?}: {found:?}",
                guest.name,
                host.name
            );
        }
    }
}

#[test]
fn a_broken_board_in_another_field() {
    let rng = &mut Rng::with_seed(6);
    for guest in layouts().cycle().take(100) {
        let planted = (guest.record)(&broken(rng));
        for (nth, text) in with_field(&planted, rng).iter().enumerate() {
            // Some layouts are read only as rows of the wrong length.
            let is_seen = |failure: &String| {
                failure.contains(" appears ") || failure.contains(" cells in row ")
            };
            let found = failures(text);
            assert!(
                matches!(&found[..], [only] if is_seen(only)),
                "{} in file {nth}: {found:?}",
                guest.name
            );
        }
    }
}

fn harmless(rng: &mut Rng) -> String {
    let mut hex = |len| (0..len).map(|_| rng.digit(16)).collect::<String>();
    let texts = [
        format!("sha1 {}", hex(40)),
        hex(64),
        hex(128),
        [8, 4, 4, 4, 12].map(&mut hex).join("-"),
        format!("Seed {}", rng.u64(..)),
        format!("2026-{:02}-{:02}T10:15:30Z", rng.u8(1..13), rng.u8(1..29)),
        format!("Puzzle #{} of {}", rng.u16(..), rng.u16(..)),
        format!("Solved in {} seconds, with {} guesses", rng.f64(), rng.u8(..)),
        format!("Times: {:?}", [(); 6].map(|()| rng.u8(10..))),
        format!("See https://example.org/daily/{}?page=2", rng.u32(..)),
        "Put 1, 2, 3, 4, 5, 6, 7, 8, 9 once in each row, and you will have it".into(),
        "A REAL KILLER".into(),
    ];
    rng.choice(texts).unwrap()
}

#[test]
fn harmless_lines_change_nothing() {
    let rng = &mut Rng::with_seed(7);
    // A line of prose in a table is a row with no board, and in JSON Lines, brackets make a record.
    let has_fields =
        |layout: &&Layout| matches!(layout.name, "table" | "tabs" | "json lines" | "nested lines");
    for layout in LINE_BY_LINE.iter().filter(|layout| !has_fields(layout)).cycle().take(400) {
        let (mut records, note) = (records(layout, rng), harmless(rng));
        let count = records.len() as u64;
        records.insert(rng.usize(..=records.len()), note.clone());
        assert_eq!(passes(layout.file(&records)), count, "{note} in {}", layout.name);
    }
}

#[test]
fn harmless_fields_change_nothing() {
    let rng = &mut Rng::with_seed(8);
    for _ in 0..200 {
        let note = harmless(rng);
        let [with, without] =
            [&*note, ""].map(|note| with_field(note, &mut rng.clone()).map(passes));
        assert_eq!(with, without, "{note}");
        rng.u64(..);
    }
}
