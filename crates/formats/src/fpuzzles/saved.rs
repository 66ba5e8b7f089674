//! A puzzle as an app saves it. The other apps' are translated to f-puzzles' form, and read as that.

use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::raw_board::RawBoard;
use crate::base::value::Value;
use crate::fpuzzles::{maker, object, scl};

pub(crate) fn is_puzzle(value: &Value) -> bool {
    value.as_object().is_some()
        && (object::is_puzzle(value) || maker::is_puzzle(value) || scl::is_puzzle(value))
}

pub(crate) fn read(value: &Value, options: &Options) -> Result<RawBoard, Fault> {
    let translated = match value {
        _ if maker::is_puzzle(value) => maker::translate(value)?,
        _ if value.get("grid").is_none() && value.get("cells").is_some() => scl::translate(value)?,
        _ => return object::read(value, options),
    };
    object::read(&translated, options).map_err(|fault| fault.pinned(value.pos))
}
