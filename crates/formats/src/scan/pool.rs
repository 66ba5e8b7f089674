//! The threads of one run.

use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::sync::OnceLock;
use std::thread::available_parallelism;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this only take memory.
const MOST_THREADS: usize = 256;

/// Threads that start when they are first needed, and serve every input of a run.
///
/// The global pool will not do, since it does not survive a fork.
#[derive(Debug)]
pub(crate) struct Pool {
    wanted: Option<NonZeroUsize>,
    // A job that panics leaves the pool as it was.
    threads: AssertUnwindSafe<OnceLock<Option<ThreadPool>>>,
}

impl Pool {
    /// So many threads, or one for each core.
    pub fn new(wanted: Option<NonZeroUsize>) -> Self {
        Self { wanted, threads: AssertUnwindSafe(OnceLock::new()) }
    }

    /// `None` if the calling thread must do all the work: one is wanted, or none can start.
    pub fn threads(&self) -> Option<&ThreadPool> {
        let start = || {
            let count = self.wanted.or_else(|| available_parallelism().ok())?.get();
            let builder = ThreadPoolBuilder::new().num_threads(count.min(MOST_THREADS));
            (count > 1).then(|| builder.build().ok())?
        };
        self.threads.get_or_init(start).as_ref()
    }
}
