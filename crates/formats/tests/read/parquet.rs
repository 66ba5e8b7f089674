//! Parquet tables.

use std::ops::Range;
use std::sync::Arc;

use ::parquet::basic::{Compression, Encoding};
use ::parquet::column::page::Page;
use ::parquet::column::writer::ColumnWriter;
use ::parquet::data_type::ByteArray;
use ::parquet::file::properties::{WriterProperties, WriterPropertiesBuilder, WriterVersion};
use ::parquet::file::reader::{FileReader, SerializedFileReader};
use ::parquet::file::writer::SerializedFileWriter;
use ::parquet::schema::parser::parse_message_type;
use sudoku_check_formats::Answers;
use sudoku_check_testing::{solved, thinned};

use crate::*;

/// The contents of a leaf column. It has numbers or texts, and levels if its place needs them.
#[derive(Clone, Default)]
struct Leaf {
    numbers: Vec<f64>,
    texts: Vec<ByteArray>,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

fn texts(texts: &[impl AsRef<[u8]>]) -> Leaf {
    Leaf {
        texts: texts.iter().map(|text| text.as_ref().to_vec().into()).collect(),
        ..Leaf::default()
    }
}

fn number(number: f64) -> Leaf {
    Leaf { numbers: vec![number], ..Leaf::default() }
}

/// `rows` lists of the puzzle's cells, each as `cell` has it. `None` is a null.
fn lists(rows: usize, cell: impl Fn(u8) -> Option<f64>) -> Leaf {
    let cells = || values(PUZZLE).cycle().take(81 * rows).map(&cell);
    Leaf {
        numbers: cells().flatten().collect(),
        definitions: cells().map(|cell| 1 + i16::from(cell.is_some())).collect(),
        repetitions: (0..81 * rows).map(|nth| i16::from(nth % 81 > 0)).collect(),
        ..Leaf::default()
    }
}

fn list_of(item: &str) -> String {
    format!("required group puzzle (LIST) {{ repeated group list {{ optional {item}; }} }}")
}

const PAIR: &str = "required binary puzzle (UTF8); required binary solution;";
const TEXT: &str = "required binary puzzle (UTF8);";

fn table(fields: &str, leaves: &[Leaf]) -> Vec<u8> {
    table_with(fields, &[leaves], WriterProperties::builder())
}

fn table_with(fields: &str, groups: &[&[Leaf]], settings: WriterPropertiesBuilder) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(&format!("message m {{ {fields} }}")).unwrap());
    let mut writer =
        SerializedFileWriter::new(Vec::new(), schema, settings.build().into()).unwrap();
    for leaves in groups {
        let mut group = writer.next_row_group().unwrap();
        for leaf in *leaves {
            let mut column = group.next_column().unwrap().unwrap();
            macro_rules! write {
                ($writer:ident, $field:ident, $convert:expr) => {
                    $writer.write_batch(
                        &Vec::from_iter(leaf.$field.iter().cloned().map($convert)),
                        Some(&leaf.definitions[..]).filter(|levels| !levels.is_empty()),
                        Some(&leaf.repetitions[..]).filter(|levels| !levels.is_empty()),
                    )
                };
            }
            let written = match column.untyped() {
                ColumnWriter::BoolColumnWriter(out) => write!(out, numbers, |n| n != 0.0),
                ColumnWriter::Int32ColumnWriter(out) => write!(out, numbers, |n| n as i32),
                ColumnWriter::Int64ColumnWriter(out) => write!(out, numbers, |n| n as i64),
                ColumnWriter::Int96ColumnWriter(out) => {
                    write!(out, numbers, |n| vec![n as u32; 3].into())
                }
                ColumnWriter::FloatColumnWriter(out) => write!(out, numbers, |n| n as f32),
                ColumnWriter::DoubleColumnWriter(out) => write!(out, numbers, |n| n),
                ColumnWriter::ByteArrayColumnWriter(out) => write!(out, texts, |text| text),
                ColumnWriter::FixedLenByteArrayColumnWriter(out) => write!(out, texts, Into::into),
            };
            written.unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

fn zstd() -> WriterPropertiesBuilder {
    WriterProperties::builder().set_compression(Compression::ZSTD(Default::default()))
}

#[test]
fn rows_are_numbered_across_groups() {
    let groups = [PUZZLE, &PUZZLE[1..]].map(|puzzle| [texts(&[puzzle]), texts(&[SOLUTION])]);
    let bytes = table_with(PAIR, &[&groups[0], &groups[1]], zstd());
    assert_like(read(bytes), &[&pair(), "row 2, column puzzle: expected 81"]);
}

#[test]
fn every_codec_and_version_reads_over_many_pages() {
    let fields = list_of("int32 item") + "required binary solution;";
    let leaves = [lists(500, |value| (value > 0).then_some(value.into())), texts(&[SOLUTION; 500])];
    for codec in ["uncompressed", "snappy", "gzip(1)", "brotli(1)", "lz4", "lz4_raw", "zstd(1)"] {
        for version in [WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0] {
            let settings = WriterProperties::builder()
                .set_compression(codec.parse().unwrap())
                .set_writer_version(version)
                .set_dictionary_enabled(codec == "snappy")
                .set_data_page_row_count_limit(100);
            assert!(
                read_file(table_with(&fields, &[&leaves], settings)) == vec![pair(); 500],
                "{codec}"
            );
        }
    }
}

#[test]
fn a_struct_s_members_have_dotted_names() {
    let fields = format!("required group doc {{ {PAIR} }}");
    let bytes = table(&fields, &[texts(&[PUZZLE; 2]), texts(&[SOLUTION, "?"])]);
    assert_like(read(bytes), &[&pair(), "row 2, column doc.solution"]);
}

#[test]
fn lists_nest() {
    let fields = "required group puzzle (LIST) { repeated group list {
        required group row (LIST) { repeated int64 array; } } }";
    let level = |nth| i16::from(nth > 0) + i16::from(nth % 9 > 0);
    let cells =
        Leaf { repetitions: (0..81).map(level).collect(), ..lists(1, |value| Some(value.into())) };
    assert_eq!(read(table(fields, &[cells])), [PUZZLE]);
}

#[test]
fn a_chat_is_a_list_of_structs() {
    let fields = format!(
        "{TEXT} required group response (LIST) {{ repeated group list {{
            required group item {{ required binary role; required binary content; }} }} }}"
    );
    let messages = |each| Leaf { definitions: vec![1, 1], repetitions: vec![0, 1], ..texts(each) };
    let leaves =
        [texts(&[PUZZLE]), messages(&["user", "assistant"]), messages(&[PUZZLE, SOLUTION])];
    let mut options = Options::default();
    options.answers = Some(Answers::Beside);
    let records = Reader::new(&table(&fields, &leaves)[..], options).read_all().unwrap();
    assert_eq!(records[0].answer().unwrap().to_string(), SOLUTION);
}

#[test]
fn whole_floats_and_decimals_are_values_and_fractions_are_not() {
    for (item, one) in
        [("float item", 1.0), ("double item", 1.0), ("int32 item (DECIMAL(4, 2))", 100.0)]
    {
        let with = |extra| {
            read(table(
                &list_of(item),
                &[lists(1, |value| {
                    Some((f64::from(value) + if value == 9 { extra } else { 0.0 }) * one)
                })],
            ))
        };
        assert_eq!(with(0.0), [PUZZLE]);
        assert_like(with(0.25), &["`9.25`"]);
    }
}

#[test]
fn decimals_read_from_bytes() {
    let units =
        Vec::from_iter(values(PUZZLE).map(|value| (i128::from(value) * 1000).to_be_bytes()));
    let cells = Leaf { texts: texts(&units).texts, ..lists(1, |_| Some(0.0)) };
    assert_eq!(
        read(table(&list_of("fixed_len_byte_array(16) item (DECIMAL(38, 3))"), &[cells])),
        [PUZZLE]
    );
}

#[test]
fn nan_is_a_blank() {
    let cells = lists(1, |value| Some(if value == 0 { f64::NAN } else { value.into() }));
    assert_eq!(read(table(&list_of("double item"), &[cells])), [PUZZLE]);
}

#[test]
fn the_largest_unsigned_number_is_not_minus_one() {
    let cells = lists(1, |value| Some(if value == 0 { -1.0 } else { value.into() }));
    assert_like(read(table(&list_of("int32 item (UINT_32)"), &[cells])), &["4294967295"]);
}

#[test]
fn a_null_or_an_empty_list_in_a_board_s_place_is_malformed() {
    let mut cells = lists(1, |value| Some(value.into()));
    cells.definitions.iter_mut().for_each(|level| *level += 1);
    cells.definitions.extend([0, 1]);
    cells.repetitions.extend([0, 0]);
    let fields = list_of("int32 item").replace("required", "optional");
    assert_like(read(table(&fields, &[cells])), &[PUZZLE, "found nothing", "found 0"]);
}

#[test]
fn columns_of_other_types_are_harmless() {
    for (field, leaf) in [
        ("boolean other", number(1.0)),
        ("int32 other (DATE)", number(2e9)),
        ("int64 other (TIMESTAMP_MILLIS)", number(9e18)),
        ("int64 other (TIME_MICROS)", number(-1.0)),
        ("int96 other", number(4e9)),
        ("fixed_len_byte_array(12) other (INTERVAL)", texts(&[[7; 12]])),
        ("fixed_len_byte_array(16) other (UUID)", texts(&[[b'1'; 16]])),
        ("binary other", texts(&[b"\xff\0\xfe"])),
    ] {
        assert_eq!(
            read(table(&format!("{TEXT} required {field};"), &[texts(&[PUZZLE]), leaf])),
            [PUZZLE]
        );
    }
}

#[test]
fn only_a_spare_list_that_can_hold_no_board_goes_unread() {
    let with = |len: usize, name: &str| {
        let fields = format!("{TEXT} {}", list_of("double element").replace("puzzle", name));
        let mut puzzles = vec![PUZZLE; 3000];
        puzzles[2900] = BROKEN;
        let mut floats = lists(3000, |value| Some(f64::from(value) / 7.0));
        floats.numbers.splice(2999 * 81.., values(BROKEN).map(f64::from));
        floats.numbers.truncate(3000 * len);
        floats.definitions.truncate(3000 * len);
        floats.repetitions = (0..3000 * len).map(|nth| i16::from(nth % len > 0)).collect();
        let group = [texts(&puzzles), floats];
        read(table_with(&fields, &[&group, &group], zstd()))
    };
    let unread = with(64, "embedding");
    assert_eq!((unread.len(), &*unread[5900]), (6000, BROKEN));
    assert!(with(64, "solution").iter().all(|record| record != PUZZLE));
    assert!(with(81, "weights").last().unwrap().contains("another board"));
}

#[test]
fn a_map_is_an_object() {
    let fields = format!(
        "{TEXT} required group rules (MAP) {{
            repeated group key_value {{ required binary key; required boolean value; }} }}"
    );
    let one = |leaf| Leaf { definitions: vec![1], repetitions: vec![0], ..leaf };
    let bytes = table(&fields, &[texts(&[PUZZLE]), one(texts(&["thermo"])), one(number(1.0))]);
    assert_like(read(bytes), &[PUZZLE, "thermo"]);
}

#[test]
fn a_page_s_checksum_is_verified() {
    let settings = WriterProperties::builder().set_dictionary_enabled(false);
    let mut bytes = table_with(TEXT, &[&[texts(&[PUZZLE])]], settings);
    // The writer stores no checksum. This header has a wrong one, for a page two bytes shorter.
    let page = memchr::memmem::find(&bytes, PUZZLE.as_bytes()).unwrap() - 4;
    let header = *b"\x15\0\x15\xa6\x01\x15\xa6\x01\x15\x02\x1c\x15\x02\x15\0\x15\x06\x15\x06\0\0";
    bytes.splice(4..page + 2, header);
    assert_like(read(bytes), &["checksum"]);
}

#[test]
fn a_cut_file_is_an_error() {
    let bytes = table(TEXT, &[texts(&[PUZZLE])]);
    assert_like(read(&bytes[..bytes.len() - 9]), &["truncated or corrupt"]);
}

#[test]
fn files_joined_end_to_end_are_an_error() {
    assert_like(read(table(TEXT, &[texts(&[PUZZLE])]).repeat(2)), &["joined end to end"]);
}

/// Where the contents of each page lie, in a file of one group that is not compressed.
fn pages(bytes: &[u8]) -> Vec<Range<usize>> {
    let file = SerializedFileReader::new(bytes::Bytes::copy_from_slice(bytes)).unwrap();
    let (group, mut end) = (file.get_row_group(0).unwrap(), 0);
    let pages = (0..group.num_columns()).flat_map(|nth| group.get_column_page_reader(nth).unwrap());
    let locate = |page: Page| {
        let start = end + memchr::memmem::find(&bytes[end..], page.buffer()).unwrap();
        end = start + page.buffer().len();
        start..end
    };
    pages.map(Result::unwrap).map(locate).collect()
}

#[test]
fn damage_to_any_byte_never_gives_other_boards_in_silence() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let solutions = [(); 3].map(|()| solved(&Rules::default(), rng));
    let puzzles = solutions.each_ref().map(|solution| thinned(solution, 50, rng));
    let alone = Vec::from_iter(puzzles.iter().map(Board::to_string));
    let pairs = Vec::from_iter(puzzles.iter().zip(&solutions).map(|(p, s)| format!("{p}/{s}")));
    let numbers = puzzles.iter().flat_map(Board::values).map(|&value| value.into()).collect();
    let leaves =
        [Leaf { numbers, ..lists(3, |_| Some(0.0)) }, texts(&solutions.map(|s| s.to_string()))];
    let fields = list_of("int32 item") + "required binary solution;";
    for (version, has_dictionary, codec) in [
        (WriterVersion::PARQUET_1_0, true, Compression::GZIP(Default::default())),
        (WriterVersion::PARQUET_1_0, true, Compression::UNCOMPRESSED),
        (WriterVersion::PARQUET_2_0, false, Compression::UNCOMPRESSED),
    ] {
        let settings = WriterProperties::builder()
            .set_compression(codec)
            .set_writer_version(version)
            .set_dictionary_enabled(has_dictionary);
        let bytes = table_with(&fields, &[&leaves], settings);
        assert_eq!(read(&bytes), pairs);
        // Only gzip gives these pages a checksum. With none, a changed cell makes a sound file.
        let unguarded = if codec == Compression::UNCOMPRESSED { pages(&bytes) } else { Vec::new() };
        let name = memchr::memmem::find(&bytes, b"solution").unwrap();
        for (nth, flip) in (0..bytes.len()).flat_map(|nth| [(nth, 1), (nth, 0xff)]) {
            let mut damaged = bytes.clone();
            damaged[nth] ^= flip;
            let (found, case) = (read(damaged), format!("{version:?}, {codec}, byte {nth}"));
            let is_refused = found.last().is_some_and(|last| last.starts_with("error: "));
            assert!(is_refused || found.len() == pairs.len(), "{case}: {found:?}");
            if unguarded.iter().any(|page| page.contains(&nth)) {
                continue;
            }
            // Under another name, the solutions are a spare column.
            let is_renamed = (name..name + "solution".len()).contains(&nth);
            let expected = if is_renamed { &alone } else { &pairs };
            for (row, board) in found.iter().enumerate().filter(|(_, it)| !it.contains(": ")) {
                assert_eq!(Some(board), expected.get(row), "{case}");
            }
        }
    }
}

#[test]
fn a_giant_list_is_refused() {
    let len = 1_000_001;
    let repetitions = (0..len).map(|nth| i16::from(nth > 0)).collect();
    let nulls = Leaf { definitions: vec![1; len], repetitions, ..Leaf::default() };
    assert_like(
        read(table(&list_of("int32 item"), &[nulls])),
        &["in row 1: a record has more values"],
    );
}

#[test]
fn a_giant_text_is_refused() {
    let settings = zstd().set_encoding(Encoding::PLAIN).set_dictionary_enabled(false);
    let bytes =
        table_with(TEXT, &[&[texts(&[PUZZLE])], &[texts(&[vec![b'1'; 33 << 20]])]], settings);
    assert_like(read(bytes), &[PUZZLE, "in row 2: a record is longer than the cap"]);
}

#[test]
fn the_pages_of_all_columns_share_one_cap() {
    let fields: String = (0..4).map(|nth| format!("required binary c{nth};")).collect();
    let wide = texts(&vec![vec![b'a'; 1 << 20]; 30]);
    let settings = zstd().set_dictionary_enabled(false).set_data_page_size_limit(usize::MAX);
    let bytes = table_with(&fields, &[&vec![wide; 4]], settings);
    assert_like(read(bytes), &["a page of each column unpacks to more than the cap"]);
}

#[test]
fn endless_nulls_are_refused() {
    let nulls = Leaf { definitions: vec![0; 200_000], ..Leaf::default() };
    let mut found = read(table("optional binary puzzle;", &[nulls]));
    assert!(found.pop().unwrap().contains("more empty rows"));
}

/// The field and the leaf for `boards` in so many `lists`, with one row in `rarity` damaged.
fn damaged_column(
    (name, board): (&str, &str),
    lists: i16,
    (rows, rarity): (usize, usize),
    rng: &mut fastrand::Rng,
) -> (String, Leaf) {
    let (mut leaf, whole) = (Leaf::default(), 2 * lists + 1);
    for _ in 0..rows {
        let level = |nth| i16::from(nth > 0) + i16::from(lists == 2 && nth % 9 > 0);
        let mut cells = Vec::from_iter(
            values(board).zip(0..).map(|(v, nth)| (i64::from(v), level(nth), whole)),
        );
        let nth = rng.usize(1..81);
        match rng.usize(..8 * rarity) {
            0 => cells[nth].0 += rng.choice([16, 256, -256, 1 << 32]).unwrap(),
            1 | 2 => cells[nth].0 = rng.i64(-3..17),
            3 => cells[nth].2 -= 1,
            4 => _ = cells.remove(nth),
            5 => cells.push((0, lists, whole)),
            // The same cells, in ragged rows.
            6 => (cells[9].1, cells[10].1) = (cells[10].1, cells[9].1),
            7 => cells = vec![(0, 0, rng.i16(0..whole))],
            _ => {}
        }
        if lists == 0 {
            let text = Vec::from_iter(cells.iter().map(|cell| (cell.0 + 48) as u8));
            leaf.definitions.push(cells[0].2);
            leaf.texts.extend((cells[0].2 == whole).then(|| text.into()));
            continue;
        }
        for (value, repetition, definition) in cells {
            leaf.numbers.extend((definition == whole).then_some(value as f64));
            leaf.repetitions.push(repetition);
            leaf.definitions.push(definition);
        }
    }
    let leaf_field = format!("optional {} {name};", if lists == 0 { "binary" } else { "int64" });
    let wrap =
        |item, _| format!("optional group {name} (LIST) {{ repeated group list {{ {item} }} }}");
    ((0..lists).fold(leaf_field, wrap), leaf)
}

#[test]
fn the_screen_agrees_with_the_plain_path_under_damage() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut puzzles_alone = Options::default();
    puzzles_alone.solution_column = Some("none".into());
    for (of_puzzle, of_solution) in (0..9).map(|nth| (nth / 3, nth % 3)) {
        let (fields, puzzles) = damaged_column(("puzzle", PUZZLE), of_puzzle, (2500, 10), rng);
        let (more, solutions) =
            damaged_column(("solution", SOLUTION), of_solution, (2500, 10), rng);
        let alone = table(&fields, std::slice::from_ref(&puzzles));
        // Its pages are large enough to be unpacked ahead.
        let settings = zstd().set_dictionary_enabled(false).set_data_page_size_limit(64 << 10);
        let pairs = table_with(&(fields + &more), &[&[puzzles, solutions]], settings);
        let plain = Options::default();
        for (bytes, options) in [(&alone, &plain), (&pairs, &plain), (&pairs, &puzzles_alone)] {
            assert!((100..600).contains(&judged(bytes, options).1.len()));
        }
    }
}

#[test]
fn the_screen_looks_at_spare_columns() {
    let prose = "It is a fine puzzle, and nobody in the village has solved it so far. ".repeat(9);
    let with = |field: &str, leaf| {
        let leaves = [texts(&[PUZZLE; 100]), texts(&[SOLUTION; 100]), leaf];
        failures(table(&format!("{PAIR} required {field};"), &leaves))
    };
    let last = |usual: &str, last: &str| texts(&[&[usual; 99][..], &[last]].concat());
    assert_like(with("binary note", last(&prose, "")), &[]);
    for board in [BROKEN.into(), grid(BROKEN, " "), nested(BROKEN)] {
        let planted = last(&prose, &format!("{prose}\n{board}\n{prose}"));
        assert_like(with("binary note", planted), &["row 100"]);
    }
    assert_like(with("binary type", last("classic", "thermo")), &["thermo"]);
    let numbers = |last| Leaf { numbers: [&[0.0; 99][..], &[last]].concat(), ..Leaf::default() };
    assert_like(with("int32 id", numbers(1.0)), &[]);
    assert_like(with("boolean thermo", numbers(1.0)), &["thermo"]);
    assert_like(with("double other", numbers(5.3e80)), &[]);
}
