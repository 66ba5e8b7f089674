//! Detection, and a reader for each format.

pub(crate) mod detect;
mod detect_text;
pub(crate) mod json;
pub(crate) mod npy;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
mod refusal;
#[cfg(feature = "xlsx")]
pub(crate) mod sheet;
pub(crate) mod table;
#[cfg(feature = "xlsx")]
pub(crate) mod workbook;
#[cfg(feature = "xml")]
pub(crate) mod xml;
