//! Remembers boards, to find the ones that come again.
//!
//! Whole boards are stored and compared, so a hash collision can cost time but never a finding.
//! A 9×9 board takes 94 bytes, and one slot in one table.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use sudoku_check::{Board, Rules};

/// Where a record is: its number among all that were read, and its line or 0.
pub(super) type Origin = [u64; 2];
const NUMBER_BYTES: usize = 6;

pub(super) struct Packed {
    /// A board's canonical form, or the board again if it has none, and then the board.
    bytes: Box<[u8]>,
    pub is_canonical: bool,
}

impl Packed {
    pub fn new(board: &Board) -> Self {
        let canonical = board.canonical().ok();
        let is_canonical = canonical.is_some();
        let boards = [canonical.as_ref().unwrap_or(board), board].map(Board::values);
        if board.size() > 15 {
            return Self { bytes: boards.concat().into(), is_canonical };
        }
        let mut bytes = Vec::with_capacity(boards[0].len().div_ceil(2) * 2);
        for (pairs, last) in boards.map(<[u8]>::as_chunks::<2>) {
            bytes.extend(pairs.iter().map(|[high, low]| high << 4 | low));
            bytes.extend(last);
        }
        Self { bytes: bytes.into(), is_canonical }
    }
}

pub(super) enum Match {
    Exact(Origin),
    Disguised(Origin),
}

#[derive(Default)]
pub(super) struct Index {
    by_rules: HashMap<Rules, Shelf>,
    hasher: DefaultHashBuilder,
}

/// The boards under one set of rules.
#[derive(Default)]
struct Shelf {
    /// Each board's packed bytes, and then its origin.
    entries: Vec<u8>,
    /// The first entry with each canonical form.
    firsts: HashTable<u32>,
    /// The later ones, by their own cells.
    others: HashTable<u32>,
}

impl Index {
    /// The earliest board that is `packed`, or failing that, a disguise of it.
    pub fn find(&self, rules: &Rules, Packed { bytes: packed, .. }: &Packed) -> Option<Match> {
        let (shelf, half) = (self.by_rules.get(rules)?, packed.len() / 2);
        let entry = |nth: &u32| &shelf.entries[*nth as usize * (packed.len() + 2 * NUMBER_BYTES)..];
        let origin = |nth| {
            let number = |bytes: &[u8]| {
                bytes[..NUMBER_BYTES].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
            };
            [0, NUMBER_BYTES].map(|offset| number(&entry(nth)[packed.len() + offset..]))
        };
        let first = shelf.firsts.find(self.hasher.hash_one(&packed[..half]), |nth| {
            entry(nth).starts_with(&packed[..half])
        })?;
        let is_exact = |nth: &u32| entry(nth).starts_with(packed);
        let exact = Some(first)
            .filter(|nth| is_exact(nth))
            .or_else(|| shelf.others.find(self.hasher.hash_one(&packed[..]), is_exact));
        Some(exact.map_or(Match::Disguised(origin(first)), |nth| Match::Exact(origin(nth))))
    }

    /// As [`Index::find`], and then remembers the board if it is new.
    pub fn add(&mut self, rules: &Rules, packed: &Packed, origin: Origin) -> Option<Match> {
        let (found, packed) = (self.find(rules, packed), &packed.bytes);
        let Shelf { entries, firsts, others } = self.by_rules.entry(rules.clone()).or_default();
        let (table, len) = match found {
            Some(Match::Exact(_)) => return found,
            Some(Match::Disguised(_)) => (others, packed.len()),
            None => (firsts, packed.len() / 2),
        };
        let width = packed.len() + 2 * NUMBER_BYTES;
        let nth =
            u32::try_from(entries.len() / width).expect("memory runs out long before 2³² boards");
        entries.extend(packed);
        origin.iter().for_each(|number| entries.extend(&number.to_le_bytes()[..NUMBER_BYTES]));
        let hash = |nth: &u32| self.hasher.hash_one(&entries[*nth as usize * width..][..len]);
        table.insert_unique(hash(&nth), nth, hash);
        found
    }
}
