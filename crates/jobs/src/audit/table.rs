//! A compact map from the cells of boards of one size to small values.
//!
//! Whole boards are stored and compared, so a hash collision can cost time but never a finding.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use sudoku_check::{Board, Rules};

/// The values of a board up to this side fit in half a byte.
const LARGEST_PACKED: usize = 15;

/// Its entries are numbered as they come.
#[derive(Default)]
pub(super) struct BoardMap<T> {
    keys: Vec<u8>,
    key_len: usize,
    values: Vec<T>,
    /// The numbers of the entries that can be found.
    listed: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T: Copy> BoardMap<T> {
    /// Adds an entry, and returns its number. It cannot be found until it is listed.
    pub fn push(&mut self, board: &Board, value: T) -> u32 {
        let (nth, start) = (self.values.len(), self.keys.len());
        pack(board, &mut self.keys);
        self.key_len = self.keys.len() - start;
        self.values.push(value);
        nth.try_into().expect("memory runs out long before 2³² boards")
    }

    pub fn list(&mut self, nth: u32) {
        let hash = |&nth: &u32| self.hasher.hash_one(nth_key(&self.keys, nth, self.key_len));
        self.listed.insert_unique(hash(&nth), nth, hash);
    }

    /// Adds an entry and lists it.
    pub fn insert(&mut self, board: &Board, value: T) -> u32 {
        let nth = self.push(board, value);
        self.list(nth);
        nth
    }

    /// The number of the entry for `board`, among those that are listed and an `unlisted` one.
    pub fn find(&self, board: &Board, unlisted: Option<u32>) -> Option<u32> {
        let mut key = Vec::new();
        pack(board, &mut key);
        let is_it = |&nth: &u32| nth_key(&self.keys, nth, self.key_len) == key;
        let listed = || self.listed.find(self.hasher.hash_one(&key[..]), is_it).copied();
        unlisted.filter(is_it).or_else(listed)
    }

    pub fn value(&self, nth: u32) -> T {
        self.values[nth as usize]
    }

    /// The board of an entry, which was under `rules`.
    pub fn board(&self, nth: u32, rules: &Rules) -> Board {
        let mut values = nth_key(&self.keys, nth, self.key_len).to_vec();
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
    // A pair as one word vectorises, and as two bytes does not.
    let words = pairs.iter().map(|&pair| u16::from_le_bytes(pair));
    keys.extend(words.map(|word| (word >> 4 | word) as u8));
    keys.extend(last);
}
