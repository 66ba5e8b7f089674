//! Long work, off the GIL, where Ctrl-C still reaches it.
//!
//! Threads are started for each call and never kept, so a fork finds nothing half done.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pyo3::prelude::*;
use sudoku_check::Solver;
use sudoku_check_jobs::Settings;
use sudoku_check_jobs::formats::Pool;

/// Ctrl-C seems to act at once if it is noticed this soon.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);
/// How many boards a thread takes at a time: few enough to stay in cache and to stop soon.
pub const GROUP: usize = 256;
/// Idle threads steal groups, which evens out a few slow boards among many quick ones.
const GROUPS_PER_THREAD: usize = 8;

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
            while done.recv_timeout(SIGNAL_DELAY) == Err(mpsc::RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| stop.store(true, Relaxed))?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// The results of `work` on `0..len`, in order, or its first error. Threads take up to `most`
/// items at a time. Once the flag is set, what `work` returns is dropped.
pub fn in_parallel<T: Send>(
    py: Python,
    (len, most): (usize, usize),
    settings: &Settings,
    work: impl Fn(Range<usize>, &Solver, &AtomicBool) -> PyResult<Vec<T>> + Sync,
) -> PyResult<Vec<T>> {
    let pool = Pool::new(settings.threads);
    let step = (len / (pool.size() * GROUPS_PER_THREAD)).clamp(1, most);
    interruptible(py, &settings.solver, |solver, stop| {
        let groups = pool.map((0..len).step_by(step), |start| {
            let range = start..len.min(start + step);
            if stop.load(Relaxed) { Ok(Vec::new()) } else { work(range, solver, stop) }
        });
        let mut results = Vec::with_capacity(len);
        for group in groups {
            results.extend(group?);
        }
        Ok(results)
    })?
}
