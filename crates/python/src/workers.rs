//! Long work, off the GIL, where Ctrl-C still reaches it.
//!
//! Threads are started for each call and never kept, so a fork finds nothing half done.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pyo3::prelude::*;
use sudoku_check::Solver;

use crate::settings::Settings;

/// Runs `work` on another thread. It should end soon after its flag is set, as its solver does.
pub fn interruptible<T: Send>(
    py: Python,
    solver: &Solver,
    work: impl FnOnce(&Solver, &AtomicBool) -> T + Send,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let solver = solver.clone().stopped_by(Arc::clone(&stop));
    py.detach(|| {
        std::thread::scope(|scope| {
            let (running, done) = mpsc::channel::<()>();
            let worker = scope.spawn(|| {
                let _running = running;
                work(&solver, &stop)
            });
            while done.recv_timeout(Duration::from_millis(50))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| stop.store(true, Relaxed))?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// The results of `work` on `0..len`, in order. Threads take up to `most` items at a time.
pub fn in_parallel<T: Send>(
    py: Python,
    (len, most): (usize, usize),
    settings: &Settings,
    work: impl Fn(Range<usize>, &Solver) -> Vec<T> + Sync,
) -> PyResult<Vec<T>> {
    let threads = settings
        .threads
        .or(std::thread::available_parallelism().ok())
        .map_or(1, usize::from)
        .min(256);
    let (step, next) = ((len / (threads * 8)).clamp(1, most), AtomicUsize::new(0));
    interruptible(py, &settings.solver, |solver, stop| {
        let take_turns = || {
            let starts = std::iter::repeat_with(|| next.fetch_add(step, Relaxed));
            let starts = starts.take_while(|&start| start < len && !stop.load(Relaxed));
            starts
                .map(|start| (start, work(start..len.min(start + step), solver)))
                .collect::<Vec<_>>()
        };
        let mut parts = std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads.min(len)).map(|_| scope.spawn(take_turns)).collect();
            let joined = others.into_iter().flat_map(|other| {
                other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            take_turns().into_iter().chain(joined).collect::<Vec<_>>()
        });
        parts.sort_unstable_by_key(|part| part.0);
        let mut results = Vec::with_capacity(len);
        parts.into_iter().for_each(|part| results.extend(part.1));
        results
    })
}
