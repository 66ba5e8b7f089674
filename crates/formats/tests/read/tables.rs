//! Tables with a header.

use crate::*;

#[test]
fn columns_are_found_by_name() {
    let text = format!(
        "Solutions;label;Quizzes;\n\"{SOLUTION}\";easy;\"{PUZZLE}\";\n1 made in 0.03 seconds."
    );
    assert_eq!(read(text), [pair()]);
    assert_eq!(read(format!("doc.solution,doc.puzzle\n{SOLUTION},{PUZZLE}")), [pair()]);
}

#[test]
fn a_chosen_name_matches_through_a_byte_that_is_not_utf8() {
    let chosen = |options: &mut Options| {
        options.puzzle_column = Some("RÄTSEL".into());
        options.solution_column = Some("1".into());
    };
    let latin1: Vec<_> =
        format!("Lösung,Rätsel\n{SOLUTION},{PUZZLE}").chars().map(|c| c as u8).collect();
    assert_eq!(read_with(latin1, chosen), [pair()]);
    assert_like(read_with(format!("a,b\n{SOLUTION},{PUZZLE}"), chosen), &["no such column or key"]);
}

#[test]
fn two_columns_that_could_be_the_puzzle_are_refused() {
    assert_like(read(format!("board,input\n{PUZZLE},{PUZZLE}")), &["<puzzle-column>"]);
}

#[test]
fn a_row_with_no_board_is_malformed() {
    assert_like(read(format!("id,puzzle\n1,{PUZZLE}\n2,\n3,none")), &[PUZZLE, "3:3", "4:3"]);
    assert_like(read(format!("puzzle\n{PUZZLE}\n\"\"\n{PUZZLE}")), &[PUZZLE, "3:1", PUZZLE]);
    let text = format!("puzzle,solution\n#N/A,{SOLUTION}\n,\n{PUZZLE},{SOLUTION}");
    assert_like(read(text), &["2:1", "3:1", &pair()]);
}

#[test]
fn empty_rows_at_the_end_are_padding() {
    assert_eq!(passes(format!("id,puzzle\n1,{PUZZLE}\n{}", ",\n".repeat(200_000))), 1);
}

#[test]
fn a_board_that_a_spreadsheet_destroyed_is_named() {
    assert_like(read("puzzle,solution\n1.2E+78,5.3E+80"), &["spreadsheet"]);
}

#[test]
fn a_board_that_a_spreadsheet_keeps_as_text_is_read() {
    assert_eq!(read(format!("puzzle,solution\n=\"{PUZZLE}\",'{SOLUTION}")), [pair()]);
    let groups: Vec<_> =
        SOLUTION.as_bytes().chunks(3).map(|g| g.escape_ascii().to_string()).collect();
    assert_eq!(read(format!("puzzle;solution\n{PUZZLE};{}", groups.join("\u{202f}"))), [pair()]);
}

#[test]
fn an_id_may_start_with_a_hash() {
    let text = format!("id,puzzle\n#1,{PUZZLE}\n# 2,{PUZZLE}\n#3,123\n#note, a remark");
    assert_like(read(text), &[PUZZLE, "4:4"]);
}

#[test]
fn a_missing_solution_names_an_option_that_works() {
    let text = format!("puzzle,solution\n{PUZZLE},\n{PUZZLE}\n{PUZZLE},{BROKEN}");
    assert_like(read(&text), &["<solution-column=none>", "<solution-column=none>", BROKEN]);
    assert_eq!(
        read_with(&text, |options| options.solution_column = Some("none".into())),
        [PUZZLE; 3]
    );
}

#[test]
fn a_table_that_is_joined_on_must_have_the_same_columns() {
    let table = format!("id,puzzle\n1,{PUZZLE}\n");
    assert_eq!(passes(format!("{table}\u{feff}{table}\"ID\",\"Puzzle\"\n2,{PUZZLE}")), 3);
    let other = format!("{table}id,puzzle,variant\n1,{PUZZLE},diagonal");
    assert_like(read(other), &[PUZZLE, PUZZLE, "3:1: a table with other columns"]);
}

#[test]
fn numbered_columns_are_the_cells_of_one_board() {
    let names =
        |stem: &str| (0..81).map(|nth| format!("{stem}{nth}")).collect::<Vec<_>>().join(",");
    let (puzzle, solution) =
        (rows(PUZZLE, ",").join(",").replace('.', ""), rows(SOLUTION, ",").join(","));
    assert_eq!(read(format!("{}\n{puzzle}", names("c"))), [PUZZLE]);
    assert_eq!(read(format!(",{}\n0,{puzzle}\n1,{puzzle}", names(""))), [PUZZLE; 2]);
    assert_eq!(read(format!("{},{}\n{puzzle},{solution}", names("p"), names("s"))), [pair()]);
    let long = format!("{}\n{puzzle}\n{puzzle}\n{puzzle},1", names("c"));
    assert_like(read(long), &[PUZZLE, PUZZLE, "expected 81 fields, found 82"]);
}

#[test]
fn a_header_of_numbers_is_no_board() {
    assert_eq!(read(format!(",0\n0,{PUZZLE}")), [PUZZLE]);
    assert_eq!(read(format!("0,1\n{PUZZLE},{SOLUTION}")), [pair()]);
}

#[test]
fn places_are_found_within_a_field() {
    assert_eq!(last_cell("n,puzzle\n1,\"1...\n....\n....\n...2\""), "5:4");
}

#[test]
fn empty_rows_around_a_title_are_only_space() {
    let title = ",,,\nReport,,,\n,,,\n";
    assert_eq!(read(format!("{title}id,puzzle,a,b\n1,{PUZZLE},,")), [PUZZLE]);
    assert_eq!(read(format!("{title}Monday,,,\n1,,,4\n,4,,\n,,4,\n4,,,1")), ["1..4.4....4.4..1"]);
}

#[test]
fn fields_read_as_the_crate_csv_writes_them() {
    let rng = &mut fastrand::Rng::with_seed(14);
    for delimiter in *b",;\t" {
        let mut name = |_| {
            let inside: String = (0..6)
                .map(|_| rng.choice("a\",;\t\n é".chars().collect::<Vec<_>>()).unwrap())
                .collect();
            format!("a{inside}z")
        };
        let names: Vec<_> = (0..200).map(&mut name).collect();
        let mut table = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        table.write_record(["by", "puzzle"]).unwrap();
        names.iter().for_each(|name| table.write_record([name, PUZZLE]).unwrap());
        let mut options = Options::default();
        options.group_columns = vec!["by".into()];
        let records = Reader::new(&table.into_inner().unwrap()[..], options).read_all().unwrap();
        assert!(records.iter().map(|record| record.group().unwrap()).eq(&names));
    }
}

#[test]
fn an_html_table_is_refused_by_name() {
    let rows = rows(SOLUTION, "</td><td>").join("</td></tr>\n<tr><td>");
    let html = format!("{PUZZLE}\n<tr><td>{rows}</td></tr>");
    assert!(read(html).pop().unwrap().contains("HTML table"));
}

#[test]
fn a_quoted_field_of_several_lines_does_not_change_the_delimiter() {
    let row = "7,..343412..434321,\"one\ntwo,3\",1234341221434321\n";
    let text = format!("id,quiz,note,answer\n{}", row.repeat(3));
    let records = Reader::new(text.as_bytes(), Options::default()).read_all().unwrap();
    assert!(records.len() == 3 && records.iter().all(|record| record.solution().is_some()));
}
