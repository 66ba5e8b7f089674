//! Boards and rules through `serde`, in the JSON that the command reads.
//!
//! A board is `{"puzzle": "…"}` with its rules beside it. Pencil marks, and cells that are in no
//! region, can only be told in f-puzzles JSON, so such a board is that.

mod json;
mod load;
mod save;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Cell, Rules};
use json::Json;

impl<C: AsRef<[u8]>> Serialize for Board<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save::board(self).serialize(serializer)
    }
}

/// A key that is not known is an error, since it may hold a rule.
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load::board(&Json::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// As an empty board under them.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = alloc::vec![0; self.cell_count()];
        Board { rules: self.clone(), cells }.serialize(serializer)
    }
}

/// Those of any board.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Board::deserialize(deserializer).map(|board| board.rules)
    }
}

/// As its name: `"r1c1"`.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        alloc::string::String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
