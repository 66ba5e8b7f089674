use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{CLASH, Folder, Run, SOLUTION};

/// How an entry starts in the list at an archive's end, and where its unpacked size is.
const LISTED: &[u8] = b"PK\x01\x02";
const SIZE_OFFSET: usize = 24;

fn zip_with(method: CompressionMethod, files: &[(impl AsRef<str>, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(name.as_ref(), options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    zip_with(CompressionMethod::Deflated, files)
}

fn check(archive: Vec<u8>, arguments: &str) -> Run {
    let folder = Folder::with(&[]);
    folder.write("z", archive);
    folder.run(&format!("z {arguments}"), "")
}

/// Overwrites the bytes that are `offset` past each `mark`.
fn patched(mut archive: Vec<u8>, mark: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    for start in 0..archive.len() {
        if archive[start..].starts_with(mark) {
            archive[start + offset..][..bytes.len()].copy_from_slice(bytes);
        }
    }
    archive
}

#[track_caller]
fn assert_refused(archive: Vec<u8>, cause: &str) {
    let result = check(archive, "");
    assert!(result.status == 2 && result.err.contains(cause), "{}", result.err);
}

#[test]
fn files_are_read_in_name_order_but_for_hidden_ones() {
    let archive = zip(&[("b", SOLUTION), ("__MACOSX/._b", CLASH), ("a/c", SOLUTION)]);
    assert_eq!(check(archive, "--json --all").column("source"), json!(["z/a/c", "z/b"]));
}

#[test]
fn globs_choose_files() {
    let archive = zip(&[("x/a.csv", SOLUTION), ("b.txt", CLASH)]);
    assert_eq!(check(archive, "--json --all --glob *.csv").column("source"), json!(["z/x/a.csv"]));
}

#[test]
fn an_archive_in_a_folder_is_read_whole() {
    let folder = Folder::with(&[]);
    folder.write("set/a.zip", zip(&[("b.txt", CLASH)]));
    assert_eq!(folder.run("--json set --glob *.zip", "").summary()["failed"], 1);
}

#[test]
fn names_are_escaped() {
    let result = check(zip(&[("a\x1b[2J\n", CLASH), ("b\x1b[2J.csv", "")]), "--verbose");
    assert!(result.out.contains(r"z/a\u{1b}[2J\n:1") && result.err.contains(r"z/b\u{1b}[2J.csv"));
}

#[test]
fn an_empty_archive_is_refused() {
    assert_refused(zip(&[]), "no board");
}

#[test]
fn a_cut_archive_is_refused() {
    assert_refused(zip(&[("a", SOLUTION)])[..60].into(), "truncated");
}

#[test]
fn a_board_after_the_archive_is_not_passed_over() {
    assert_refused([zip(&[("a", SOLUTION)]), CLASH.into()].concat(), "more data follows");
}

#[test]
fn a_changed_byte_is_noticed() {
    let archive = zip_with(CompressionMethod::Stored, &[("a", SOLUTION)]);
    assert_refused(patched(archive, SOLUTION.as_bytes(), 0, b"."), "checksum");
}

#[test]
fn a_file_that_another_of_its_name_would_hide_is_refused() {
    let archive = zip(&[("first", CLASH), ("later", SOLUTION)]);
    assert_refused(patched(archive, b"later", 0, b"first"), "one name");
}

#[test]
fn nesting_is_capped() {
    assert_refused(zip(&[("a", SOLUTION), ("b.zip", "")]), "cap of 1 level");
}

#[test]
fn entries_are_capped() {
    let files: Vec<_> = (0..=100_000).map(|nth| (nth.to_string(), "")).collect();
    assert_refused(zip_with(CompressionMethod::Stored, &files), "cap of 100000");
}

#[test]
fn unpacked_bytes_are_capped() {
    let archive = zip(&[("a", SOLUTION), ("b", SOLUTION)]);
    let three_gib = (3_u32 << 30).to_le_bytes();
    assert_refused(patched(archive, LISTED, SIZE_OFFSET, &three_gib), "cap of 4 GiB");
}

#[test]
fn a_file_cannot_unpack_to_more_than_it_declares() {
    let archive = zip(&[("a", &format!("{SOLUTION}\n").repeat(9))]);
    assert_refused(patched(archive, LISTED, SIZE_OFFSET, &82_u32.to_le_bytes()), "z/a");
}

#[test]
fn a_file_that_would_be_held_in_memory_is_capped() {
    let archive = zip(&[("a.parquet", "PAR1")]);
    let size = (65_u32 << 20).to_le_bytes();
    assert_refused(patched(archive, LISTED, SIZE_OFFSET, &size), "cap of 64 MiB");
}
