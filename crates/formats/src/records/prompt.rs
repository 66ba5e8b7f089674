//! Finds the puzzle in a prompt, which may have a worked example too.

use sudoku_check::{Board, Status};

use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::symbol::number;
use crate::base::value::{Kind, Member, Value};
use crate::grid::expect::Expect;
use crate::grid::likeness::each_board;
use crate::grid::one_board::{one_board, pinned};
use crate::grid::scanner::{Piece, Scanner};
use crate::records::chat;
use crate::records::raw_record::RawRecord;
use crate::syntax::parser::embedded;

/// The puzzle in `value`, if that is more than a board: a text with words, or a chat.
pub(super) fn puzzle_in(value: &Value, expect: Expect) -> Option<Result<RawBoard, Fault>> {
    // lm-evaluation-harness logs a chat as a list of one text, which is its JSON.
    let only = if let Some([only]) = value.as_list() { only } else { value };
    let inner = embedded(only).filter(|inner| chat::messages(inner).is_some());
    let (mut texts, mut replies) = (Vec::new(), Vec::new());
    match chat::messages(inner.as_ref().unwrap_or(value)) {
        Some(messages) => {
            // The model's turns before the last that it was told are those of examples.
            let told = messages.iter().rposition(|message| !chat::is_from_model(message));
            for message in &messages[..told.map_or(0, |last| last + 1)] {
                if chat::is_from_model(message) { &mut replies } else { &mut texts }
                    .extend(chat::content(message));
            }
        }
        None if chat::are_parts(value) => texts.extend(chat::joined(value)),
        None if only.as_text().is_some_and(has_words) => texts.push(only.borrowed()),
        None => return None,
    }
    let mut puzzles = PromptBoards {
        options: expect.options,
        first: None,
        has_others: false,
        has_damage: false,
        full: Vec::new(),
    };
    texts.iter().for_each(|text| puzzles.search(text, expect));
    for reply in replies.iter().filter(|_| puzzles.has_damage).collect::<Vec<_>>() {
        each_board(reply, expect, &mut |raw| {
            puzzles.full.extend(raw.ok().and_then(|raw| read(raw, expect.options)))
        });
    }
    Some(match puzzles {
        PromptBoards { has_others: true, .. } => {
            Err(Fault::new(value.pos, "the prompt has several boards that could be its puzzle"))
        }
        PromptBoards { first: Some((_, puzzle)), has_damage: true, full, .. }
            if full.iter().any(|board| board.status_for(&puzzle) == Status::Solved) =>
        {
            Err(Fault::new(value.pos, "beside its worked example, the prompt has no valid puzzle"))
        }
        PromptBoards { first: Some((board, _)), .. } => Ok(board),
        // One board that breaks a rule, or is damaged, is best reported as that.
        _ => match one_board(texts.last().unwrap_or(value), expect) {
            Ok(board) if board.blanks() == 0 => {
                Err(Fault::new(value.pos, "the prompt has no board with both clues and blanks"))
            }
            board => board,
        },
    })
}

/// Whether `value` is a text with words, or a chat.
pub(super) fn is_prompt(value: &Value) -> bool {
    let only = if let Some([only]) = value.as_list() { only } else { value };
    chat::messages(value).is_some()
        || chat::are_parts(value)
        || only.as_text().is_some_and(has_words)
}

/// Whether `text` has a word before a space. Rows of letters have no case, or digits among them.
fn has_words(text: &[u8]) -> bool {
    let is_word = |word: &[u8]| {
        let letters = word.strip_suffix(b":").unwrap_or(word);
        letters.len() > 1
            && letters[0].is_ascii_alphabetic()
            && letters[1..].iter().all(|letter| letter.is_ascii_lowercase() && *letter != b'x')
    };
    // Most texts are one board, in which there is no lower case.
    !text.is_ascii()
        || text.iter().any(u8::is_ascii_lowercase)
            && text.split(u8::is_ascii_whitespace).any(is_word)
}

/// The valid boards with both clues and blanks.
struct PromptBoards<'o> {
    options: &'o Options,
    first: Option<(RawBoard, Board)>,
    /// Whether any differs from the first.
    has_others: bool,
    /// Whether there is a board that is malformed, or has blanks and breaks a rule.
    has_damage: bool,
    /// The boards with no blank.
    full: Vec<Board>,
}

impl PromptBoards<'_> {
    fn search(&mut self, text: &Value, expect: Expect) {
        each_board(text, expect, &mut |board| self.add(board));
        let Some(code) = text.as_text().filter(|text| text.contains(&b'{')) else { return };
        Scanner::new(text.pos, expect).read(code, &mut |piece| {
            if let Piece::Literal(literal) = piece {
                self.search_keyed_rows(literal, text.pos, expect);
            }
        });
    }

    /// Adds the boards under `value` that have a key for each row, as `row_1` to `row_9`.
    fn search_keyed_rows(&mut self, value: &Value, pos: Pos, expect: Expect) {
        let number = |member: &Member| {
            let digits = member.name.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            number::<usize>(&member.name[member.name.len() - digits..])
        };
        let counts_up = |two: &[Member]| {
            number(&two[0]).is_some_and(|nth| number(&two[1]) == nth.checked_add(1))
        };
        match value.as_object().filter(|rows| rows.len() > 1 && rows.windows(2).all(counts_up)) {
            Some(_) => {
                let rows = Value {
                    pos,
                    kind: Kind::List(value.children().map(Value::borrowed).collect()),
                };
                self.add(pinned(one_board(&rows, expect), pos));
            }
            None => value.children().for_each(|child| self.search_keyed_rows(child, pos, expect)),
        }
    }

    fn add(&mut self, raw: Result<RawBoard, Fault>) {
        let Some((raw, board)) =
            raw.ok().and_then(|raw| Some((raw.clone(), read(raw, self.options)?)))
        else {
            return self.has_damage = true;
        };
        match board.values().iter().filter(|&&value| value == 0).count() {
            0 => self.full.push(board),
            blanks if blanks == board.values().len() && raw.as_imported().is_none() => {}
            _ if !board.is_valid() => self.has_damage = true,
            _ => self.has_others |= self.first.get_or_insert((raw, board.clone())).1 != board,
        }
    }
}

fn read(board: RawBoard, options: &Options) -> Option<Board> {
    Some(RawRecord::from(board).read(options).ok()?.puzzle.board)
}
