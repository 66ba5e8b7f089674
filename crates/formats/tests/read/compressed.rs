//! Compression, and the forms that are refused by their signature.

use std::io::Write;

use crate::*;

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes.as_ref()).unwrap();
    gzip.finish().unwrap()
}

fn compressed_lists() -> [Vec<u8>; 2] {
    let text = format!("{PUZZLE}\n{SOLUTION}\n").repeat(4000);
    [gzip(&text), zstd::encode_all(text.as_bytes(), 1).unwrap()]
}

#[test]
fn every_part_of_a_compressed_input_is_read() {
    for bytes in compressed_lists() {
        assert!(read(bytes.repeat(2)) == [PUZZLE, SOLUTION].repeat(8000));
    }
}

#[test]
fn a_cut_input_gives_its_whole_boards_and_an_error() {
    for bytes in compressed_lists() {
        let mut cut = read(&bytes[..bytes.len() - 12]);
        assert!(cut.pop().unwrap().contains("truncated"));
        assert!(cut.len() > 1000 && cut.iter().all(|board| board.len() == 81));
    }
}

#[test]
fn a_format_that_must_be_held_may_not_unpack_without_end() {
    let bomb = [gzip("PAR1"), gzip(vec![0; 1 << 20]).repeat(100)].concat();
    assert_like(read(bomb), &["unpacks to more than the cap of 96 MiB"]);
}

#[test]
fn compression_twice_is_named() {
    assert_like(read(gzip(gzip(PUZZLE))), &["compressed twice"]);
}

#[test]
fn data_that_is_not_read_is_named_with_advice() {
    let tar = [&[b'a'; 257][..], b"ustar\0", PUZZLE.as_bytes()].concat();
    for (bytes, name) in [
        (&b"ARROW1\0\0"[..], "Arrow"),
        (b"\xff\xff\xff\xff\x78\0\0\0", "Arrow"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:12\n", "LFS"),
        (b"\x80\x04\x95", "pickle"),
        (b"\x40\0\0\0\0\0\0\0{\"a\"", "safetensors"),
        (b"\x89HDF\r\n\x1a\n", "HDF5"),
        (b"SQLite format 3\0", "SQLite"),
        (b"BZh91AY&SY", "bzip2"),
        (b"\xfd7zXZ\0", "xz"),
        (b"7z\xbc\xaf\x27\x1c", "7z"),
        (b"Rar!\x1a\x07\0", "RAR"),
        (&gzip(tar), "tar"),
        (&zip_of(&[("model/data.pkl", "")], true), "PyTorch"),
        (&zip_of(&[("xl/workbook.bin", "")], true), "xlsb"),
        (&zip_of(&[("boards.txt", PUZZLE)], true), "zip archive"),
    ] {
        let error = Reader::new(bytes, Options::default()).read_all().unwrap_err();
        assert!(error.message().contains(name) && error.hint().is_some(), "{name}: {error}");
    }
}

#[test]
fn pictures_and_documents_hold_no_board() {
    for (bytes, name) in [
        (&b"\x89PNG\r\n\x1a\n"[..], "a PNG"),
        (b"\xff\xd8\xff\xe0", "a JPEG"),
        (&zip_of(&[("_rels/.rels", ""), ("word/document.xml", "")], true), "a Word"),
    ] {
        assert_like(read(bytes), &[&format!("no board found: this is {name}")]);
    }
}

#[test]
fn a_title_is_no_signature() {
    for title in ["BMW", "ORCHID", "PARENTS", "BZh", "MATLAB output", "RIFF"] {
        assert_eq!(read(format!("{title}\n{PUZZLE}\n")), [PUZZLE], "{title}");
    }
}

#[test]
fn text_is_refused_where_a_binary_format_is_asked_for() {
    for format in ["npy", "parquet", "xlsx"] {
        let found = read_with(PUZZLE, |options| options.format = format.parse().ok());
        assert_like(found, &["does not start as"]);
    }
}
