//! What a caller asks of a scan, and what it gets back.

use std::num::NonZeroUsize;
use std::sync::Arc;

use sudoku_check::Board;

use crate::base::fill::Mix;
use crate::base::record::Record;

/// How [`Reader::scan`](crate::Reader::scan) runs.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Scan {
    /// How many threads to use. By default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The records that need no judging.
    pub screen: Option<Screen>,
}

/// What a scan does with the records that its caller does not see.
#[derive(Clone, Default)]
pub struct Sieve {
    /// The records that need no judging.
    pub screen: Option<Screen>,
    /// What their puzzles must pass as well. With one, only classic 9×9 boards are screened.
    pub trial: Option<Arc<dyn Trial>>,
    /// Whether a valid record may be built from its cells alone, which is quicker. It then has its
    /// boards, its title and its place, but no other field, and no place for each cell.
    pub allows_sketches: bool,
    /// Whether to tell the [mix](Step::mix) of each step.
    pub tells_mix: bool,
}

/// A test of puzzles that the kernel cannot make, such as a search.
pub trait Trial: Send + Sync {
    /// Whether each of `puzzles` passes. Those that do not, and any past the end of the answer, are
    /// built and judged as usual.
    fn passes(&self, puzzles: &[Board]) -> Vec<bool>;
}

/// Records that a scan may pass on the vector kernel, and count without building them.
///
/// A record with a solution is passed only if that is solved and keeps every clue. When
/// answers are being read, the answer takes the place of the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// Valid boards.
    Valid,
    /// Solved boards.
    Solved,
}

/// The next stretch of an input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Step<T> {
    /// How many records were screened, or judged not worth keeping.
    pub passed: u64,
    /// The others in input order, each with its judgement.
    pub kept: Vec<(Record, T)>,
    /// What is known of the answers that were screened.
    pub screened_answers: ScreenedAnswers,
    /// The kinds of boards among all these records, if that [is wanted](Sieve::tells_mix).
    pub mix: Mix,
}

impl<T> Default for Step<T> {
    fn default() -> Self {
        let (passed, kept, screened_answers, mix) = Default::default();
        Self { passed, kept, screened_answers, mix }
    }
}

/// What a summary needs to know of the correct answers that were screened.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ScreenedAnswers {
    /// The [fingerprint](crate::Fingerprints) of each one's puzzle.
    pub puzzles: Vec<u64>,
    /// Whether they have stored solutions, which are then equal to them.
    pub have_solutions: bool,
}
