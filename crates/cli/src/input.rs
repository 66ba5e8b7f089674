//! What an INPUT argument stands for.

use std::ffi::OsString;
use std::path::Path;

use sudoku_check_jobs::Input;
use sudoku_check_jobs::formats::has_link;

/// The inputs that `arguments` name. With none, standard input.
pub fn all(arguments: &[OsString]) -> Vec<Input> {
    match arguments {
        [] => vec![Input::Stdin],
        _ => arguments.iter().map(one).collect(),
    }
}

pub fn one(argument: &OsString) -> Input {
    match argument.to_str() {
        Some("-") => Input::Stdin,
        Some(text) if is_board(text) && !Path::new(text).exists() => Input::Board(text.into()),
        _ => Input::Path(argument.into()),
    }
}

/// Whether `text` is more like a board, even a damaged one, than like a mistyped file name.
fn is_board(text: &str) -> bool {
    let letters =
        text.chars().filter(|symbol| symbol.is_alphabetic() && !"xX".contains(*symbol)).count();
    let is_extension = |end: &str| {
        end.len() > 1
            && end.bytes().all(|byte| byte.is_ascii_alphabetic())
            && end.contains(|symbol| !"xX".contains(symbol))
    };
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    match text.len() {
        _ if text.starts_with(['[', '{']) || has_link(text) => true,
        // No file has such a name, and a board may stand in the query.
        _ if text.starts_with("http://") || text.starts_with("https://") => true,
        _ if text.contains(['/', '\\']) => false,
        100.. => true,
        len => len >= 12 && letters * 4 < len && !has_extension,
    }
}
