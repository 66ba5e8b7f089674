//! Drives the real binary.

#[cfg(feature = "folders")]
mod archives;
mod audit;
mod books;
mod check;
mod conformance;
mod docs;
mod evidence;
#[cfg(feature = "folders")]
mod folders;
mod grade;
mod hints;
mod links;
mod linter;
#[cfg(feature = "pdf")]
mod pdf;
mod reading;
mod replies;
mod runs;
mod scores;
mod search;
mod variants;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const SOLUTION: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

/// A 4×4 board with a 1 twice in its first row.
const CLASH: &str = "1..1............";

/// [`SOLUTION`] with a blank in every fourth cell, which leaves it unique.
fn puzzle() -> String {
    SOLUTION.char_indices().map(|(nth, value)| if nth % 4 == 0 { '.' } else { value }).collect()
}

/// An empty 9×9 board but for these `(index, symbol)` cells.
fn sparse(cells: &[(usize, char)]) -> String {
    (0..81).map(|nth| cells.iter().find(|cell| cell.0 == nth).map_or('.', |cell| cell.1)).collect()
}

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    /// Asserts that there was no full verdict, because of `cause`.
    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "{}: {}", self.status, self.err);
    }

    /// Asserts that some record failed, because of `cause`.
    #[track_caller]
    fn assert_failed(&self, cause: &str) {
        assert!(self.status == 1 && self.out.contains(cause), "{}: {}", self.status, self.out);
    }

    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn summary(&self) -> Value {
        self.lines().pop().unwrap()
    }

    /// The field `key` of every line that has it, but the summary.
    fn column(&self, key: &str) -> Value {
        let lines = self.lines().into_iter().filter(|line| line["type"] != "summary");
        lines.filter_map(|line| line.get(key).cloned()).collect()
    }
}

/// A folder that the command runs in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-check"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        // The command need not read its input to the end.
        std::thread::spawn(move || drop(stdin.write_all(input.as_bytes())));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

fn run(arguments: &str, input: &str) -> Run {
    Folder::with(&[]).run(arguments, input)
}
