//! One board to a line, with no header.

use crate::*;

#[test]
fn a_second_board_on_a_line_is_the_solution() {
    for text in [
        format!("{PUZZLE},{SOLUTION}"),
        format!("{PUZZLE}:1:{SOLUTION}"),
        format!("1234567812345678 {PUZZLE} {SOLUTION} 9.1"),
        format!("A name,{PUZZLE},{SOLUTION}"),
    ] {
        assert_eq!(read(&text), [pair()], "{text}");
    }
}

#[test]
fn a_damaged_field_never_promotes_its_neighbour() {
    for gap in [",", " ", "\t"] {
        for damaged in [
            format!("{gap}{SOLUTION}"),
            format!("{}{gap}{SOLUTION}", &PUZZLE[1..]),
            format!("{PUZZLE}{gap}5.3E+80"),
            format!("{PUZZLE}{gap}{}", &SOLUTION[..20]),
            format!("{PUZZLE}{gap}NaN"),
        ] {
            let good = format!("{PUZZLE}{gap}{SOLUTION}\n");
            assert_like(read(format!("{damaged}\n{good}{good}")), &["1:", &pair(), &pair()]);
        }
    }
}

#[test]
fn a_list_has_one_size() {
    let text = format!("{PUZZLE}\n{}\n{PUZZLE}\n", &PUZZLE[..36]);
    assert_like(read(&text), &[PUZZLE, "<size=any>", PUZZLE]);
    let mixed = format!("{PUZZLE}\n12..34..........\n");
    let any = read_with(mixed, |options| options.size = "any".parse().ok());
    assert_eq!(any, [PUZZLE, "12..34.........."]);
}

#[test]
fn sixteen_lines_of_sixteen_are_small_boards_unless_a_value_is_large() {
    let small = "1...............\n";
    assert_eq!(read(small.repeat(16)).len(), 16);
    assert_eq!(read(small.repeat(15) + "5...............").len(), 1);
}

#[test]
fn a_count_is_passed_over_but_not_the_start_of_a_board() {
    assert_eq!(read(format!("Puzzles for May\n{}\n120\n{PUZZLE}\n", "-".repeat(81))), [PUZZLE]);
    let text = format!("{PUZZLE}\n120\n{PUZZLE}\n.23");
    assert_like(read(text), &[PUZZLE, PUZZLE, "found 3"]);
}

#[test]
fn each_cut_line_is_a_record() {
    let cut = &PUZZLE[..20];
    let text = format!("{PUZZLE}\n{cut}\n{cut}\n{PUZZLE}");
    assert_like(read(text), &[PUZZLE, "2:1", "3:1", PUZZLE]);
}

#[test]
fn a_null_in_a_boards_place_is_malformed() {
    for null in ["", "null", "NaN", "7"] {
        let text = format!("a,{PUZZLE},easy\nb,{null},easy\nc,{PUZZLE},easy");
        assert_like(read(text), &[PUZZLE, "2:", PUZZLE]);
    }
    assert_like(read(format!("{PUZZLE}\nNone\n{PUZZLE}")), &[PUZZLE, "2:1", PUZZLE]);
}

#[test]
fn a_board_in_a_link_is_read() {
    for link in
        ["https://example.org/?s=", "https://example.org/p/", "http://a.org/?", "https://a.org/#"]
    {
        assert_eq!(read(format!("{link}{PUZZLE}")), [PUZZLE], "{link}");
        assert_eq!(
            read(format!("{PUZZLE}\n{PUZZLE}\nsee {link}{PUZZLE}&x=y")),
            [PUZZLE; 3],
            "{link}"
        );
    }
}

#[test]
fn quoted_boards_in_code_are_a_list() {
    let code = format!(
        "const A: &str = \"{PUZZLE}\";\nlevels.add(Level(\"{PUZZLE}\", 3));\nlistOf('{PUZZLE}', '{PUZZLE}')"
    );
    assert_eq!(read(code), [PUZZLE; 4]);
}

#[test]
fn other_layouts_far_down_a_list_are_read() {
    let list = format!("{PUZZLE}\n").repeat(1000);
    for other in
        [grid(PUZZLE, " "), grid(PUZZLE, ""), nested(PUZZLE), format!(r#"{{"grid": "{PUZZLE}"}}"#)]
    {
        assert_eq!(passes(format!("{list}{other}\n{list}")), 2001, "{other}");
    }
}

#[test]
fn digits_of_another_script_or_encoding_are_malformed() {
    let wide: String =
        SOLUTION.chars().map(|c| char::from_u32(c as u32 + 0xfee0).unwrap()).collect();
    assert_like(read(format!("{PUZZLE}\n{wide}")), &[PUZZLE, "2:1"]);
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let ascii = format!("{PUZZLE}\n").into_bytes();
    assert_like(
        failures([utf16(format!("\u{feff}{PUZZLE}\n")), ascii.clone()].concat()),
        &["2:1: expected 81 cells, found 41"],
    );
    assert_like(
        failures([ascii.repeat(2000), utf16(format!("{PUZZLE}\n"))].concat()),
        &["2001:2: expected 81 cells, found 162", "U+0000"],
    );
}

#[test]
fn utf16_with_no_mark_is_named_and_the_advice_works() {
    let bytes: Vec<_> = PUZZLE.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_like(read(&bytes), &["<encoding=utf-16be>"]);
    assert_eq!(read_with(&bytes, |options| options.encoding = "utf-16be".parse().ok()), [PUZZLE]);
}

#[test]
fn places_count_characters() {
    assert_eq!(last_cell(format!("# é\né,{PUZZLE}")), "2:83");
}

#[test]
fn a_line_like_those_with_links_or_code_must_have_a_board() {
    for lead in ["https://example.org/?p=", "add(\""] {
        for cut in ["", "023406780456089103"] {
            let (whole, cut) = (format!("{lead}{PUZZLE}\")\n"), format!("{lead}{cut}\")\n"));
            assert_like(read(format!("{cut}{whole}{cut}")), &["1:", PUZZLE, "3:"]);
        }
    }
}

#[test]
fn a_board_that_is_cut_short_beside_its_note_is_malformed() {
    for gap in [",", " "] {
        assert_like(read(format!("{PUZZLE}{gap}easy\n.23.5{gap}hard")), &[PUZZLE, "found 5"]);
    }
}

#[test]
fn a_time_after_a_board_is_no_solution() {
    assert_eq!(read(format!("{PUZZLE} 2026-01-02 10:11:12.123456+00:00")), [PUZZLE]);
}

#[test]
fn one_board_hides_no_other_record() {
    let parse = |text| sudoku_check_formats::parse(&crate::json::filled(text), &Options::default());
    for text in
        ["id,puzzle\n#1,$S\n2,$P", "id,puzzle\r#1,$S\r2,$P", "$P\nhttps://sudokupad.app/abc123"]
    {
        assert!(parse(text).unwrap_err().to_string().contains("found several"), "{text}");
    }
    for text in ["$P # solved: $S", "From https://sudokupad.app/abc123\n$P"] {
        assert!(parse(text).is_ok(), "{text}");
    }
}
