//! How an audit ends, for a front end.

use serde::Serialize;

use crate::audit::summary::Summary;
use crate::report::summary::is_zero;

/// The counts of an audit, and what it compared.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct AuditTotals {
    /// The counts that the library gives too.
    #[serde(flatten)]
    pub summary: Summary,
    /// The records with a solution that was not compared, since its search stopped short.
    #[serde(skip_serializing_if = "is_zero")]
    pub uncompared_solutions: u64,
    /// There are none unless boards are kept out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<Sides>,
}

/// The files with boards on each side of an audit, in the order that they were read.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Sides {
    /// Those that were audited.
    pub inputs: Vec<FileCount>,
    /// Those whose boards were kept out.
    pub against: Vec<FileCount>,
}

/// A file that was read.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct FileCount {
    /// Its name in reports.
    pub source: String,
    /// How many records it gave, the malformed too.
    pub boards: u64,
}

impl FileCount {
    pub(crate) fn unless_empty(source: &str, boards: usize) -> Option<Self> {
        (boards > 0).then(|| Self { source: source.into(), boards: boards as u64 })
    }
}
