//! Signs of rules beyond the classic ones.

use crate::json::filled;
use crate::*;

/// A solution that breaks the diagonals, with `members` beside it.
pub fn beside(members: &str) -> String {
    filled(&format!("{{'puzzle': '$S', {members}}}"))
}

#[test]
fn a_rules_name_within_a_key_at_any_depth() {
    for (members, cause) in [
        ("'germanWhispers': [[1, 2]]", "rules behind `germanWhispers`"),
        ("'region_map': [[1, 2]]", "rules behind `region_map`"),
        ("'a': {'b': [{'is_anti_knight': true}]}", "rules behind `is_anti_knight`"),
        ("'rules': {'thermos': [1]}", "rules behind `thermos`"),
        (r"'meta': '{\'killer_cages\': [1]}'", "rules behind `killer_cages`"),
    ] {
        assert_like(failures(beside(members)), &[cause]);
    }
}

#[test]
fn a_rules_name_as_a_type_or_a_kind() {
    for (members, cause) in [
        ("'type': 'killer'", "rules behind `killer`"),
        ("'rules': ['diagonal']", "<variant=diagonal>"),
        ("'category': 'Sudoku X'", "<variant=diagonal>"),
        ("'info': {'variant': 'diagonal'}", "twice in diagonal 1"),
        ("'puzzle_type': 'Thermo Sudoku'", "rules behind `Thermo`"),
        ("'rules': 'Cells a knight’s move apart differ.'", "<variant=anti-knight>"),
        ("'groups': [{'cells': [0, 1], 'sum': 3}]", "rules behind `groups`"),
        ("'kind': ['http://ipuz.org/sudoku/diagonalsudoku#1']", "<variant=diagonal>"),
    ] {
        assert_like(failures(beside(members)), &[cause]);
    }
}

#[test]
fn an_everyday_word_counts_only_with_a_list() {
    assert_like(failures(beside("'ratio': [{'cells': []}]")), &["`ratio` 1 needs two cells"]);
    assert_eq!(passes(beside("'ratio': 0.4, 'odd_cells': [1], 'aws_region': 'eu-west-1'")), 1);
}

#[test]
fn titles_sentences_symmetry_and_rules_that_are_off_are_no_sign() {
    assert_eq!(
        passes(beside(
            "'title': 'A real killer', 'rules': ['row', 'column', 'box'], 'variant': 'normal'"
        )),
        1
    );
    assert_eq!(
        passes(beside("'symmetry': {'type': 'diagonal'}, 'model': {'variant': 'large'}")),
        1
    );
    assert_eq!(passes(beside("'thermos': [], 'antiking': false, 'hyperparameters': [1]")), 1);
}

#[test]
fn a_known_variant_is_applied_under_its_key() {
    let records = Reader::new(
        filled("variant,puzzle\nclassic,$P\ndiagonal,$P").as_bytes(),
        Options::default(),
    )
    .read_all();
    let units: Vec<_> =
        records.unwrap().iter().map(|r| r.puzzle().unwrap().rules().units().count()).collect();
    assert_eq!(units, [27, 29]);
}

#[test]
fn one_records_rules_are_not_its_neighbours() {
    let text = filled("{'items': [{'puzzle': '$P', 'type': 'killer'}, {'puzzle': '$P'}]}");
    let mut options = Options::default();
    options.ignore_unchecked = true;
    let records = Reader::new(text.as_bytes(), options).read_all().unwrap();
    assert_eq!(Vec::from_iter(records.iter().map(|it| it.unchecked().join(" "))), ["killer", ""]);
}

#[test]
fn a_line_of_text_that_names_a_variant_names_an_option_that_works() {
    let text = format!("Variant: diagonal\n{}", grid(PUZZLE, " "));
    assert_like(read(&text), &[PUZZLE, "<variant=diagonal>"]);
    assert_eq!(
        read_with(&text, |options| options.variants = vec![sudoku_check::Variant::Diagonal]),
        [PUZZLE]
    );
}

#[test]
fn a_link_to_a_variant_puzzle_is_not_skipped() {
    assert_like(read(format!("{PUZZLE}\nhttps://sudokupad.app/abc")), &[PUZZLE, "link"]);
}

#[test]
fn a_rule_may_be_set_in_a_link_on_a_line_or_in_code() {
    for text in [
        "https://example.org/?p=$S&variant=killer",
        "$S type: killer",
        "p = {puzzle: '$S', type: 'killer'};",
    ] {
        assert_like(failures(filled(text)), &["rules behind `killer`"]);
    }
}

#[test]
fn techniques_and_libraries_are_no_rules() {
    assert_eq!(
        passes(beside(
            "'techniques': {'skyscraper': 2}, 'arrow_version': '14', 'variant': 'Classic Sudoku'"
        )),
        1
    );
}

#[test]
fn a_record_has_its_own_boxes() {
    let is_valid = |layout: &str, options: Options| {
        let text = layout.replace("$6", "123456456123231564564231312645645312");
        let records = Reader::new(text.as_bytes(), options).read_all().unwrap();
        records
            .last()
            .unwrap()
            .puzzle()
            .map(|puzzle| puzzle.is_valid())
            .map_err(|cause| cause.to_string())
    };
    for (layout, expected) in [
        (r#"{"puzzle": "$6", "box": "3x2"}"#, Ok(false)),
        (r#"{"box": "3x2", "puzzles": ["$6"]}"#, Ok(false)),
        ("puzzle,box\n$6,2x3\n$6,3x2", Ok(false)),
        (r#"{"puzzle": "$6", "info": {"box": "3x2"}}"#, Ok(false)),
        ("$6\n$6 box=3x2", Ok(false)),
        ("puzzle,style.box\n1.......1...........................,none", Ok(false)),
        ("puzzle,style.box\n1.......1...........................,6x1", Ok(false)),
        ("1.......1........................... box=1x6", Ok(false)),
        (r#"{"puzzle": "$6", "box": "2x3"}"#, Ok(true)),
        (r#"{"puzzle": "$6", "box": "inbox"}"#, Ok(true)),
        (r#"{"puzzle": "1....2....3....4....5....", "box": "none"}"#, Ok(true)),
    ] {
        assert_eq!(is_valid(layout, Options::default()), expected, "{layout}");
    }
    for (layout, cause) in [
        (r#"{"puzzle": "$6", "box": "2x3", "metadata": {"box": "none"}}"#, "two shapes of boxes"),
        (r#"{"puzzle": "$6", "box": "3x3"}"#, "do not fit a side of 6"),
    ] {
        assert!(is_valid(layout, Options::default()).unwrap_err().contains(cause), "{layout}");
    }
    assert_like(
        failures("{\"box\": \"3x2\"}\n{\"puzzle\": \"123456456123231564564231312645645312\"}"),
        &["1:1: no board here"],
    );
    assert_like(failures("box: 3x2\n123456456123231564564231312645645312"), &["<box=3x2>"]);
    let mut options = Options::default();
    options.boxes = "2x3".parse().ok();
    assert_eq!(is_valid(r#"{"puzzle": "$6", "box": "3x2"}"#, options), Ok(true));
}

#[test]
fn a_map_of_regions_may_have_words_for_labels() {
    let units = |regions: &str| {
        let text = format!(r#"{{"puzzle": "1...............", "regions": {regions}}}"#);
        let records = Reader::new(text.as_bytes(), Options::default()).read_all().unwrap();
        records[0].puzzle().unwrap().rules().clone()
    };
    let words = Vec::from_iter("AAABCABBCCDBCDDD".chars().map(|label| format!("region {label}")));
    assert_eq!(units(&format!("{words:?}")), units(r#"["AAAB", "CABB", "CCDB", "CDDD"]"#));
}

#[test]
fn every_rule_of_the_core_is_a_name_unless_it_is_an_everyday_word() {
    let everyday =
        ["negative", "odd", "even", "minimum", "maximum", "difference", "ratio", "clone"];
    for key in sudoku_check::Rule::ALL.iter().map(|rule| rule.key()) {
        let found = read(filled(&format!("{{'puzzle': '$S', 'type': '{key}'}}")));
        let expected: &[_] =
            if everyday.contains(&key) { &[SOLUTION] } else { &[SOLUTION, "are not checked"] };
        assert_like(found, expected);
    }
    assert_like(failures(filled("{'puzzle': '$S', 'nabnerLines': [[1, 2]]}")), &["`nabnerLines`"]);
    assert_eq!(
        passes(filled(
            "{'puzzle': '$S', 'type': 'nabner', 'nabner': [{'lines': [['R1C1', 'R1C3']]}]}"
        )),
        1
    );
    assert_eq!(
        passes(filled("{'puzzle': '$S', 'lockout_seconds': 30, 'x_sum': 4, 'row_index_error': 1}")),
        1
    );
}
