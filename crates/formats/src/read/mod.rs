//! Detection, and a reader for each format.

#[cfg(any(feature = "npz", feature = "xlsx"))]
mod archive;
mod cap;
pub(crate) mod detect;
mod detect_text;
mod float;
#[cfg(any(feature = "parquet", feature = "xlsx"))]
mod guard;
pub(crate) mod json;
mod npy;
#[cfg(feature = "npz")]
mod npz;
#[cfg(feature = "parquet")]
mod parquet;
mod refusal;
#[cfg(feature = "xlsx")]
pub(crate) mod sheet;
mod stored;
pub(crate) mod table;
#[cfg(feature = "xlsx")]
mod workbook;
#[cfg(feature = "xml")]
pub(crate) mod xml;
