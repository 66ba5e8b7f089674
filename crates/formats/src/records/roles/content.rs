//! The roles of fields whose names do not tell, by what they hold.

use crate::base::count::{commonest, mostly};
use crate::base::error::Fault;
use crate::base::raw_board::lost_digits;
use crate::base::role::Role;
use crate::base::value::Value;
use crate::fpuzzles::link::is_link;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness};
use crate::grid::one_board::one_board;
use crate::records::fields::{are_a_pair, readable};
use crate::records::prompt::is_prompt;
use crate::records::roles::{Chooser, Peers, Roles};
use crate::records::rule_names::Key;

impl<'v, F: Fn(usize) -> I, I: Iterator<Item = &'v Value<'v>>> Chooser<'_, F> {
    /// Finds the puzzle that no name gave, and in a table its solution too.
    pub(super) fn by_content(&self, roles: &mut Roles) -> Result<(), Fault> {
        let has_partner = roles.solution.or(roles.answer).is_some();
        // In a table, a column of damaged boards is still the puzzles'.
        let least = if self.peers == Peers::Rows { Likeness::Figures } else { Likeness::Scrap };
        let is_free = |&nth: &usize| {
            !roles.is_taken(nth)
                && !self.has_role_within(nth, roles)
                && !Key::of(self.names[nth]).holds_rules()
                && self.any(nth, &|value| likeness(value, Expect::new(self.options)) >= least)
        };
        let mut boards = self.largest((0..self.own).filter(is_free).collect());
        if !has_partner && let [first, second] = boards[..] {
            let pair =
                [[first, second], [second, first]].into_iter().find(|&pair| self.are_a_pair(pair));
            if let Some([puzzle, solution]) = pair.filter(|_| !self.options.wants(Role::Answer)) {
                (roles.puzzle, roles.solution) = (Some(puzzle), Some(solution));
                return Ok(());
            }
        }
        // Any other boards under keys of their own are a collection.
        if !has_partner && self.peers != Peers::Rows {
            return Ok(());
        }
        let mut puzzles = boards.clone();
        if has_partner && (boards.len() > 1 || self.options.wants(Role::Prompt)) {
            puzzles.retain(|&nth| self.holds_puzzle(nth));
        }
        roles.puzzle = match has_partner {
            true => self.only(&puzzles, "puzzle-column")?,
            false => puzzles.first().copied(),
        };
        boards.retain(|&nth| Some(nth) != roles.puzzle && !self.any(nth, &is_link));
        if !has_partner && !self.options.wants(Role::Answer) {
            roles.solution = boards.first().copied();
        }
        roles.suspects.retain(|&nth| Some(nth) != roles.puzzle);
        Ok(())
    }

    /// Whether the first of two fields mostly has boards with blanks, and the second full ones.
    fn are_a_pair(&self, [first, second]: [usize; 2]) -> bool {
        let pairs = (self.values)(first).zip((self.values)(second));
        mostly(pairs, |(puzzle, solution)| are_a_pair(puzzle, solution, Expect::new(self.options)))
    }

    /// Those of the `fields` with the largest boards, since an id of 16 digits can pass for a small
    /// one, and those that are mostly meant as such boards, however many are damaged.
    fn largest(&self, fields: Vec<usize>) -> Vec<usize> {
        if fields.len() <= 1 && self.peers != Peers::Rows {
            return fields;
        }
        let expect = Expect::new(self.options);
        let is_mask = |&nth: &usize| {
            mostly((self.values)(nth), |value| likeness(value, expect) == Likeness::Figures)
        };
        if fields.iter().any(is_mask) && !fields.iter().all(is_mask) {
            return self.largest(fields.into_iter().filter(|nth| !is_mask(nth)).collect());
        }
        let usual = |&nth: &usize| {
            commonest((self.values)(nth).filter_map(|value| Some(readable(value, expect)?.0)))
        };
        let sizes: Vec<_> = fields.iter().map(usual).collect();
        let size = sizes.iter().copied().flatten().max();
        let is_near = |value: &Value| match size {
            Some(size) if value.as_text().and_then(lost_digits).is_none() => {
                likeness(value, expect.beside(size)) >= Likeness::Within
            }
            _ => likeness(value, expect) > Likeness::Other,
        };
        let fits = |&(nth, usual): &(usize, _)| {
            (size.is_some() && usual == size) || mostly((self.values)(nth), is_near)
        };
        fields.into_iter().zip(sizes).filter(fits).map(|(nth, _)| nth).collect()
    }

    pub(super) fn holds_cells(&self, nth: usize) -> bool {
        self.any(nth, &|value| likeness(value, Expect::new(self.options)) > Likeness::Other)
    }

    /// Whether it holds cells that are more or less than a full board.
    pub(super) fn holds_puzzle(&self, nth: usize) -> bool {
        let expect = Expect::new(self.options);
        let is_full =
            |value: &Value| one_board(value, expect).is_ok_and(|board| board.blanks() == 0);
        self.any(nth, &|value| likeness(value, expect) > Likeness::Other && !is_full(value))
    }

    /// Whether it holds a board with no words around it.
    pub(super) fn holds_bare_board(&self, nth: usize) -> bool {
        self.any(nth, &|value| {
            !is_prompt(value) && likeness(value, Expect::new(self.options)) > Likeness::Other
        })
    }
}
