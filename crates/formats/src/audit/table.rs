//! A compact map from the cells of boards of one size to small values.
//!
//! Whole boards are stored and compared, so a hash collision can cost time but never a finding.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};
use sudoku_check::{Board, Rules};

/// The values of a board up to this side fit in half a byte.
const LARGEST_PACKED: usize = 15;

/// Its entries are numbered as they come.
#[derive(Default)]
pub(super) struct Table<T> {
    keys: Vec<u8>,
    values: Vec<T>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T: Copy> Table<T> {
    /// The number of the entry for `board`.
    pub fn find(&self, board: &Board) -> Option<u32> {
        let mut key = Vec::new();
        pack(board, &mut key);
        let is_it = |&nth: &u32| nth_key(&self.keys, nth, key.len()) == key;
        self.numbers.find(self.hasher.hash_one(&key[..]), is_it).copied()
    }

    /// The number of a new entry for `board`, or as the error, that of the one that it has.
    pub fn insert(&mut self, board: &Board, value: T) -> Result<u32, u32> {
        let start = self.keys.len();
        pack(board, &mut self.keys);
        let new = u32::try_from(self.values.len()).expect("memory runs out long before 2³² boards");
        let key = |&nth: &u32| nth_key(&self.keys, nth, self.keys.len() - start);
        let hash = |nth: &u32| self.hasher.hash_one(key(nth));
        match self.numbers.entry(hash(&new), |nth| key(nth) == key(&new), hash) {
            Entry::Occupied(old) => {
                self.keys.truncate(start);
                Err(*old.get())
            }
            Entry::Vacant(slot) => {
                slot.insert(new);
                self.values.push(value);
                Ok(new)
            }
        }
    }

    pub fn value(&self, nth: u32) -> T {
        self.values[nth as usize]
    }

    /// The board of an entry, which was under `rules`.
    pub fn board(&self, nth: u32, rules: &Rules) -> Board {
        let mut values = nth_key(&self.keys, nth, self.keys.len() / self.values.len()).to_vec();
        if rules.size() <= LARGEST_PACKED {
            values = values.iter().flat_map(|pair| [pair & 15, pair >> 4]).collect();
        }
        Board::new(rules.clone(), &values[..rules.size().pow(2)]).expect("it was a board before")
    }
}

fn nth_key(keys: &[u8], nth: u32, len: usize) -> &[u8] {
    &keys[nth as usize * len..][..len]
}

fn pack(board: &Board, keys: &mut Vec<u8>) {
    if board.size() > LARGEST_PACKED {
        return keys.extend(board.values());
    }
    let (pairs, last) = board.values().as_chunks();
    keys.extend(pairs.iter().map(|[low, high]| high << 4 | low));
    keys.extend(last);
}
