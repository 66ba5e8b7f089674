//! Every shortcut gives what the plain path gives, under damage too.

use fastrand::Rng;
use sudoku_check_formats::{Pool, Sieve};
use sudoku_check_testing::{solved, thinned};

use crate::layouts::{LINE_BY_LINE, NESTED};
use crate::*;

/// How many records passed, how many of those unseen, where each of the others is, and the error.
fn outcome(
    text: &str,
    options: &Options,
    screen: Option<Screen>,
) -> (usize, (u64, Vec<String>, String)) {
    let fails = |record: &Record| {
        let Ok(puzzle) = record.puzzle() else { return true };
        let is_wrong =
            |board: &sudoku_check_formats::Written| board.status_for(puzzle) != Status::Solved;
        let graded = options.answers.map(|_| record.answer().is_none_or(is_wrong));
        !puzzle.is_valid() || graded.unwrap_or(record.solution().is_some_and(is_wrong))
    };
    let (mut scan, mut passed, mut failures) = (Scan::default(), 0, Vec::new());
    scan.screen = screen;
    let built = std::sync::atomic::AtomicUsize::new(0);
    let judge = |records: &[Record]| {
        built.fetch_add(records.len(), std::sync::atomic::Ordering::Relaxed);
        records.iter().map(|record| fails(record).then_some(())).collect()
    };
    let read = Reader::new(text.as_bytes(), options.clone()).scan(scan, judge, |step| {
        passed += step.passed;
        failures.extend(
            step.kept
                .iter()
                .map(|(record, ())| format!("{} at {}", record.index(), record.place())),
        );
        ControlFlow::Continue(())
    });
    (
        built.into_inner(),
        (passed, failures, read.err().map(|error| error.to_string()).unwrap_or_default()),
    )
}

/// All that a sketch promises of each record, and how many records are sketches.
fn sketched(text: &str, options: &Options, allows_sketches: bool) -> (Vec<String>, usize) {
    let (mut told, mut sketches) = (Vec::new(), 0);
    let sieve = || Sieve { allows_sketches, ..Sieve::default() };
    let judge = |records: &[Record]| vec![Some(()); records.len()];
    let reader = Reader::new(text.as_bytes(), options.clone());
    let (_, read) = reader.scan_on(&Pool::new(None), &sieve, judge, |step| {
        for (record, ()) in step.kept {
            let (puzzle, solution) = (record.puzzle().ok(), record.solution());
            let boards = [puzzle, solution].map(|board| board.map(|it| it.to_string()));
            told.push(format!(
                "{} {} {:?} {boards:?}",
                record.index(),
                record.place(),
                record.title()
            ));
            let second = puzzle.map(|it| record.place_of(it, sudoku_check::Cell::new(1, 1)));
            sketches += usize::from(second == Some(record.place()));
        }
        ControlFlow::Continue(())
    });
    told.extend(read.err().map(|error| error.to_string()));
    (told, sketches)
}

/// Asserts that the paths agree, and returns how many records the screen had to build.
#[track_caller]
fn agree(text: &str, options: &Options) -> usize {
    let [quick, plain] = [true, false].map(|allows| sketched(text, options, allows).0);
    assert_eq!(quick.len(), plain.len());
    quick.iter().zip(&plain).for_each(|(quick, plain)| assert_eq!(quick, plain));
    let (built, screened) = outcome(text, options, Some(Screen::Valid));
    assert_eq!(
        screened,
        outcome(text, options, None).1,
        "{}",
        text.chars().take(600).collect::<String>()
    );
    built
}

fn damaged(records: &[String], rng: &mut Rng) -> Vec<String> {
    let mut records = records.to_vec();
    for _ in 0..8 {
        let nth = rng.usize(records.len() / 2..records.len());
        let mut chars: Vec<_> = records[nth].chars().collect();
        let (at, stray) =
            (rng.usize(..chars.len()), char::from(*rng.choice(b"123456789900..GA \n,x").unwrap()));
        match rng.u8(..6) {
            0 => drop(chars.remove(at)),
            1 => chars.insert(at, stray),
            _ => chars[at] = stray,
        }
        records[nth] = chars.into_iter().collect();
    }
    records
}

fn pairs(size: usize, count: usize, rng: &mut Rng) -> Vec<(Board, Board)> {
    let pair = |_| {
        let solution = solved(&Rules::classic(size).unwrap(), rng);
        (thinned(&solution, rng.u8(30..90), rng), solution)
    };
    (0..count).map(pair).collect()
}

#[test]
fn every_layout_at_every_size() {
    let rng = &mut Rng::with_seed(9);
    for (size, count) in [(4, 1500), (9, 400), (16, 120)] {
        let pairs = pairs(size, count, rng);
        for layout in LINE_BY_LINE.iter().chain(NESTED) {
            let records: Vec<_> = pairs.iter().map(|(puzzle, _)| (layout.record)(puzzle)).collect();
            let built = agree(&layout.file(&records), &Options::default());
            let has_shortcut = [
                "bare lines",
                "json lines",
                "titled grids",
                "ruled",
                "nested lines",
                "number grids",
                "sheet",
            ]
            .contains(&layout.name);
            assert!(!has_shortcut || built < count / 4, "{} at {size}: {built}", layout.name);
            let (_, sketches) = sketched(&layout.file(&records), &Options::default(), true);
            let is_sketched = has_shortcut && size == 9 && layout.name != "bare lines";
            assert!(!is_sketched || sketches > count / 2, "{}: {sketches}", layout.name);
            agree(&layout.file(&damaged(&records, rng)), &Options::default());
        }
    }
}

#[test]
fn json_with_solutions_and_other_keys() {
    let rng = &mut Rng::with_seed(10);
    let writers: [fn(&Board) -> String; 3] = [
        |board| format!("\"{board}\""),
        |board| nested(&board.to_string()),
        |board| format!("{:?}", grid(&board.to_string(), " ")),
    ];
    let notes = ["easy", "", "2026-01-02", BROKEN, "killer", r#"{\"type\": \"killer\"}"#];
    let pairs = pairs(9, 1200, rng);
    let options = Options::default();
    for write in writers {
        let record = |(puzzle, solution): &(Board, Board)| {
            let [note, kind] =
                [(); 2].map(|()| if rng.u8(..) < 4 { rng.choice(notes).unwrap() } else { "new" });
            let (id, puzzle, solution) =
                (rng.u64(..) >> rng.u8(..64), write(puzzle), write(solution));
            format!(
                r#"{{"id": {id}, "puzzle": {puzzle}, "solution": {solution}, "about": {{"note": "{note}", "type": "{kind}"}}}}"#
            )
        };
        let records: Vec<_> = pairs.iter().map(record).collect();
        assert!(agree(&records.join("\n"), &options) < records.len() / 4);
        agree(&damaged(&records, rng).join("\r\n"), &options);
    }
}

#[test]
fn a_long_list_of_json() {
    let rng = &mut Rng::with_seed(11);
    let records: Vec<_> =
        pairs(9, 4000, rng).iter().map(|(puzzle, _)| nested(&puzzle.to_string())).collect();
    assert!(agree(&format!("[{}]", records.join(", ")), &Options::default()) < records.len() / 2);
    for gap in [",", ",\n "] {
        agree(
            &format!("{{\"variant\": \"diagonal\", \"puzzles\": [{}]}}", records.join(gap)),
            &Options::default(),
        );
        agree(&format!("[{}]", damaged(&records, rng).join(gap)), &Options::default());
    }
}

#[test]
fn large_boards_in_every_alphabet() {
    let rng = &mut Rng::with_seed(12);
    let pairs = pairs(16, 100, rng);
    for alphabet in
        [".123456789ABCDEFG", "0123456789abcdefg", ".0123456789ABCDEF", "-ABCDEFGHIJKLMNOP"]
    {
        let write = |board: &Board| -> String {
            board
                .values()
                .iter()
                .map(|&value| char::from(alphabet.as_bytes()[usize::from(value)]))
                .collect()
        };
        let alone: Vec<_> = pairs.iter().map(|(puzzle, _)| write(puzzle)).collect();
        let paired: Vec<_> = pairs
            .iter()
            .map(|(puzzle, solution)| format!("{},{}", write(puzzle), write(solution)))
            .collect();
        for mut records in [alone, paired] {
            assert!(agree(&records.join("\n"), &Options::default()) < 10, "{alphabet}");
            records[80] = write(&pairs[80].1).replace(['G', 'g'], "0");
            agree(&damaged(&records, rng).join("\n"), &Options::default());
        }
    }
}

#[test]
fn a_hole_never_hides_what_bears_on_a_record() {
    for (model, other, cause) in [
        (
            r#"{'puzzle': '$S', 'id': 'a', 'variant': 'classic', 'title': "it's"}"#,
            "diagonal",
            "6:13: 3 appears twice in diagonal 1",
        ),
        (
            r#"{"puzzles": ["$S"], "note": "classic"}"#,
            "1234123412341234",
            "6:109: 1 appears 4 times",
        ),
    ] {
        let model = model.replace("$S", SOLUTION) + "\n";
        assert_like(
            failures(model.repeat(5) + &model.replace("classic", other) + &model),
            &[cause],
        );
    }
}

#[test]
fn a_titles_number_may_grow() {
    let text: String = (1..300).map(|nth| format!("No. {nth}\n{}\n", grid(PUZZLE, " "))).collect();
    assert_eq!(passes(text), 299);
}
