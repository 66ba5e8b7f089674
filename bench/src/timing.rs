//! Side-by-side timing.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The median seconds of each contender. They take turns, so noise falls on all alike.
///
/// Each returns its answer, which must be `expected` before it is timed, and on every run.
pub fn race<const N: usize>(expected: usize, contenders: [&dyn Fn() -> usize; N]) -> [f64; N] {
    for (nth, contender) in contenders.iter().enumerate() {
        assert_eq!(contender(), expected, "contender {nth} is wrong");
    }
    let mut times = [const { Vec::new() }; N];
    let start = Instant::now();
    while times[0].len() < 7 || start.elapsed() < Duration::from_secs(2) {
        for (nth, (contender, times)) in contenders.iter().zip(&mut times).enumerate() {
            let (start, mut runs) = (Instant::now(), 0.0);
            // Short runs are repeated, so that they are timed with a warm cache.
            while start.elapsed() < Duration::from_millis(20) {
                assert_eq!(black_box(contender()), expected, "contender {nth} is wrong");
                runs += 1.0;
            }
            times.push(start.elapsed().as_secs_f64() / runs);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// Prints the time per item of two contenders, and how many times faster ours is.
pub fn report(measure: &str, baseline: &str, items: usize, [ours, theirs]: [f64; 2]) {
    let each = |seconds| seconds * 1e9 / items as f64;
    let (ours, theirs) = (each(ours), each(theirs));
    println!("{measure}: {ours:.1} ns; {baseline}: {theirs:.1} ns; {:.2}× faster", theirs / ours);
}
