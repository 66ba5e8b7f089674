//! The vocabulary that every other layer shares.

pub(crate) mod bytes;
pub(crate) mod count;
pub(crate) mod error;
pub(crate) mod excerpt;
pub(crate) mod extract;
pub(crate) mod fill;
pub(crate) mod fingerprint;
pub(crate) mod format;
pub(crate) mod hint;
pub(crate) mod imported;
pub(crate) mod labels;
pub(crate) mod limits;
pub(crate) mod lines;
pub(crate) mod marks;
pub(crate) mod numbering;
pub(crate) mod options;
pub(crate) mod part;
pub(crate) mod place;
pub(crate) mod raw_board;
pub(crate) mod reading;
pub(crate) mod record;
pub(crate) mod role;
pub(crate) mod symbol;
pub(crate) mod value;
