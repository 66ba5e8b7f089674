//! Refusals of the forms that are not read.

use crate::base::error::Error;

pub(super) fn lacks_feature(feature: &str) -> Error {
    Error::new(format!("this input needs the feature `{feature}` of sudoku-check-formats"))
}
