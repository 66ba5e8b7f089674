//! JSON and JSON Lines.

use crate::*;

/// `json` with a puzzle for `P`, its solution for `S`, and a solution of another for `O`.
pub fn filled(json: &str) -> String {
    let boards = [("P", PUZZLE), ("S", SOLUTION), ("O", OTHER), ("B", BROKEN)];
    let fill = |json: String, (name, board)| json.replace(&format!("${name}"), board);
    boards.into_iter().fold(json.replace('\'', "\""), fill)
}

#[test]
fn solutions_are_found_by_name() {
    for json in [
        "{'question': 'Solve it', 'puzzle': '$P', 'ground_truth': '$S'}",
        "{'data': [{'value': '$P', 'solution': '$S'}]}",
    ] {
        assert_eq!(read(filled(json)), [pair()], "{json}");
    }
}

#[test]
fn every_orient_of_pandas_keeps_its_pairs() {
    for json in [
        "{'id': {'0': 7, '1': 8}, 'puzzle': {'0': '$P', '1': '$P'}, 'solution': {'0': '$S', '1': '$S'}}",
        "{'0': {'puzzle': '$P', 'solution': '$S'}, '1': {'puzzle': '$P', 'solution': '$S'}}",
        "{'columns': ['puzzle', 'solution'], 'index': [0, 1], 'data': [['$P', '$S'], ['$P', '$S']]}",
        "[[7, '$P', '$S', 'easy'], [8, '$P', '$S', 'hard']]",
        "{'puzzles': ['$P', '$P'], 'solutions': ['$S', '$S'], 'level': [1, 2]}",
    ] {
        assert_eq!(read(filled(json)), [pair(), pair()], "{json}");
    }
}

#[test]
fn a_frame_of_single_cells_is_a_board() {
    let object = |items: Vec<String>| {
        let members: Vec<_> =
            items.iter().enumerate().map(|(nth, item)| format!("\"{nth}\": {item}")).collect();
        format!("{{{}}}", members.join(", "))
    };
    let cells = |indices: Vec<usize>| {
        object(indices.iter().map(|&nth| numbers(PUZZLE)[nth].to_string()).collect())
    };
    let columns = (0..9).map(|column| cells((column..81).step_by(9).collect()));
    let records: Vec<_> = (0..9).map(|row| cells((row * 9..row * 9 + 9).collect())).collect();
    for json in [
        object(columns.collect()),
        format!("[{}]", records.join(",")),
        format!("[{}]", cells((0..81).collect())),
        format!(r#"{{"columns": [0, 1, 2, 3, 4, 5, 6, 7, 8], "data": {}}}"#, nested(PUZZLE)),
    ] {
        assert_eq!(read(&json), [PUZZLE], "{json}");
    }
}

#[test]
fn a_bare_pair_is_a_puzzle_and_its_solution_if_only_the_second_is_full() {
    assert_eq!(read(filled("['$P', '$S']")), [pair()]);
    assert_eq!(read(filled("[['$P', '$S']]")), [pair()]);
    assert_eq!(read(filled("['$S', '$P']")), [SOLUTION, PUZZLE]);
    assert_eq!(read(filled("{'puzzles': ['$P', '$S']}")), [PUZZLE, SOLUTION]);
}

#[test]
fn a_key_that_stands_among_boards_must_have_one() {
    for (json, cause) in [
        ("{'0': '$P', '1': null}", "1:97: expected a board, found nothing"),
        ("{'p1': '$P', 'p2': 42}", "1:99: expected a board as text or a list"),
        ("{'easy': '$P', 'hard': '53..7....6'}", "1:104: expected 16 cells, found 10"),
        ("{'easy': '$P', 'medium': '$P', 'hard': ''}", "1:199: expected a board, found nothing"),
        ("{'puzzle': {'0': '$P', '1': null}}", "1:108: expected a board, found nothing"),
        ("['$P', null, '$P']", "1:87: expected a board, found nothing"),
    ] {
        assert_like(failures(filled(json)), &[cause]);
    }
}

#[test]
fn notes_may_stand_among_boards() {
    let json = "{'version': 2, 'easy': '$P', 'from': 'https://example.org/1', 'hard': '$P', 'id': '1234567890123'}";
    assert_eq!(passes(filled(json)), 2);
}

#[test]
fn a_mask_or_a_list_of_indices_is_no_board() {
    let mask = Vec::from_iter(values(PUZZLE).map(|value| value.min(1)));
    for other in [format!("{mask:?}"), format!("{:?}", Vec::from_iter(0..25))] {
        assert_eq!(read(filled(&format!("{{'cells': '$P', 'shown': {other}}}"))), [PUZZLE]);
    }
}

#[test]
fn cells_beside_an_unknown_key_name_an_option_that_works() {
    let json = filled(&format!("{{'cells': '$P', 'steps': {:?}}}", &numbers(SOLUTION)[..50]));
    assert_like(read(&json), &[PUZZLE, "<puzzle-column>"]);
    assert_eq!(read_with(&json, |options| options.puzzle_column = Some("cells".into())), [PUZZLE]);
}

#[test]
fn a_square_whose_rows_could_be_boards_needs_a_size() {
    let nested = format!("{:?}", vec![[1, 2, 3, 4].repeat(4); 16]);
    assert_like(read(&nested), &["<size=16> <size=4>"]);
    assert_eq!(read_with(&nested, |options| options.size = "4".parse().ok()).len(), 16);
}

#[test]
fn floats_and_nan_are_cells() {
    let cells: Vec<_> =
        numbers(PUZZLE).iter().map(|value| format!("{value}.0").replace("0.0", "NaN")).collect();
    assert_eq!(read(format!("[{}]", cells.join(", "))), [PUZZLE]);
}

#[test]
fn a_comment_hides_only_itself() {
    assert_eq!(read(filled("[\n/* '$B' */ '$P', // '$B'\n'$P', '$P'\n]")), [PUZZLE; 3]);
}

#[test]
fn text_around_json_is_read_too() {
    let line = filled("{'puzzle': '$P'}\n");
    assert_eq!(read(format!("```json\n{line}{line}{line}```")), [PUZZLE; 3]);
    assert_eq!(read(format!("{line}{line}{line}{}", grid(PUZZLE, " "))), [PUZZLE; 4]);
    assert_eq!(read(format!("{line}Another:\n{}", grid(PUZZLE, " "))), [PUZZLE; 2]);
    assert_eq!(read(filled("Here:\n[\n{\n'puzzle': '$P',\n'solution': '$S'\n}\n]")), [pair()]);
}

#[test]
fn a_long_list_is_streamed_under_the_rules_before_it() {
    let records = vec![format!("{{\"puzzle\": {:?}}}", numbers(PUZZLE)); 13_000].join(",\n");
    assert_eq!(passes(format!("{{\"records\": [{records}], \"n\": 1}}")), 13_000);
    assert_like(
        failures(format!("{{\"type\": \"killer\", \"records\": [{records}]}}")),
        &["there may be rules behind `killer`"],
    );
    let late = read(format!("{{\"records\": [{records}], \"variant\": \"diagonal\"}}"));
    assert!(late[13_000].contains("came too late"));
}

#[test]
fn truncation_keeps_what_came_before() {
    let record = filled("{'puzzle': '$P'}");
    let cut = &record[..30];
    assert_like(read(format!("[{record}, {record}, {cut}")), &[PUZZLE, PUZZLE, "truncated"]);
    assert_like(read(format!("{{\"a\": [{record}, {cut}")), &[PUZZLE, "truncated"]);
    assert_like(read(format!("{record}\n{record}\n{cut}")), &[PUZZLE, PUZZLE, "truncated"]);
}

#[test]
fn escapes_read_as_serde_json_writes_them() {
    let rng = &mut fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let name: String = (0..8)
            .map(|_| *rng.choice(&['a', '"', '\\', '\n', 'é', '😀', '/', 'u']).unwrap())
            .collect();
        let plain = serde_json::to_string(&name).unwrap();
        let escaped: String = name.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
        for json in [plain, format!("\"{escaped}\"")] {
            let mut options = Options::default();
            options.group_columns = vec!["by".into()];
            let text = format!(r#"{{"by": {json}, "puzzle": "{PUZZLE}"}}"#);
            let records = Reader::new(text.as_bytes(), options).read_all().unwrap();
            assert_eq!(records[0].group(), Some(&*name));
        }
    }
}

#[test]
fn places_are_those_of_the_cells() {
    assert_eq!(last_cell("{\"grid\":\n [[1,0,0,0],[0,0,0,0],[0,0,0,0],\n  [0,0,0, 2]]}"), "3:11");
}

#[test]
fn a_key_may_be_the_puzzle() {
    assert_eq!(read(filled("{'$P': '$S', '$O': 3}")), [&*pair(), OTHER]);
}
