//! Caps that bound the time and memory that any input can take.

/// The bytes in one line or record.
pub(crate) const RECORD_BYTES: usize = 32 << 20;

/// The values in one JSON record, or the fields in one row.
pub(crate) const RECORD_VALUES: usize = 1_000_000;

/// The values in a YAML file, which is held whole. They take some 250 MB.
pub(crate) const YAML_VALUES: usize = 4_000_000;
/// How deep lists and objects may nest.
pub(crate) const NESTING: usize = 64;

/// How deep texts may nest, as JSON in a string of JSON does. Each level is scanned anew.
pub(crate) const TEXT_NESTING: u8 = 4;

/// The smallest side that is detected. Any few digits could pass for a smaller board.
pub(crate) const SMALLEST_SIDE: usize = 4;

/// The side of the usual board, and the largest whose values are all digits.
pub(crate) const CLASSIC_SIDE: usize = 9;

/// The cells of the usual board.
pub(crate) const CLASSIC_CELLS: usize = CLASSIC_SIDE * CLASSIC_SIDE;

/// No proper puzzle of the usual side has fewer clues.
pub(crate) const FEWEST_CLUES: usize = 17;
/// The largest side, since a value is a byte.
pub(crate) const LARGEST_SIDE: usize = 255;

/// The cells of the largest board. Any more are counted, but not kept.
pub(crate) const CELLS: usize = LARGEST_SIDE * LARGEST_SIDE;

pub(crate) fn too_long() -> String {
    format!("a record is longer than the cap of {} MiB", RECORD_BYTES >> 20)
}

pub(crate) fn too_many_values() -> String {
    format!("a record has more values than the cap of {RECORD_VALUES}")
}

pub(crate) fn too_deep() -> String {
    format!("lists and objects nest deeper than the cap of {NESTING} levels")
}
