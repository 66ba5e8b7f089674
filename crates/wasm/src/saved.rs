//! A puzzle with all that belongs to it, to and from JSON.

use serde::Serialize;
use serde_json::{Map, Value};
use sudoku_check::{Board, Rule, Rules};
use sudoku_check_jobs::Object;
use sudoku_check_jobs::formats::{Error, OptionStyle, Options, Record, Strength, WholePuzzle};

use crate::cells;
use crate::host::Fallible;

/// The keys of a [`Board`] that are no [`Rule`]'s.
const BOARD_KEYS: [&str; 8] =
    ["size", "puzzle", "grid", "box", "regions", "variant", "cages", "own_units"];

pub type Keys = Map<String, Value>;

/// A board in any form, as JavaScript sends it.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Given {
    /// Its cells, unless they are under a key.
    pub text: Option<String>,
    pub size: Option<usize>,
    pub keys: Keys,
    pub solution: Option<Box<Given>>,
    pub entries: Option<Box<Given>>,
}

impl Given {
    /// The puzzle, under its own rules and those of the `options`, which are strict.
    pub fn puzzle(&self, options: &Keys, rules: &Keys, reading: &Options) -> Fallible<WholePuzzle> {
        let mut keys = self.keys.clone();
        // The clues of other rules do not count.
        let rules = rules.iter().filter(|(key, _)| *key != "puzzle");
        for (key, value) in rules.chain(options) {
            if keys
                .insert(key.clone(), value.clone())
                .is_some_and(|old| old != *value && is_board_key(key))
            {
                return Err(format!("the board has its own {key:?}, which differs").into());
            }
        }
        let (keys, others): (Keys, Keys) =
            keys.into_iter().partition(|(key, _)| is_board_key(key) || options.contains_key(key));
        let mut whole = WholePuzzle::from(self.under(keys)?);
        let filled = |name, given: &Option<Box<Given>>| {
            let board = given.as_ref().map(|given| given.under_rules(whole.board.rules()));
            board.transpose().map_err(|cause| format!("in the {name}: {}", cause.0))
        };
        (whole.solution, whole.entries) =
            (filled("solution", &self.solution)?, filled("entries", &self.entries)?);
        if others.is_empty() {
            return Ok(whole);
        }
        // Unless the board lists its unchecked rules itself, the caller takes them to be applied.
        let is_listed = others.contains_key("unchecked");
        let whole = whole.with_fields(object(&others.into()), reading)?;
        if is_listed { Ok(whole) } else { settled(whole) }
    }

    /// The keys that belong to the program that saved it.
    pub fn own_keys(mut self) -> Keys {
        self.keys.retain(|key, _| !is_board_key(key) && key != "unchecked" && key != "sign");
        self.keys
    }

    /// Its cells under these `rules`.
    pub fn under_rules(&self, rules: &Rules) -> Fallible<Board> {
        Ok(Board::new(rules.clone(), self.cells()?.values())?)
    }

    /// The board with any rules that it names, or else with some rules that fit.
    pub fn cells(&self) -> Fallible<Board> {
        if let Some(text) = &self.text {
            return Ok(cells::parse(self.size, text)?);
        }
        let mut keys = self.keys.clone();
        keys.retain(|key, _| is_board_key(key));
        Ok(serde_json::from_value(keys.into())?)
    }

    fn under(&self, mut keys: Keys) -> Fallible<Board> {
        if self.text.is_none() {
            return Ok(serde_json::from_value(keys.into())?);
        }
        let cells = self.cells()?;
        if keys.is_empty() {
            return Ok(Board::new(Rules::classic(cells.size())?, cells.values())?);
        }
        if !keys.contains_key("grid") {
            keys.insert("puzzle".into(), cells.to_string().into());
            keys.entry("size").or_insert(cells.size().into());
        }
        Ok(Board::new(serde_json::from_value(keys.into())?, cells.values())?)
    }
}

/// `whole`, unless rules that are not checked could overturn a bare yes.
pub fn settled(whole: WholePuzzle) -> Fallible<WholePuzzle> {
    if whole.sign == Strength::Strong
        && let Some(doubt) = Record::from(whole.clone()).unchecked_rules(|_| false)
    {
        let placeless = Error::new(doubt.cause()).with_hint(doubt.hint().cloned());
        return Err(placeless.worded(OptionStyle::Property).into());
    }
    Ok(whole)
}

fn is_board_key(key: &str) -> bool {
    BOARD_KEYS.contains(&key) || Rule::from_key(key).is_some()
}

pub fn object(value: &Value) -> Object {
    match value {
        Value::Null => Object::null(),
        Value::String(text) => Object::text(text.as_str()),
        Value::Array(items) => Object::list(items.iter().map(object)),
        Value::Object(members) => {
            Object::map(members.iter().map(|(key, it)| (key.clone(), object(it))))
        }
        other => other.as_i64().map_or_else(|| Object::other(&other.to_string()), Object::integer),
    }
}

#[derive(Serialize)]
pub struct Saved {
    #[serde(flatten)]
    board: Board,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unchecked: Vec<String>,
    /// A strong one goes without saying.
    #[serde(skip_serializing_if = "Option::is_none")]
    sign: Option<&'static str>,
    #[serde(flatten)]
    own_keys: Keys,
}

impl Saved {
    pub fn new(whole: WholePuzzle, own_keys: Keys) -> Self {
        let WholePuzzle { board, solution, entries, unchecked, sign, .. } = whole;
        let [solution, entries] = [solution, entries].map(|board| board.map(|it| it.to_string()));
        let sign = (!unchecked.is_empty() && sign != Strength::Strong).then(|| sign.name());
        Self { board, solution, entries, unchecked, sign, own_keys }
    }
}
