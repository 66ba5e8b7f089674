//! The `sudoku-check` command.

use std::process::ExitCode;

/// More than the records of any job take.
const KEPT_HEAP_BYTES: usize = 4 << 20;

fn main() -> ExitCode {
    // Once glibc has freed a block, it keeps twice as much heap for reuse. Otherwise it returns
    // each job's memory to the system, and the page faults cost a fifth of an easy search.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(KEPT_HEAP_BYTES)));
    sudoku_check_cli::run(std::env::args_os()).into()
}
