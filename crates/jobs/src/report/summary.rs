//! How a job ends.

use serde::{Serialize, Serializer};

/// The version of the JSON. It would change only if a field were renamed or dropped.
const SCHEMA: u8 = 1;

/// The verdict on all the input. Its number is the command's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// All of it was read, and every record passed.
    Passed = 0,
    /// All of it was read, and some record failed or was malformed.
    Failed = 1,
    /// Some of it was not read or not decided, or there was no record.
    NoVerdict = 2,
}

/// What the verdict does not cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// Boards that were left out on purpose: in a comment, or in a column that is excluded.
    pub passed_over: u64,
    /// Records that may have rules which were not checked: in prose, drawn, or under unknown keys.
    pub unchecked: u64,
    /// Files in folders and archives with nothing like a board in them.
    #[serde(skip_serializing_if = "is_zero")]
    pub files_without_boards: u64,
    /// Files in folders that a check left out, since git ignores them.
    #[serde(skip_serializing_if = "is_zero")]
    pub git_ignored_files: u64,
}

pub(crate) fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The end of a check, a grading or an audit, each of which has its own `counts`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Summary<C> {
    /// The verdict.
    pub exit: Exit,
    /// How the records stand.
    pub counts: C,
    /// What the verdict does not cover.
    pub coverage: Coverage,
}

impl<C> Summary<C> {
    /// Whether there is a full verdict.
    pub fn is_complete(&self) -> bool {
        self.exit != Exit::NoVerdict
    }
}

impl<C: Serialize> Serialize for Summary<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct SummaryFields<'a, C> {
            schema: u8,
            complete: bool,
            #[serde(flatten)]
            counts: &'a C,
            #[serde(flatten)]
            coverage: &'a Coverage,
        }
        let Self { counts, coverage, .. } = self;
        SummaryFields { schema: SCHEMA, complete: self.is_complete(), counts, coverage }
            .serialize(serializer)
    }
}
