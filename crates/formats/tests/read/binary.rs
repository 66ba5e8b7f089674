//! The formats behind features.

use std::io::{Cursor, Write};
use std::sync::Arc;

use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::file::writer::SerializedFileWriter;

use crate::*;

#[test]
fn compressed_input_and_its_truncation() {
    let text = format!("{PUZZLE}\n{SOLUTION}\n").repeat(4000);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    for bytes in [gzip.finish().unwrap(), zstd::encode_all(text.as_bytes(), 1).unwrap()] {
        assert!(read(bytes.repeat(2)) == [PUZZLE, SOLUTION].repeat(8000));
        let mut cut = read(&bytes[..bytes.len() - 12]);
        assert!(cut.pop().unwrap().contains("truncated"));
        assert!(cut.len() > 1000 && cut.iter().all(|board| board.len() == 81));
    }
}

#[test]
fn xml_places_and_truncation() {
    let text = format!("<?xml version=\"1.0\"?>\n<opensudoku>\n  <game data=\"{PUZZLE}\"/><game/>");
    assert_like(read(&text), &[PUZZLE, "no `data`", "truncated"]);
    assert_eq!(last_cell(text + "</opensudoku>"), "3:95");
}

#[test]
fn parquet_tables() {
    let schema = "message m { required binary solution (UTF8); required binary puzzle (UTF8); }";
    let schema = Arc::new(parquet::schema::parser::parse_message_type(schema).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    for puzzle in [PUZZLE, &PUZZLE[1..]] {
        let mut group = writer.next_row_group().unwrap();
        for text in [SOLUTION, puzzle] {
            let mut column = group.next_column().unwrap().unwrap();
            column
                .typed::<ByteArrayType>()
                .write_batch(&[ByteArray::from(text)], None, None)
                .unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    let bytes = writer.into_inner().unwrap();
    assert_like(
        read(&bytes),
        &[&format!("{PUZZLE}/{SOLUTION}"), "row 2, column puzzle: expected 81"],
    );
    assert_like(read(&bytes[..bytes.len() - 9]), &["truncated or corrupt"]);
}

/// A workbook with one sheet, whose cells are `(name, content)` in reading order.
fn workbook(extent: &str, cells: &[(&str, &str)]) -> Vec<u8> {
    let cell = |(name, content): &(&str, &str)| match content.parse::<f64>() {
        _ if content.starts_with('=') => {
            format!("<row><c r='{name}'><f>{}</f><v/></c></row>", &content[1..])
        }
        Ok(_) if content.len() < 16 => format!("<row><c r='{name}'><v>{content}</v></c></row>"),
        _ => format!("<row><c r='{name}' t='inlineStr'><is><t>{content}</t></is></c></row>"),
    };
    let cells: String = cells.iter().map(cell).collect();
    let relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind, target| {
        format!(
            "<Relationships><Relationship Id='a' Type='{relations}/{kind}' Target='{target}'/></Relationships>"
        )
    };
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            format!(
                "<workbook xmlns:r='{relations}'><sheets><sheet name='May' r:id='a'/></sheets></workbook>"
            ),
        ),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/one.xml")),
        (
            "xl/worksheets/one.xml",
            format!(
                "<worksheet><dimension ref='{extent}'/><sheetData>{cells}</sheetData></worksheet>"
            ),
        ),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn worksheets_as_grids_and_as_tables() {
    let grid = workbook("A1:E6", &[("A1", "A title"), ("B3", "1"), ("C5", "3"), ("E6", "4")]);
    assert_eq!(read(&grid), ["1........3.....4"]);
    assert_eq!(last_cell(&grid), "May!E6");
    let formula = workbook("A1:D4", &[("A1", "1"), ("B1", "=1+1"), ("C1", "3"), ("D4", "4")]);
    assert_like(read(formula), &["May!B1: `=formula`"]);
    let cells = [
        ("A1", "Puzzle"),
        ("B1", "Solution"),
        ("A2", PUZZLE),
        ("B2", SOLUTION),
        ("A3", PUZZLE),
        ("B3", "1.2E+80"),
    ];
    assert_like(
        read(workbook("A1:B3", &cells)),
        &[SOLUTION, "May!B3: in the solution: a spreadsheet"],
    );
    assert_like(read(&grid[..100]), &["truncated or corrupt"]);
}
