//! Detection, and a reader for each format.

#[cfg(any(feature = "npz", feature = "xlsx"))]
mod archive;
mod cap;
pub(crate) mod detect;
mod detect_text;
mod float;
#[cfg(any(feature = "parquet", feature = "xlsx"))]
mod guard;
mod json;
mod npy;
#[cfg(feature = "npz")]
mod npz;
#[cfg(feature = "parquet")]
mod parquet;
mod refusal;
mod stored;
mod table;
mod text;
#[cfg(feature = "xlsx")]
mod workbook;
#[cfg(feature = "xml")]
mod xml;
