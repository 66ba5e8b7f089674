//! Refusals of the forms that are not read, each by its name.

use crate::base::error::Error;
use crate::base::hint::Hint;

const DECOMPRESS: &str = "decompress it first";
const UNPACK: &str = "unpack it first";
const SAVE_ARRAYS: &str = "save its boards with numpy.save";
const SAVE_TABLE: &str = "save its boards as Parquet or CSV";

/// A form that holds data, and so may hold boards that go unchecked.
pub(super) fn data(what: &str, advice: &'static str) -> Error {
    Error::new(format!("this is {what}, which is not read")).with_hint(Hint::action(advice))
}

/// A form that nobody would expect to be checked, such as a picture.
pub(super) fn not_data(what: &str) -> Error {
    Error::no_board(format!("no board found: this is {what}, which is not read"))
}

pub(super) fn compressed_twice() -> Error {
    data("a file that was compressed twice", DECOMPRESS)
}

/// The reader `$read` if one of the features is on, and otherwise one that asks for them.
macro_rules! needs {
    ($feature:literal $(| $other:literal)*, $read:expr) => {
        match () {
            #[cfg(any(feature = $feature $(, feature = $other)*))]
            () => $read,
            #[cfg(not(any(feature = $feature $(, feature = $other)*)))]
            () => |_, _| Err(Error::new(concat!(
                "this input needs the feature `", $feature, $("` or `", $other,)*
                "` of sudoku-check-formats"
            ))),
        }
    };
}
pub(super) use needs;

/// The refusal for an input that starts with `sample`, if its signature is known.
///
/// No text of boards may match, so a signature that could be a title is taken with more bytes.
pub(super) fn by_signature(sample: &[u8]) -> Option<Error> {
    let at = |offset: usize, bytes| sample.get(offset..).is_some_and(|s| s.starts_with(bytes));
    let starts = |signatures: &[&'static [u8]]| signatures.iter().any(|bytes| at(0, bytes));
    let is_binary = sample.iter().take(32).any(|&byte| byte == 0);
    Some(match sample {
        _ if at(0, b"version https://git-lfs.github.com/spec/") => {
            Error::new("this is a Git LFS pointer, not the file that it stands for")
                .with_hint(Hint::action("fetch that with `git lfs pull`"))
        }
        // A stream, which Hugging Face's `.arrow` files are, starts with a marker and a length.
        _ if starts(&[b"ARROW1\0", b"FEA1\0"]) || (at(0, b"\xff\xff\xff\xff") && at(7, b"\0")) => {
            data("an Arrow or Feather file", SAVE_TABLE)
        }
        _ if at(0, b"PARE") && is_binary => data("an encrypted Parquet file", "decrypt it first"),
        _ if at(0, b"ORC") && sample.get(3).is_some_and(|&byte| byte < b'\t' || is_binary) => {
            data("an ORC file", SAVE_TABLE)
        }
        _ if at(0, b"Obj\x01") => data("an Avro file", SAVE_TABLE),
        _ if at(0, b"SQLite format 3\0") => data("an SQLite database", SAVE_TABLE),
        _ if at(8, b"DUCK") && is_binary => data("a DuckDB database", SAVE_TABLE),
        _ if starts(&[b"RDX2\nX\n", b"RDX3\nX\n", b"X\n\0\0\0"]) => {
            data("an R data file", SAVE_TABLE)
        }
        _ if at(0, b"\x89HDF\r\n") => data("an HDF5 file", SAVE_ARRAYS),
        _ if at(0, b"MATLAB ") && (at(126, b"IM") || at(126, b"MI")) => {
            data("a MATLAB file", SAVE_TABLE)
        }
        _ if at(0, b"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46") => pytorch(),
        [0x80, 2..=5, ..] => data("a Python pickle", "save its boards as text, .npy or Parquet"),
        _ if at(4, b"\0\0\0\0{\"") => data("a safetensors file", SAVE_ARRAYS),

        _ if at(0, b"BZh") && at(4, b"1AY&SY") => data("bzip2 data", DECOMPRESS),
        _ if at(0, b"\xfd7zXZ\0") => data("xz data", DECOMPRESS),
        _ if at(0, b"\x04\x22\x4d\x18") => data("LZ4 data", DECOMPRESS),
        _ if at(0, b"7z\xbc\xaf\x27\x1c") => data("a 7z archive", UNPACK),
        _ if at(0, b"Rar!\x1a\x07") => data("a RAR archive", UNPACK),
        _ if at(257, b"ustar\0") || at(257, b"ustar  \0") => data("a tar archive", UNPACK),

        _ if at(0, b"\x89PNG\r\n") => not_data("a PNG image"),
        _ if at(0, b"\xff\xd8\xff") => not_data("a JPEG image"),
        _ if starts(&[b"GIF87a", b"GIF89a"]) => not_data("a GIF image"),
        _ if starts(&[b"II*\0", b"MM\0*"]) => not_data("a TIFF image"),
        _ if at(0, b"BM") && at(6, b"\0\0\0\0") => not_data("a BMP image"),
        _ if at(0, b"RIFF") && at(8, b"WEBP") => not_data("a WebP image"),
        _ if at(0, b"\0\0") && at(4, b"ftyp") => not_data("a photo or a video"),
        _ if at(0, b"\x7fELF") => not_data("a program"),
        _ => return None,
    })
}

pub(super) fn pytorch() -> Error {
    data("a PyTorch file", SAVE_ARRAYS)
}
