use serde_json::json;

use crate::{CLASH, run};

/// Solved with boxes of 3 rows by 2 columns, and not with the usual ones.
const TALL: &str = "142536253641364152415263526314631425";
const MAP: &str = "1112132233423444";

#[test]
fn a_box_shape_is_offered_and_works() {
    let result = run("--json", TALL);
    assert_eq!(result.column("hint"), json!(["if the boxes have another shape, pass --box 3x2"]));
    assert_eq!((result.status, run("--box 3x2", TALL).status), (1, 0));
}

#[test]
fn people_see_the_hint_in_every_command() {
    let table = format!("puzzle,response\n{},{TALL}", ".".repeat(36));
    for (command, input) in [("", TALL), ("audit", TALL), ("grade", &table)] {
        assert!(run(command, input).out.contains("help: if the boxes"), "{command}");
    }
}

#[test]
fn no_shape_is_offered_if_the_board_would_still_fail() {
    let unfinished = TALL.replace('6', ".");
    assert_eq!(run("--json --require solved", &unfinished).column("hint"), json!([]));
    assert_eq!(run("--json --variant diagonal", TALL).column("hint"), json!([]));
    assert_eq!(run("--json", &TALL.replacen('1', "4", 1)).column("hint"), json!([]));
}

#[test]
fn a_map_of_regions_is_offered_and_works() {
    let hints = run("--json", MAP).column("hint");
    let (_, option) = hints[0].as_str().unwrap().split_once("pass ").unwrap();
    assert_eq!(option, format!("--regions {MAP}"));
    assert_eq!(run(option, "1...............").status, 0);
}

#[test]
fn an_ordinary_mistake_gets_no_hint() {
    assert_eq!(run("--json", &format!("{CLASH}\n2134341221434321")).column("hint"), json!([]));
}

#[test]
fn an_undecided_board_names_the_budget() {
    let result = run("--json --require unique --budget 0", &".".repeat(81));
    assert_eq!(result.column("hint"), json!(["to search for longer, pass --budget"]));
}
