//! The `sudoku-check` command as a function, so that the Python package can carry it too.

mod args;
mod audit;
mod check;
mod clean;
mod console;
mod diagnostic;
mod grade;
mod input;
mod json;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::{CommandFactory, Parser};
use sudoku_check::Require;

use args::{Args, Task};
use console::Console;

/// The exit statuses.
const PASSED: u8 = 0;
const FAILED: u8 = 1;
const NO_VERDICT: u8 = 2;

/// Runs the command with these arguments, the first being its name, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let args = match Args::try_parse_from(arguments) {
        Ok(args) => args,
        Err(error) => {
            return if error.print().is_ok() && !error.use_stderr() { PASSED } else { NO_VERDICT };
        }
    };
    let mut console = Console::new(&args.common);
    match dispatch(&args, &mut console) {
        Ok(status) => status,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => NO_VERDICT,
        Err(error) => {
            console.error(error);
            NO_VERDICT
        }
    }
}

fn dispatch(args: &Args, console: &mut Console) -> io::Result<u8> {
    if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "sudoku-check", &mut script);
        console.text.push_str(&String::from_utf8_lossy(&script));
        return console.flush().map(|()| PASSED);
    }
    let (name, inputs) = match &args.task {
        None => ("", &args.inputs),
        Some(Task::Grade(grade)) => ("grade", &grade.inputs),
        Some(Task::Audit(audit)) => ("audit", &audit.inputs),
    };
    if inputs.is_empty() && io::stdin().is_terminal() {
        let mut command = Args::command();
        command.build();
        return command
            .find_subcommand(name)
            .unwrap_or(&command)
            .clone()
            .print_help()
            .map(|()| NO_VERDICT);
    }
    let options = args.common.options().map_err(io::Error::other)?;
    match &args.task {
        None => check::run(args, &options, console),
        Some(_) if args.require != Require::Valid || !args.inputs.is_empty() => Err(
            io::Error::other(format!("`{name}` takes no --require, and goes before its inputs")),
        ),
        Some(Task::Grade(grade)) => grade::run(grade, &args.common, options, console),
        Some(Task::Audit(audit)) => audit::run(audit, &args.common, &options, console),
    }
}

/// The README's Rust example, run as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
