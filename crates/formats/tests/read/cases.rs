//! One test for each rule of reading.

use crate::*;

fn rows(board: &str, gap: &str) -> Vec<String> {
    let cells: Vec<_> = board.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(gap)).collect()
}

fn pair() -> String {
    format!("{PUZZLE}/{SOLUTION}")
}

#[test]
fn solutions_are_found_by_name_or_by_position() {
    for text in [
        format!("{PUZZLE},{SOLUTION}"),
        format!("{PUZZLE}:1:{SOLUTION}"),
        format!("1234567812345678 {PUZZLE} {SOLUTION} 9.1"),
        format!("A name,{PUZZLE},{SOLUTION}"),
        format!(
            "Solutions;label;Quizzes;\n\"{SOLUTION}\";easy;\"{PUZZLE}\";\n1 made in 0.03 seconds."
        ),
        format!(
            r#"{{"question": "Solve it", "puzzle": "{PUZZLE}", "ground_truth": "{SOLUTION}"}}"#
        ),
        format!(r#"{{"puzzles": ["{PUZZLE}"], "solutions": ["{SOLUTION}"]}}"#),
        format!(r#"{{"data": [{{"value": "{PUZZLE}", "solution": "{SOLUTION}"}}]}}"#),
    ] {
        assert_eq!(read(&text), [pair()], "{text}");
    }
    let chosen = |options: &mut Options| {
        options.puzzle_column = Some("RÄTSEL".into());
        options.solution_column = Some("1".into());
    };
    let latin1: Vec<u8> =
        format!("Lösung,Rätsel\n{SOLUTION},{PUZZLE}").chars().map(|c| c as u8).collect();
    assert_eq!(read_with(latin1, chosen), [pair()]);
    assert_like(read_with(format!("a,b\n{SOLUTION},{PUZZLE}"), chosen), &["--puzzle-column"]);
    assert_like(read(format!("board,input\n{PUZZLE},{PUZZLE}")), &["--puzzle-column"]);
}

#[test]
fn a_damaged_field_never_promotes_its_neighbour() {
    for gap in [",", " ", "\t"] {
        for damaged in [
            format!("{gap}{SOLUTION}"),
            format!("{}{gap}{SOLUTION}", &PUZZLE[1..]),
            format!("{PUZZLE}{gap}5.3E+80"),
            format!("{PUZZLE}{gap}{}", &SOLUTION[..20]),
        ] {
            let good = format!("{PUZZLE}{gap}{SOLUTION}\n");
            assert_like(read(format!("{damaged}\n{good}{good}")), &["1:", &pair(), &pair()]);
        }
    }
    assert_like(read("puzzle,solution\n1.2E+78,5.3E+80"), &["spreadsheet"]);
    assert_like(read(format!("id,puzzle\n1,{PUZZLE}\n2,\n3,none")), &[PUZZLE, "3:3", "4:3"]);
}

#[test]
fn a_list_has_one_size() {
    let text = format!("{PUZZLE}\n{}\n{PUZZLE}\n", &PUZZLE[..36]);
    assert_like(read(&text), &[PUZZLE, "--size any", PUZZLE]);
    let any = read_with(format!("{PUZZLE}\n12..34..........\n"), |options| {
        options.size = "any".parse().ok()
    });
    assert_eq!(any, [PUZZLE, "12..34.........."]);
}

#[test]
fn sixteen_lines_of_sixteen() {
    let small = "1...............\n";
    assert_eq!(read(small.repeat(16)).len(), 16);
    assert_eq!(read(small.repeat(15) + "5...............").len(), 1);
    let nested = format!("{:?}", [[1; 16]; 16]);
    assert_like(read(&nested), &["--size 16 or --size 4"]);
    assert_eq!(read_with(&nested, |options| options.size = "4".parse().ok()).len(), 16);
}

#[test]
fn alphabets() {
    let line = |start: &str, blank: &str| format!("{start}{}", blank.repeat(256 - start.len()));
    for text in [line("1aG", "."), line("1AG", "0"), line("09F", "*"), line("ajp", "x")] {
        assert_eq!(read(&text), [line("1AG", ".")], "{text}");
    }
    assert_eq!(read(format!("0 9 15{}", " -1".repeat(253))), [line("1AG", ".")]);
    let full = "0123456789ABCDEF".repeat(16);
    assert_like(read(&full), &["--symbols 0-F"]);
    assert_like(
        read_with(&full, |options| options.symbols = "0-F".parse().ok()),
        &["123456789ABCDEFG"],
    );
    let tokens = |options: &mut Options| {
        (options.symbols, options.blank) = ("2-5".parse().ok(), "1".parse().ok())
    };
    assert_like(
        read_with("2345111111111111\n0345111111111111", tokens),
        &["1234....", "0 at r1c1"],
    );
    assert_like(read(format!("a{}", ".".repeat(80))), &["`a` at r1c1"]);
}

#[test]
fn counts_and_titles_are_passed_over_but_stray_digits_are_not() {
    assert_eq!(read(format!("Puzzles for May\n{}\n120\n{PUZZLE}\n", "-".repeat(81))), [PUZZLE]);
    assert_like(
        read(format!("{PUZZLE}\n120\n{PUZZLE}\n.23")),
        &[PUZZLE, "found 3", PUZZLE, "found 3"],
    );
    let grid = rows(PUZZLE, "").join("\n");
    assert_eq!(read(format!("9\n--- Easy 1 ---\n{grid}\n{grid}\n{PUZZLE}")), [PUZZLE; 3]);
    assert_like(read(format!("{grid}\n\n123")), &[PUZZLE, "11:1"]);
    assert_like(read(format!("123456789\n{grid}")), &["found 10"]);
    assert_eq!(read(format!("[Puzzle]\n{grid}\n[Colours]\n{grid}\n[State]\n{grid}")), [PUZZLE; 2]);
}

#[test]
fn dashes_are_a_row_only_where_they_are_blanks() {
    assert_eq!(read("----\n1--2\n----\n3--4"), ["....1..2....3..4"]);
    assert_eq!(read("----\n1..2\n....\n----\n3..4\n...."), ["1..2....3..4...."]);
}

#[test]
fn sheets_keep_their_empty_rows_and_lose_their_margins() {
    let board = format!("{}{}", ".".repeat(9), &PUZZLE[9..]);
    let sheet = rows(&board, ",").join("\n").replace('.', "");
    let margin: Vec<_> = sheet.lines().map(|row| format!(",{row}")).collect();
    assert_eq!(read(format!("Monday,,,,,,,,\n,,,,,,,,\n{sheet}")), [&*board]);
    assert_eq!(read(format!(",,,,,,,,,\n{}", margin.join("\n"))), [&*board]);
    assert_eq!(read(rows(&PUZZLE.replace('.', "0"), ".0,").join(".0,\n") + ".0,"), [PUZZLE]);
}

#[test]
fn pencil_marks_are_named() {
    assert_like(read("12.4..78.".repeat(81)), &["pencil marks"]);
    assert_like(read("| 12 3 4 | 567 8 9 | 1 25 6 |\n".repeat(9)), &["pencil marks"]);
}

#[test]
fn places_are_those_of_the_cells() {
    assert_eq!(last_cell(format!("# é\né,{PUZZLE}")), "2:83");
    assert_eq!(last_cell("1 . │ . .\r. . │ . .\r\n\r\n. . │ . .\n. . │ . 2"), "5:9");
    assert_eq!(last_cell("{\"grid\":\n [[1,0,0,0],[0,0,0,0],[0,0,0,0],\n  [0,0,0, 2]]}"), "3:11");
    assert_eq!(last_cell("n,puzzle\n1,\"1...\n....\n....\n...2\""), "5:4");
}

#[test]
fn long_json_lists_are_streamed_and_truncation_keeps_what_came_before() {
    let record = format!("{{\"puzzle\": {:?}}}", PUZZLE.parse::<Board>().unwrap().values());
    let text = format!("{{\"records\": [{}], \"n\": 1}}", vec![record.clone(); 13_000].join(",\n"));
    assert!(read(&text) == vec![PUZZLE; 13_000]);
    assert_like(
        read(format!("[{record}, {record}, {}", &record[..30])),
        &[PUZZLE, PUZZLE, "truncated"],
    );
    assert_like(read(format!("{{\"a\": [{record}, {}", &record[..30])), &[PUZZLE, "truncated"]);
    assert_like(
        read(format!("{record}\n{record}\n{}", &record[..30])),
        &[PUZZLE, PUZZLE, "truncated"],
    );
}

#[test]
fn input_past_a_cap_is_refused_by_name() {
    assert_like(read("[".repeat(100)), &["cap of 64 levels"]);
    assert_like(read(format!("[{}", "1,".repeat(1_100_000))), &["cap of 1000000"]);
    let long = format!("{PUZZLE}\n{PUZZLE}\n{}\n{PUZZLE}", "1".repeat(33 << 20));
    assert_like(read(&long), &[PUZZLE, PUZZLE, "cap of 32 MiB"]);
    assert_like(read_file(&long), &[PUZZLE, PUZZLE, "cap of 32 MiB"]);
}

fn npy(dtype: &str, fortran: bool, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), &Vec::from_iter(data)]
        .concat()
}

#[test]
fn numpy_arrays() {
    let boards = [PUZZLE, SOLUTION].map(|text| text.parse::<Board>().unwrap());
    let at = |board: usize, row: usize, column: usize| boards[board % 2].values()[row * 9 + column];
    let count = 3000;
    let in_c_order = || (0..count * 81).map(|nth| at(nth / 81, nth / 9 % 9, nth % 9));
    let in_fortran_order =
        (0..count * 81).map(|nth| at(nth % count, nth / count % 9, nth / count / 9));
    for bytes in [
        npy("|u1", false, "(3000, 81)", in_c_order()),
        npy(">i2", false, "(3000, 9, 9)", in_c_order().flat_map(|value| [0, value])),
        npy("<u2", true, "(3000, 9, 9)", in_fortran_order.flat_map(|value| [value, 0])),
    ] {
        assert!(
            read(&bytes) == [PUZZLE, SOLUTION].repeat(1500) && read_file(&bytes) == read(&bytes)
        );
        assert!(read(&bytes[..bytes.len() - 1]).pop().unwrap().contains("truncated"));
        assert!(read_file(&bytes[..bytes.len() - 1]).pop().unwrap().contains("truncated"));
    }
    assert_like(read(npy("<i2", false, "(4, 4)", [0, 1].repeat(16))), &["[0, 0]: 256 at r1c1"]);
    assert_like(read(npy("|u1", false, "(16, 16)", [0; 256])), &["--size"]);
    assert_like(read(npy("|O", false, "(9, 9)", [])), &["only integers"]);
    assert_like(read(npy("|u1", false, "(1, 80)", [0; 80])), &["found [1, 80]"]);
}

#[test]
fn forms_that_other_programs_save() {
    let groups: Vec<_> =
        SOLUTION.as_bytes().chunks(3).map(|group| group.escape_ascii().to_string()).collect();
    assert_eq!(read(format!("puzzle;solution\n{PUZZLE};{}", groups.join("\u{202f}"))), [pair()]);
    assert_eq!(read(format!("Grid\n{}", rows(PUZZLE, "").join("/"))), [PUZZLE]);
    let line = format!("{{\"puzzle\": \"{PUZZLE}\"}}\n");
    assert_eq!(read(format!("```json\n{line}{line}{line}```")), [PUZZLE; 3]);
    assert_eq!(
        read(rows(PUZZLE, ",").join("\n").replace('.', "").replacen('\n', "\n\n", 1)),
        [PUZZLE]
    );
    let good = format!("{PUZZLE},{SOLUTION}\n");
    assert_like(read(format!("{good}{good}{PUZZLE},NaN")), &[&pair(), &pair(), "found one board"]);
}

#[test]
#[cfg(feature = "xml")]
fn the_examples_in_the_manual() {
    let page = std::fs::read_to_string("../../docs/formats.md").unwrap();
    let examples: Vec<_> =
        page.split("```board\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(examples.len(), 8);
    examples.into_iter().for_each(|example| assert_like(read(example), &["1..4.4....4.4..1"]));
}

#[test]
fn decorated_grids_are_read_or_reported_and_never_skipped() {
    let (grid, spaced) = (rows(PUZZLE, "").join("\n"), rows(PUZZLE, " "));
    let barred = rows(PUZZLE, "")
        .iter()
        .map(|row| format!("{}!{}!{}\n", &row[..3], &row[3..6], &row[6..]))
        .collect();
    let floats = rows(PUZZLE, ",").into_iter().zip(0..).map(|(row, nth)| {
        let cell = |cell| if cell == "." { String::new() } else { format!("{cell}.0") };
        format!("{nth},{}\n", row.split(',').map(cell).collect::<Vec<_>>().join(","))
    });
    let names: Vec<_> = (0..81).map(|nth| format!("c{nth}")).collect();
    for text in [
        format!("Date: 2024-01-02\n{grid}\nRating: 7.2/1.2/1.2"),
        format!("board = {:?}", rows(PUZZLE, "")),
        format!("board = \"\"\"{grid}\"\"\""),
        format!("> {}", spaced.join("\n> ")),
        format!(",0\n0,{PUZZLE}"),
        format!(",0,1,2,3,4,5,6,7,8\n{}", floats.collect::<String>()),
        format!("{}\n{}", names.join(","), rows(PUZZLE, ",").join(",")),
        barred,
    ] {
        assert_eq!(read(&text), [PUZZLE], "{text}");
    }
    assert_like(
        read(format!("{grid}\n\nINFO:root:{}", spaced.join("\nINFO:root:"))),
        &[PUZZLE, "11:"],
    );
    assert_like(
        read(format!("puzzle,solution\n#N/A,{SOLUTION}\n{PUZZLE},{SOLUTION}")),
        &["2:1", &pair()],
    );
}

#[test]
fn json_tables_keep_their_pairs_and_nested_rules_count() {
    let split =
        format!(r#"{{"columns": ["puzzle", "solution"], "data": [["{PUZZLE}", "{SOLUTION}"]]}}"#);
    assert_eq!(read(split), [pair()]);
    assert_like(
        read(format!(r#"{{"puzzle": "{PUZZLE}", "rules": {{"thermos": [1]}}}}"#)),
        &["not checked"],
    );
    assert_eq!(
        read(format!(r#"{{"puzzle": "{PUZZLE}", "rules": "Normal rules", "meta": {{"id": 1}}}}"#)),
        [PUZZLE]
    );
}
