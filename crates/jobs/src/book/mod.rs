//! Pairs puzzles with the solutions that stand apart from them, whatever the format.

pub(crate) mod entry;
mod number;
mod pairs;
pub(crate) mod scan;

use std::sync::Arc;

use sudoku_check_formats::{Error, Fill, Hint, Input, Options, Record};

use crate::report::diagnostic::count;
use entry::{Entry, Pairing, Partner, Side};
use pairs::Pairs;

/// So many puzzles may wait for their solutions. They take about 20 MB.
const MOST_WAITING: usize = 100_000;

/// Boards that alternate are settled so many sections at a time: five years of daily puzzles.
const SECTIONS: usize = 2048;

/// For each puzzle, so many tries go to finding the puzzles that wrong solutions fit.
const TRIES_PER_PUZZLE: usize = 1024;

/// Where the solutions are that stand apart from their puzzles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum AnswerKey {
    /// Wherever a label or the boards themselves show: in the same file, or in the other of two.
    #[default]
    Detect,
    /// Nothing is paired.
    None,
    /// In this input, whose boards count as records too.
    In(Input),
}

/// A record that is ready to be judged.
struct Released {
    source: Arc<str>,
    record: Record,
    pairing: Option<Arc<Pairing>>,
}

/// The boards since the latest that were settled.
#[derive(Default)]
struct Book {
    entries: Vec<Entry>,
    /// The records of the last so many entries, from the first that may be a solution.
    held: Vec<Released>,
    ready: Vec<Released>,
    /// How many entries may be solutions, and how many times a puzzle has followed one.
    solutions: usize,
    sections: usize,
    /// Whether a label, or earlier pairs, have shown that this is a book.
    is_known: bool,
    /// Whether it lies among other things, where a board may well have no partner.
    is_incidental: bool,
    /// Whether it has turned out to be no book, or too long a one.
    is_closed: bool,
    /// Whether more boards waited than may. That matters only if a label says that it is a book.
    is_too_long: bool,
    has_label: bool,
    /// The first reason why the pairs are not the whole story, and its file.
    trouble: Option<(Arc<str>, Error)>,
}

impl Book {
    /// Takes the next `record`, which the user may have put on a `side`.
    fn add(&mut self, source: &Arc<str>, record: Record, side: Option<Side>, options: &Options) {
        self.note(source, &record, side, options);
        let waits =
            !self.held.is_empty() || self.entries.last().is_some_and(Entry::may_be_solution);
        let queue = if waits { &mut self.held } else { &mut self.ready };
        queue.push(Released { source: Arc::clone(source), record, pairing: None });
    }

    /// Takes a `record` that needs no verdict, and comes before any that does.
    fn note(&mut self, source: &Arc<str>, record: &Record, side: Option<Side>, options: &Options) {
        let entry = Entry::new(source, record, side);
        if !entry.may_be_solution() && self.entries.last().is_some_and(Entry::may_be_solution) {
            self.sections += 1;
        }
        let is_full = self.solutions.max(self.entries.len() - self.solutions) > MOST_WAITING;
        if is_full || self.sections == SECTIONS {
            self.settle(options);
        }
        if !self.is_closed {
            self.solutions += usize::from(entry.may_be_solution());
            self.entries.push(entry);
        }
    }

    /// Pairs the boards so far, if they are a book, and releases them.
    fn settle(&mut self, options: &Options) {
        let entries = std::mem::take(&mut self.entries);
        let pairs = Pairs::of(&entries);
        let is_labelled = pairs.solutions.iter().any(|&nth| entries[nth].label.is_some());
        let has_both = !pairs.puzzles.is_empty() && !pairs.solutions.is_empty();
        let is_book = self.is_known || (has_both && (is_labelled || pairs.speak_for_themselves()));
        let parting = pairs.parting().filter(|_| is_book);
        self.is_known = is_book && !(self.is_incidental && parting.is_some());
        let is_full = pairs.puzzles.len().max(pairs.solutions.len()) > MOST_WAITING;
        self.is_too_long |= is_full && !pairs.puzzles.is_empty();
        if self.is_known && !is_full {
            self.pair(&entries, &pairs, options);
            self.trouble = self.trouble.take().or_else(|| parted(&entries, &pairs, parting?));
        }
        for nth in (1..entries.len()).filter(|&nth| entries[nth].is_state) {
            let is_past_solution = nth > 1 && entries[nth - 1].label == Some(Side::Solution);
            self.give(&entries, [nth - 1 - usize::from(is_past_solution), nth], None, options);
        }
        self.is_closed |= is_full || !(self.is_known || entries.iter().any(|entry| entry.is_state));
        (self.solutions, self.sections) = (0, 0);
        self.ready.append(&mut self.held);
    }

    fn pair(&mut self, entries: &[Entry], pairs: &Pairs, options: &Options) {
        let mut tries = 0..TRIES_PER_PUZZLE * pairs.puzzles.len();
        for &pair in &pairs.pairs {
            let [Some(puzzle), Some(solution)] = pair else { continue };
            let entry = &entries[solution];
            // A key that has slipped is seldom far off.
            let (before, after) =
                pairs.puzzles.split_at(pairs.puzzles.partition_point(|&nth| nth < puzzle));
            let outward = (0..before.len().max(after.len()))
                .flat_map(|nth| [after.get(nth), before.iter().nth_back(nth)]);
            let mut others = outward.flatten().zip(tries.by_ref()).map(|(&nth, _)| &entries[nth]);
            let is_wrong = entry.fill() == Some(Fill::Full) && !entry.fits(&entries[puzzle]);
            let fits = is_wrong.then(|| others.find(|other| entry.fits(other))).flatten();
            self.give(entries, [puzzle, solution], fits.map(|other| other.at.clone()), options);
        }
    }

    /// Tells the record of the entry at `solution` of the one at `puzzle`.
    fn give(
        &mut self,
        entries: &[Entry],
        [puzzle, solution]: [usize; 2],
        fits: Option<Partner>,
        options: &Options,
    ) {
        let nth = (solution + self.held.len()).checked_sub(entries.len());
        let (Some(nth), Some((board, _)), Some((own, _))) =
            (nth, &entries[puzzle].board, &entries[solution].board)
        else {
            return;
        };
        let Released { record, pairing, .. } = &mut self.held[nth];
        // A key seldom draws its puzzle's regions or cages again.
        if own.rules() != board.rules() && options.rules(own.size()).as_ref() == Ok(own.rules()) {
            record.set_rules(board.rules());
        }
        let (solves, is_state) = (entries[puzzle].at.clone(), entries[solution].is_state);
        *pairing = Some(Arc::new(Pairing { solves, fits, puzzle: board.clone(), is_state }));
    }
}

/// Says where the two sides part, which is at `pair`.
fn parted(entries: &[Entry], pairs: &Pairs, pair: pairs::Pair) -> Option<(Arc<str>, Error)> {
    let at = &entries[pair[0].or(pair[1])?].at;
    let cause = match pair {
        [Some(_), Some(_)] => format!("they part at {at}"),
        [Some(_), None] => format!("{at} has no solution in the key"),
        [None, _] => format!("{at} has no puzzle"),
    };
    let (puzzles, solutions) =
        (count(pairs.puzzles.len(), "puzzle"), count(pairs.solutions.len(), "solution"));
    let error =
        Error::at(at.place.clone(), format!("this book has {puzzles} and {solutions}: {cause}"));
    Some((Arc::clone(&at.source), error.with_hint(no_pairing())))
}

fn too_long() -> Error {
    let cause =
        format!("more boards of this book wait for their partners than the cap of {MOST_WAITING}");
    Error::new(cause).with_hint(no_pairing())
}

fn no_pairing() -> Hint {
    Hint::setting("solutions", "none").after("to check each board by itself")
}
