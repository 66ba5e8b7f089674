//! Workbooks: `.xlsx`, `.ods` and `.xls`.

use std::io::{Cursor, Write};

use crate::*;

/// An `.xlsx` with some sheets, each `(attributes, contents)`, and `more` files.
fn xlsx(sheets: &[(&str, String)], settings: &str, more: &[(&str, String)]) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, kind, target: &str| {
        format!("<Relationship Id='r{id}' Type='{TYPES}/{kind}' Target='{target}'/>")
    };
    let paths = Vec::from_iter((0..sheets.len()).map(|nth| format!("xl/worksheets/{nth}.xml")));
    let (mut list, mut links, mut files) = (String::new(), String::new(), more.to_vec());
    for (nth, (attributes, contents)) in sheets.iter().enumerate() {
        list += &format!("<sheet {attributes} r:id='r{nth}'/>");
        links += &link(nth, "worksheet", &paths[nth]["xl/".len()..]);
        files.push((&paths[nth], format!("<worksheet>{contents}</worksheet>")));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    files.extend([
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        (
            "xl/workbook.xml",
            format!("<workbook xmlns:r='{TYPES}'><sheets>{list}</sheets>{settings}</workbook>"),
        ),
    ]);
    zip_of(&files, false)
}

/// A sheet's contents, from `(name, content)` in reading order. XML is taken as it is.
fn sheet(extent: &str, cells: &[(&str, &str)]) -> String {
    let cell = |(name, content): &(&str, &str)| match content.parse::<f64>() {
        _ if content.contains('<') => format!("<row><c r='{name}' {content}</c></row>"),
        Ok(_) if content.len() < 16 => format!("<row><c r='{name}'><v>{content}</v></c></row>"),
        _ => format!("<row><c r='{name}' t='inlineStr'><is><t>{content}</t></is></c></row>"),
    };
    format!(
        "<dimension ref='{extent}'/><sheetData>{}</sheetData>",
        String::from_iter(cells.iter().map(cell))
    )
}

fn may(extent: &str, cells: &[(&str, &str)]) -> Vec<u8> {
    xlsx(&[("name='May'", sheet(extent, cells))], "", &[])
}

/// A 4×4 grid with `content` in B1.
fn grid_with(content: &str) -> [(&'static str, String); 1] {
    [("name='May'", sheet("A1:D4", &[("A1", "1"), ("B1", content), ("C1", "3"), ("D4", "4")]))]
}

const GRID: &str = "1.3............4";

#[test]
fn a_grid_may_stand_below_a_title() {
    let grid = may("A1:E6", &[("A1", "A title"), ("B3", "1"), ("C5", "3"), ("E6", "4")]);
    assert_eq!(read(&grid), ["1........3.....4"]);
    assert_eq!(last_cell(&grid), "May!E6");
}

#[test]
fn a_board_that_became_a_number_is_named() {
    let cells = [
        ("A1", "Puzzle"),
        ("B1", "Solution"),
        ("A2", PUZZLE),
        ("B2", SOLUTION),
        ("A3", PUZZLE),
        ("B3", "1.2E+80"),
    ];
    assert_like(read(may("A1:B3", &cells)), &[SOLUTION, "May!B3: in the solution: a spreadsheet"]);
}

#[test]
fn hidden_sheets_are_read() {
    let one = |board| sheet("A1", &[("A1", board)]);
    let sheets = [("name='a'", one(PUZZLE)), ("name='b' state='veryHidden'", one(SOLUTION))];
    assert_eq!(read(xlsx(&sheets, "", &[])), [PUZZLE, SOLUTION]);
}

#[test]
fn no_sheet_or_cell_hides_behind_another() {
    let one = |board| ("name='a'", sheet("A1", &[("A1", board)]));
    assert_like(read(xlsx(&[one(PUZZLE), one(SOLUTION)], "", &[])), &["two sheets are called `a`"]);
    assert_like(read(may("A1", &[("A1", SOLUTION), ("A1", PUZZLE)])), &["stored twice"]);
}

#[test]
fn a_formula_that_was_never_calculated_is_no_blank() {
    let settings = "<calcPr fullCalcOnLoad='1'/>";
    for (content, settings) in [
        ("><f>A1</f><v/>", ""),
        ("><f t='shared' si='0'/>", ""),
        ("><f>A1</f><v>0</v>", ""),
        ("t='str'><f>A1</f><v></v>", settings),
    ] {
        assert_like(read(xlsx(&grid_with(content), settings, &[])), &["May!B1: `=formula`"]);
    }
}

#[test]
fn a_formula_that_excel_calculated_may_be_a_blank() {
    for content in ["><f>F9</f><v>0</v>", "t='str'><f>F9</f><v></v>"] {
        let bytes = xlsx(&grid_with(content), "", &[("xl/calcChain.xml", String::new())]);
        assert_eq!(read(bytes), [GRID]);
    }
}

#[test]
fn an_error_is_no_blank() {
    for content in ["t='e'><v>#N/A</v>", "t='e'><v></v>"] {
        assert_like(read(xlsx(&grid_with(content), "", &[])), &["May!B1: `#"]);
    }
}

#[test]
fn a_whole_grid_of_formulas_or_errors_is_not_passed_over() {
    for cell in ["<c><f>A1</f></c>", "<c t='e'><v>#REF!</v></c>"] {
        let grid = format!(
            "<sheetData>{}</sheetData>",
            format!("<row>{}</row>", cell.repeat(9)).repeat(9)
        );
        let sheets = [("name='a'", sheet("A1", &[("A1", PUZZLE)])), ("name='b'", grid)];
        assert!(
            read(xlsx(&sheets, "", &[]))
                .pop()
                .unwrap()
                .contains("b!A1: these cells could be a board")
        );
    }
}

#[test]
fn styles_are_bounded() {
    let bytes = xlsx(&[], "", &[("xl/styles.xml", "<xf/>".repeat(1_000_001))]);
    assert_like(read(bytes), &["more styles than the cap"]);
}

#[test]
fn a_far_away_cell_is_read() {
    let found = read(may(
        "A1:XFD1048576",
        &[("A1", PUZZLE), ("A1048576", SOLUTION), ("XFD1048576", "end")],
    ));
    assert_eq!(found, [PUZZLE, SOLUTION]);
}

#[test]
fn a_long_text_may_not_be_repeated_without_end() {
    let strings = format!("<sst><si><t>{}</t></si></sst>", "a".repeat(1 << 20));
    let cells =
        format!("<sheetData>{}</sheetData>", "<row><c t='s'><v>0</v></c></row>".repeat(3000));
    let bytes = xlsx(&[("name='a'", cells)], "", &[("xl/sharedStrings.xml", strings)]);
    assert_like(read(bytes), &["256 rows unpacks to more than the cap of 32 MiB"]);
}

#[test]
fn an_archive_may_not_unpack_without_end() {
    let bytes = xlsx(&[("name='a'", " ".repeat(40 << 20))], "", &[]);
    assert_like(read(bytes), &["the archive unpacks to more than the cap"]);
}

#[test]
fn a_cut_workbook_is_an_error() {
    for bytes in [may("A1", &[("A1", PUZZLE)]), ods(""), xls(&[], &[])] {
        assert_like(read(&bytes[..bytes.len() / 4]), &["truncated or corrupt"]);
    }
}

/// An `.ods` with one sheet. In `rows`, `row` and `cell` are short for their tags.
fn ods(rows: &str) -> Vec<u8> {
    let rows = rows
        .replace("row", "table:table-row")
        .replace("cell", "table:table-cell")
        .replace("down=", "table:number-rows-repeated=")
        .replace("across=", "table:number-columns-repeated=");
    let content = format!("<doc><table:table table:name='May'>{rows}</table:table></doc>");
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zip_of(&[("mimetype", kind), ("META-INF/manifest.xml", ""), ("content.xml", &content)], false)
}

/// As [`grid_with`], with the padding that LibreOffice writes.
fn ods_grid_with(cell: &str) -> Vec<u8> {
    ods(&format!(
        "<row><cell office:value='1'/>{cell}<cell office:value='3'/><cell across='1021'/></row>
        <row down='2'><cell across='1024'/></row>
        <row><cell across='3'/><cell office:value='4'/></row>
        <row down='1048572'><cell across='1024'/></row>"
    ))
}

#[test]
fn ods_padding_is_no_part_of_a_grid() {
    assert_eq!(read(ods_grid_with("<cell/>")), [GRID]);
}

#[test]
fn ods_repeats_are_expanded() {
    let bytes = ods(
        "<row down='4'><cell across='2' office:value='1'/><cell office:value='2'/><cell/></row>",
    );
    assert_eq!(read(bytes), ["112.".repeat(4)]);
}

#[test]
fn ods_text_is_that_of_the_paragraphs_and_not_of_a_comment() {
    let (start, end) = PUZZLE.split_at(40);
    let comment = "<office:annotation><text:p>12</text:p></office:annotation>";
    let text = format!("<text:p>{start}<text:span>{end}</text:span></text:p>");
    assert_eq!(read(ods(&format!("<row><cell>{comment}{text}</cell></row>"))), [PUZZLE]);
}

#[test]
fn ods_formulas_and_errors_are_no_blanks() {
    for cell in [
        "<cell table:formula='of:=A1'/>",
        "<cell table:formula='of:=A1' office:value='0'/>",
        "<cell calcext:value-type='error' office:string-value=''><text:p>#REF!</text:p></cell>",
    ] {
        assert_like(read(ods_grid_with(cell)), &["May!B1"]);
    }
}

#[test]
fn ods_counts_are_bounded() {
    for (rows, cause) in [
        ("<row down='1000000'><cell across='16000' office:value='1'/></row>", "cap of 32 MiB"),
        ("<row down='4000000000'><cell office:value='1'/></row>", "outside the sheet"),
        ("<row><cell><text:p><text:s text:c='4000000000'/></text:p></cell></row>", "cap of 32 MiB"),
    ] {
        assert!(read(ods(rows)).pop().unwrap().contains(cause), "{rows}");
    }
}

fn record(kind: u16, data: &[u8]) -> Vec<u8> {
    [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
}

fn xls_cell(kind: u16, row: u16, column: u16, data: &[u8]) -> Vec<u8> {
    record(kind, &[&row.to_le_bytes(), &column.to_le_bytes(), &[0; 2], data].concat())
}

fn xls_number(row: u16, column: u16, number: f64) -> Vec<u8> {
    xls_cell(0x203, row, column, &number.to_le_bytes())
}

fn xls_text(row: u16, string: u32) -> Vec<u8> {
    xls_cell(0xfd, row, 0, &string.to_le_bytes())
}

/// An `.xls` with one sheet. Each of the shared `strings` is split between two records.
fn xls(strings: &[&str], cells: &[Vec<u8>]) -> Vec<u8> {
    let start = |kind| record(0x809, &[[0, 6, kind, 0], [0; 4], [0; 4], [0; 4]].concat());
    let end = record(0x0a, &[]);
    let mut table = record(0xfc, &[0; 8]);
    for string in strings {
        let (head, tail) = string.as_bytes().split_at(string.len() / 2);
        table
            .extend(record(0x3c, &[&(string.len() as u16).to_le_bytes()[..], &[0], head].concat()));
        table.extend(record(0x3c, &[&[0], tail].concat()));
    }
    let globals = |offset: usize| {
        let sheet = record(0x85, &[&(offset as u32).to_le_bytes()[..], b"\0\0\x03\0May"].concat());
        [start(5), sheet, table.clone(), end.clone()].concat()
    };
    let records = [globals(globals(0).len()), start(0x10), cells.concat(), end.clone()].concat();
    let mut container = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    container.create_stream("Workbook").unwrap().write_all(&records).unwrap();
    container.into_inner().into_inner()
}

#[test]
fn xls_texts_read() {
    assert_eq!(
        read(xls(&[PUZZLE, SOLUTION], &[xls_text(0, 1), xls_text(1, 0)])),
        [SOLUTION, PUZZLE]
    );
}

#[test]
fn xls_formulas_count_only_with_a_real_result() {
    let with = |result: [u8; 8]| {
        let formula = xls_cell(6, 0, 1, &[&result[..], &[0; 6], b"\x03\0\x1e\x02\0"].concat());
        read(xls(
            &[],
            &[xls_number(0, 0, 1.0), formula, xls_number(0, 2, 3.0), xls_number(3, 3, 4.0)],
        ))
    };
    assert_eq!(with(2f64.to_le_bytes()), ["123............4"]);
    for placeholder in [[0; 8], *b"\x03\0\0\0\0\0\xff\xff"] {
        assert_like(with(placeholder), &["May!B1: `=formula`"]);
    }
}

#[test]
fn xls_text_that_is_missing_is_no_blank() {
    assert_like(read(xls(&[PUZZLE], &[xls_text(0, 0), xls_text(1, 1)])), &["text is missing"]);
}

#[test]
fn xls_sheets_are_bounded() {
    let repeated =
        xls(&[&"a".repeat(16_000)], &Vec::from_iter((0..5000).map(|row| xls_text(row, 0))));
    let far_apart = xls(&[], &[xls_number(0, 0, 1.0), xls_number(u16::MAX, 255, 1.0)]);
    for bytes in [repeated, far_apart] {
        assert_like(read(bytes), &["the workbook unpacks to more than the cap"]);
    }
}
