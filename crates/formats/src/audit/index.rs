//! Remembers boards, to find the ones that come again.
//!
//! A canonical form takes several times as long as a search. It is worked out only once two
//! different boards have the same invariant.

use std::sync::OnceLock;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use rayon::prelude::*;
use sudoku_check::{Board, Rules};

use crate::audit::invariant::invariant;
use crate::audit::table::Table;
use crate::scan::pool::Pool;

/// Where a record is: its number among all that were read, and its line or 0.
pub(super) type Origin = [u64; 2];
/// Enough for either number of an origin.
const NUMBER_BYTES: usize = 6;
/// Fewer canonical forms than this are done before the pool's earlier jobs would be.
const FEW_FORMS: usize = 128;

/// What a board has in common with its disguises.
pub(super) struct Marks {
    invariant: Option<u32>,
    form: OnceLock<Box<Board>>,
}

impl Marks {
    pub fn of(board: &Board) -> Self {
        let marks = Self { invariant: invariant(board), form: OnceLock::new() };
        // Solved boards all have the same invariant.
        if marks.has_form() && !board.values().contains(&0) {
            marks.form(board);
        }
        marks
    }

    pub fn has_form(&self) -> bool {
        self.invariant.is_some()
    }

    fn form(&self, board: &Board) -> &Board {
        self.form.get_or_init(|| canonical(board).into())
    }
}

pub(super) enum Match {
    Exact(Origin),
    Disguised(Origin),
}

#[derive(Default)]
pub(super) struct Index {
    by_rules: HashMap<Rules, Shelf>,
}

/// The boards under one set of rules.
#[derive(Default)]
struct Shelf {
    /// Every different board, with its origin.
    boards: Table<[[u8; NUMBER_BYTES]; 2]>,
    /// Every invariant, with its first board until that is among the `forms`.
    invariants: HashMap<u32, Option<u32>>,
    /// The first board with each canonical form.
    forms: Table<u32>,
}

impl Index {
    /// The earliest board that is `board`, or failing that, a disguise of it.
    pub fn find(&mut self, board: &Board, marks: &Marks) -> Option<Match> {
        let shelf = self.by_rules.get_mut(board.rules())?;
        if let Some(same) = shelf.boards.find(board) {
            return Some(Match::Exact(shelf.origin(same)));
        }
        let lone = shelf.invariants.get_mut(&marks.invariant?)?.take();
        shelf.file(lone, board.rules());
        let form = shelf.forms.find(marks.form(board))?;
        Some(shelf.disguise(form))
    }

    /// As [`Index::find`], and then remembers the board if it is new.
    pub fn add(&mut self, board: &Board, marks: &Marks, origin: Origin) -> Option<Match> {
        let shelf = self.by_rules.entry(board.rules().clone()).or_default();
        let origin = origin.map(|number| std::array::from_fn(|nth| number.to_le_bytes()[nth]));
        let new = match shelf.boards.insert(board, origin) {
            Ok(new) => new,
            Err(same) => return Some(Match::Exact(shelf.origin(same))),
        };
        let lone = match shelf.invariants.entry(marks.invariant?) {
            Entry::Vacant(slot) if marks.form.get().is_none() => {
                slot.insert(Some(new));
                return None;
            }
            entry => entry.or_default().take(),
        };
        shelf.file(lone, board.rules());
        let form = shelf.forms.insert(marks.form(board), new).err()?;
        Some(shelf.disguise(form))
    }

    /// Has `pool` work out the canonical forms that adding or finding `boards` will need.
    /// This changes no result.
    pub fn prepare<'a>(
        &mut self,
        boards: impl Iterator<Item = (&'a Board, &'a Marks)>,
        pool: &Pool,
    ) {
        let (mut wanted, mut lone) = (Vec::new(), Vec::new());
        let mut firsts = HashMap::with_capacity(boards.size_hint().1.unwrap_or(0));
        for (board, marks) in boards {
            let Some(invariant) = marks.invariant else { continue };
            let shelf = self.by_rules.entry(board.rules().clone()).or_default();
            match shelf.invariants.get_mut(&invariant) {
                Some(_) if shelf.boards.find(board).is_some() => {}
                Some(first) => {
                    wanted.push((board, marks));
                    lone.extend(
                        first.take().map(|nth| (nth, shelf.boards.board(nth, board.rules()))),
                    );
                }
                None => {
                    let first = *firsts.entry(invariant).or_insert((board, marks));
                    if first.0 != board {
                        wanted.extend([first, (board, marks)]);
                    }
                }
            }
        }
        wanted.retain(|(_, marks)| marks.form.get().is_none());
        let reduce = |(_, board): &mut (u32, Board)| *board = canonical(board);
        match pool.threads().filter(|_| wanted.len() >= FEW_FORMS) {
            Some(threads) => threads.install(|| {
                wanted.par_iter().for_each(|(board, marks)| _ = marks.form(board));
                lone.par_iter_mut().for_each(reduce);
            }),
            None => lone.iter_mut().for_each(reduce),
        }
        for (nth, form) in lone {
            _ = self.by_rules.entry(form.rules().clone()).or_default().forms.insert(&form, nth);
        }
    }
}

impl Shelf {
    /// Puts the board that was alone with its invariant among the forms.
    fn file(&mut self, lone: Option<u32>, rules: &Rules) {
        if let Some(nth) = lone {
            _ = self.forms.insert(&canonical(&self.boards.board(nth, rules)), nth);
        }
    }

    fn disguise(&self, form: u32) -> Match {
        Match::Disguised(self.origin(self.forms.value(form)))
    }

    fn origin(&self, board: u32) -> Origin {
        let shift_in = |number: u64, byte| number << 8 | u64::from(byte);
        self.boards.value(board).map(|bytes| bytes.into_iter().rfold(0, shift_in))
    }
}

/// A board that has no canonical form stands for itself.
fn canonical(board: &Board) -> Board {
    board.canonical().unwrap_or_else(|_| board.clone())
}
