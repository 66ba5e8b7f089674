//! Times sudoku-check beside its baselines. See docs/benchmarks.md.

mod boards;
mod books;
mod candidates;
mod command;
mod data;
mod formats;
mod layouts;
mod parquet;
mod rules;
mod search;
mod timing;
mod variants;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first().map(|(suite, rest)| (suite.as_str(), rest)) {
        Some(("rules", [])) => rules::run(),
        Some(("candidates", [])) => candidates::run(),
        Some(("books", [binary])) => books::run_all(binary),
        Some(("command", [binary])) => command::lines(binary),
        Some(("formats", [binary])) => formats::run_all(binary),
        Some(("layouts", [binary])) => layouts::run_all(binary),
        Some(("unique", [binary, files @ ..])) => layouts::unique(binary, files),
        Some(("parquet", [binary, python])) => parquet::run_all(binary, python),
        Some(("search", files)) => search::run(files),
        Some(("search-command", [binary, files @ ..])) => search::whole_process(binary, files),
        Some(("search-peer", [file])) => search::peer(file),
        Some(("threads", [binary, files @ ..])) => search::threads(binary, files),
        Some(("variants", [binary, file])) => variants::each(binary, file),
        Some(("variants", [binary, other, file])) => variants::against(binary, other, file),
        Some(("canonical", files)) => data::canonical(files),
        Some(("audit", [binary])) => data::audit(binary),
        Some(("audit", [binary, files @ ..])) => data::audit_of(binary, files),
        Some(("grade", [binary])) => data::grade(binary),
        _ => {
            eprintln!("the suites and their arguments are listed in docs/benchmarks.md");
            std::process::exit(2);
        }
    }
}
