//! What the results of all jobs are made of. They serialise to the documented JSON.

pub(crate) mod advice;
pub(crate) mod diagnostic;
pub(crate) mod evidence;
pub(crate) mod fields;
pub(crate) mod located;
pub(crate) mod summary;
