//! What a record has beside its puzzle and its solution.

use crate::json::filled;
use crate::*;

const BROKEN_NOTE: &str = "`note` holds another board, in which 2 appears twice in row 1";

#[test]
fn another_valid_board_changes_no_count() {
    for text in [
        "puzzle,solution,later\n$P,$S,$P",
        "$P $S $O",
        "{'puzzle': '$P', 'more': {'a': ['$P', '$S']}}",
    ] {
        assert_eq!(passes(filled(text)), 1, "{text}");
    }
}

#[test]
fn another_broken_board_is_named_with_the_options() {
    let found = read(filled("puzzle,later\n$P,$B"));
    assert_like(found, &[PUZZLE, "2:83: `later` holds another board, in which 2 appears twice"]);
    assert!(read(filled("$P $S $B"))[1].contains("<puzzle-column>"));
}

#[test]
fn a_full_board_must_keep_the_clues_where_there_is_no_solution() {
    assert_eq!(passes(filled("{'input': '$P', 'ideal': '$S'}")), 1);
    assert_like(
        failures(filled("{'input': '$P', 'ideal': '$O'}")),
        &["1:106: `ideal` holds another board, in which the clue 2 was changed"],
    );
}

#[test]
fn a_damaged_board_in_another_field_spoils_the_record() {
    assert_like(
        read(filled("puzzle,rating\n$P,1.2$P,1.3")),
        &["in `rating`: expected 81 cells, found 84"],
    );
    assert_like(
        read(filled(&format!("{{'puzzle': '$P', 'note': 'was {}'}}", &SOLUTION[1..]))),
        &["found 80"],
    );
}

#[test]
fn naming_the_puzzles_column_excludes_the_others() {
    let chosen = |options: &mut Options| options.puzzle_column = Some("puzzle".into());
    assert_eq!(read_with(filled("puzzle,mask\n$P,$B"), chosen), [PUZZLE]);
    assert_like(
        read_with(filled("puzzle,n\n$P,1\n$P,1,$B"), chosen),
        &[PUZZLE, PUZZLE, "another board"],
    );
}

#[test]
fn replies_and_comments_are_passed_over() {
    for text in ["{'puzzle': '$P', 'response': '$B'}", "$P # was $B", "# $B\n$P"] {
        assert_eq!(passes(filled(text)), 1, "{text}");
    }
}

#[test]
fn a_prompt_may_end_a_sentence_with_its_puzzle() {
    assert_eq!(passes(filled("{'puzzle': '$P', 'prompt': 'Solve this: $P.'}")), 1);
}

#[test]
fn a_lost_line_end_is_seen_in_grading_too() {
    let graded =
        |options: &mut Options| options.answers = Some(sudoku_check_formats::Answers::Beside);
    let text = filled("puzzle,response,note\n$P,$S,$B\n$P,$S,a$P,$S,b");
    assert_like(read_with(text, graded), &[PUZZLE, "past the last column"]);
}

#[test]
fn a_board_is_seen_whatever_stands_between_its_rows() {
    let rows = rows(BROKEN, "");
    let beside = |note: &str| serde_json::json!({"puzzle": PUZZLE, "note": note}).to_string();
    for note in [
        rows.join("|"),
        rows.join("<br>"),
        rows.join(r"\n"),
        format!("s += \"{}\";", rows.join("\";\ns += \"")),
        format!("\x1b[1m{}", rows.join("\x1b[0m\n")),
        format!("{}\n{}", &BROKEN[..40], &BROKEN[40..]),
        format!("puzzle_{BROKEN}.png"),
    ] {
        assert_like(failures(beside(&note)), &[BROKEN_NOTE]);
    }
    assert_like(failures(beside(&SOLUTION[..40])), &["in `note`: expected 36 cells, found 40"]);
}

#[test]
fn a_board_is_seen_though_its_blanks_are_spaces() {
    let beside = |note: &str| {
        let json = serde_json::json!({"puzzle": PUZZLE, "note": note}).to_string();
        [json, format!("puzzle,note\n{PUZZLE},\"{note}\"")]
    };
    let [valid, broken] = [SOLUTION, BROKEN].map(|board| {
        format!(
            "{}{}{}",
            &board[..9],
            board[9..80].replace(['1', '3', '4', '7'], " "),
            &board[80..]
        )
    });
    assert_eq!(beside(&valid).map(passes), [1; 2]);
    for text in beside(&broken) {
        assert_like(failures(text), &[BROKEN_NOTE]);
    }
    assert_eq!(beside(&["17"; 27].join(" ")).map(passes), [1; 2]);
}

#[test]
fn long_numbers_and_lists_of_decimals_are_no_boards() {
    let seed = "57896044618658097711785492504343953926634992332820282019728792003956564819949";
    for note in [seed.into(), ["0.125"; 81].join(", ")] {
        assert_eq!(passes(format!("puzzle,note\n{PUZZLE},\"{note}\"")), 1, "{note}");
    }
}

#[test]
fn a_prompt_may_list_the_digits_below_its_grid() {
    let prompt = format!("Solve this:\n{}\nUse 1 2 3 4 5 6 7 8 9.", grid(PUZZLE, " "));
    assert_eq!(passes(format!("puzzle,prompt\n{PUZZLE},\"{prompt}\"")), 1);
}
