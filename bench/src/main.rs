//! Times sudoku-check beside its baselines. See docs/benchmarks.md.

mod boards;
mod command;
mod rules;
mod timing;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first().map(|(suite, rest)| (suite.as_str(), rest)) {
        Some(("rules", [])) => rules::run(),
        Some(("command", [binary])) => command::lines(binary),
        _ => {
            eprintln!("usage: sudoku-check-bench rules | command BINARY");
            std::process::exit(2);
        }
    }
}
