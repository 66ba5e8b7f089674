//! The `sudoku-check` command as a function, so that the Python package can carry it too.

mod args;
mod audit;
mod check;
mod clean;
mod columns;
mod console;
mod diagnostic;
mod github;
mod grade;
mod input;
mod json;
mod scores;
mod style;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};

use clap::CommandFactory;
use sudoku_check::Require;
use sudoku_check_jobs::Exit;

use args::{Args, Job};
use console::Console;

/// Runs the command with these arguments, the first being its name, and returns its exit status.
///
/// The process has no panic hook meanwhile.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let exit = match Args::read(arguments.into_iter().collect()) {
        Ok(args) => {
            let mut console = Console::new(&args.common);
            without_panic(|| dispatch(&args, &mut console)).unwrap_or_else(|error| {
                if error.kind() != io::ErrorKind::BrokenPipe {
                    console.error(error);
                }
                Exit::NoVerdict
            })
        }
        Err(error) if error.print().is_ok() && !error.use_stderr() => Exit::Passed,
        Err(_) => Exit::NoVerdict,
    };
    exit as u8
}

/// Turns a panic on any thread into an error, and keeps its text from the user.
fn without_panic(work: impl FnOnce() -> io::Result<Exit>) -> io::Result<Exit> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(hook);
    let bug = |_| Err(io::Error::other("a bug ended the run; please report it, with the input"));
    outcome.unwrap_or_else(bug)
}

fn dispatch(args: &Args, console: &mut Console) -> io::Result<Exit> {
    if let Some(shell) = args.completions {
        clap_complete::generate(shell, &mut Args::command(), "sudoku-check", &mut console.pending);
        return console.finish(Exit::Passed);
    }
    let (name, inputs) = match &args.job {
        None => ("", &args.inputs),
        Some(Job::Grade(grade)) => ("grade", &grade.inputs),
        Some(Job::Audit(audit)) => ("audit", &audit.inputs),
    };
    if inputs.is_empty() && io::stdin().is_terminal() {
        let mut command = Args::command();
        command.build();
        return command
            .find_subcommand(name)
            .unwrap_or(&command)
            .clone()
            .print_help()
            .map(|()| Exit::NoVerdict);
    }
    let settings = args.common.settings().map_err(io::Error::other)?;
    match &args.job {
        None => check::run(args, settings, console),
        Some(_) if args.require != Require::Valid || !args.inputs.is_empty() => Err(
            io::Error::other(format!("`{name}` takes no --require, and goes before its inputs")),
        ),
        Some(Job::Grade(_)) if args.common.solutions.is_some() => {
            Err(io::Error::other("`grade` takes no --solutions; give the replies with --answers"))
        }
        Some(Job::Grade(grade)) => grade::run(grade, settings, console),
        Some(Job::Audit(audit)) => audit::run(audit, settings, console),
    }
}

#[test]
fn a_panic_on_another_thread_becomes_an_error_without_its_text() {
    let work = || std::thread::scope(|scope| scope.spawn(|| panic!("index 81")).join().unwrap());
    let error = without_panic(work).unwrap_err().to_string();
    assert!(error.contains("bug") && !error.contains("81"), "{error}");
}

/// The manual's Rust example, run as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embed.md")]
struct Manual;
