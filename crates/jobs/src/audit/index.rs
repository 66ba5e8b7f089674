//! Remembers boards, to find the ones that come again.
//!
//! A canonical form takes several times as long as a search. It is worked out only once two
//! different boards have the same invariant.

use std::sync::OnceLock;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use sudoku_check::{Board, Rules};
use sudoku_check_formats::Pool;

use crate::audit::invariant::invariant;
use crate::audit::table::BoardMap;

/// Where a record is: its number among all that were read, and its line or 0.
pub(super) type Whereabouts = [u64; 2];
/// Enough for either number of an origin.
const NUMBER_BYTES: usize = 6;
/// Fewer canonical forms than this are done before the pool's earlier jobs would be.
const FEW_FORMS: usize = 128;

/// What a board has in common with its disguises. With the default, only its cells are compared.
#[derive(Default)]
pub(super) struct Signature {
    invariant: Option<u32>,
    form: OnceLock<Box<Board>>,
}

impl Signature {
    /// The canonical form is worked out at once if the board `may_repeat`.
    pub fn of(board: &Board, may_repeat: bool) -> Self {
        let signature = Self { invariant: invariant(board), form: OnceLock::new() };
        if may_repeat && signature.has_form() {
            signature.form(board);
        }
        signature
    }

    pub fn has_form(&self) -> bool {
        self.invariant.is_some()
    }

    fn form(&self, board: &Board) -> &Board {
        self.form.get_or_init(|| canonical(board).into())
    }
}

pub(super) enum Match {
    Exact(Whereabouts),
    Disguised(Whereabouts),
}

impl Match {
    pub fn origin(self) -> Whereabouts {
        let (Self::Exact(origin) | Self::Disguised(origin)) = self;
        origin
    }
}

#[derive(Default)]
pub(super) struct Index {
    /// Its keys are sorted, since the order of cages changes no puzzle.
    by_rules: HashMap<Rules, Shelf>,
}

/// The boards under one set of rules.
#[derive(Default)]
struct Shelf {
    /// Every different board, with its origin. Most are alone with their invariant, and unlisted.
    boards: BoardMap<[[u8; NUMBER_BYTES]; 2]>,
    /// Every invariant, with its board while that is alone.
    invariants: HashMap<u32, Option<u32>>,
    /// The first board with each canonical form, but for those that are alone.
    forms: BoardMap<u32>,
}

impl Index {
    /// The earliest board that is `board`, or failing that, a disguise of it.
    pub fn find(&mut self, board: &Board, signature: &Signature) -> Option<Match> {
        self.by_rules.get_mut(&board.rules().clone().sorted())?.find(board, signature)
    }

    /// As [`Index::find`], and then remembers the board if it is new.
    pub fn add(
        &mut self,
        board: &Board,
        signature: &Signature,
        origin: Whereabouts,
    ) -> Option<Match> {
        let shelf = self.shelf(board);
        let origin = origin.map(|number| std::array::from_fn(|nth| number.to_le_bytes()[nth]));
        if let Some(Entry::Vacant(slot)) =
            signature.invariant.map(|key| shelf.invariants.entry(key))
        {
            if signature.form.get().is_none() {
                slot.insert(Some(shelf.boards.push(board, origin)));
                return None;
            }
            slot.insert(None);
        }
        let found = shelf.find(board, signature);
        if !matches!(found, Some(Match::Exact(_))) {
            let new = shelf.boards.insert(board, origin);
            if found.is_none() && signature.has_form() {
                shelf.forms.insert(signature.form(board), new);
            }
        }
        found
    }

    /// Has `pool` work out the canonical forms that adding or finding `boards` will need.
    /// This changes no result. It returns about how many of the boards need theirs.
    pub fn prepare<'a>(
        &mut self,
        boards: impl Iterator<Item = (&'a Board, &'a Signature)>,
        pool: &Pool,
    ) -> usize {
        let (mut wanted, mut lone) = (Vec::new(), Vec::new());
        let mut firsts = HashMap::with_capacity(boards.size_hint().1.unwrap_or(0));
        for (board, signature) in boards {
            let Some(invariant) = signature.invariant else { continue };
            let shelf = self.shelf(board);
            match shelf.invariants.get_mut(&invariant) {
                Some(&mut first) if shelf.boards.find(board, first).is_some() => {}
                Some(first) => {
                    wanted.push((board, signature));
                    let numbered = |nth| (nth, shelf.boards.board(nth, board.rules()));
                    lone.extend(first.take().map(numbered));
                }
                None => {
                    let first = *firsts.entry(invariant).or_insert((board, signature));
                    if first.0 != board {
                        wanted.extend([first, (board, signature)]);
                    }
                }
            }
        }
        let count = wanted.len();
        wanted.retain(|(_, signature)| signature.form.get().is_none());
        let reduce = |(_, board): &mut (u32, Board)| *board = canonical(board);
        if wanted.len() >= FEW_FORMS {
            pool.map(wanted, |(board, signature)| _ = signature.form(board));
            pool.map(&mut lone, reduce);
        } else {
            lone.iter_mut().for_each(reduce);
        }
        for (nth, form) in lone {
            self.shelf(&form).file(nth, &form);
        }
        count
    }

    fn shelf(&mut self, board: &Board) -> &mut Shelf {
        self.by_rules.entry(board.rules().clone().sorted()).or_default()
    }
}

impl Shelf {
    fn find(&mut self, board: &Board, signature: &Signature) -> Option<Match> {
        let lone = match signature.invariant {
            Some(invariant) => self.invariants.get_mut(&invariant)?,
            None => &mut None,
        };
        if let Some(same) = self.boards.find(board, *lone) {
            return Some(Match::Exact(self.origin(same)));
        }
        if let Some(nth) = lone.take() {
            self.file(nth, &canonical(&self.boards.board(nth, board.rules())));
        }
        let form = self.forms.find(signature.has_form().then(|| signature.form(board))?, None)?;
        Some(Match::Disguised(self.origin(self.forms.value(form))))
    }

    /// Lists a board that is no longer alone with its invariant, and its canonical `form`.
    fn file(&mut self, nth: u32, form: &Board) {
        self.boards.list(nth);
        self.forms.insert(form, nth);
    }

    fn origin(&self, board: u32) -> Whereabouts {
        let shift_in = |number: u64, byte| number << 8 | u64::from(byte);
        self.boards.value(board).map(|bytes| bytes.into_iter().rfold(0, shift_in))
    }
}

/// A board that has no canonical form stands for itself.
fn canonical(board: &Board) -> Board {
    board.canonical().unwrap_or_else(|_| board.clone())
}
