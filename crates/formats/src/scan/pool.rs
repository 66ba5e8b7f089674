//! The threads of one job.

use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::sync::OnceLock;
use std::thread::available_parallelism;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this only take memory.
const MOST_THREADS: usize = 256;

/// Threads that start when they are first needed, and can serve many inputs.
///
/// Rayon's global pool will not do, since it does not survive a fork.
#[derive(Debug)]
pub struct Pool {
    wanted: Option<NonZeroUsize>,
    // Work that panics leaves the pool as it was.
    threads: AssertUnwindSafe<OnceLock<Option<ThreadPool>>>,
}

impl Pool {
    /// So many threads, or one for each core.
    pub fn new(wanted: Option<NonZeroUsize>) -> Self {
        Self { wanted, threads: AssertUnwindSafe(OnceLock::new()) }
    }

    /// How many threads there are to be.
    pub fn size(&self) -> usize {
        self.wanted
            .or_else(|| available_parallelism().ok())
            .map_or(1, usize::from)
            .min(MOST_THREADS)
    }

    /// What `work` makes of each of `items`, in their order. Idle threads steal single items.
    pub fn map<T: Send, U: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> U + Send + Sync,
    ) -> Vec<U> {
        let items = Vec::from_iter(items);
        match (items.len() > 1).then(|| self.threads()).flatten() {
            Some(pool) => {
                pool.install(|| items.into_par_iter().with_max_len(1).map(work).collect())
            }
            None => items.into_iter().map(work).collect(),
        }
    }

    /// `None` if the calling thread must do all the work: one is wanted, or none can start.
    pub(crate) fn threads(&self) -> Option<&ThreadPool> {
        let start = || {
            let count = Some(self.size()).filter(|&count| count > 1)?;
            ThreadPoolBuilder::new().num_threads(count).build().ok()
        };
        self.threads.get_or_init(start).as_ref()
    }
}
