//! What a table's first rows show about its columns.

use crate::base::count::commonest;
use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::options::Size;
use crate::base::place::Pos;
use crate::base::symbol::Alphabet;
use crate::records::own_rules::{OwnRules, is_rule_name};
use crate::records::raw_record::{Fields, Found};
use crate::records::roles::{Named, Roles};
use crate::syntax::value::Value;

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub puzzle: usize,
    pub roles: Roles,
    /// The side of the puzzles, unless they may be mixed.
    pub size: Option<usize>,
    /// The columns that hold rules, with their names.
    pub rules: Vec<(usize, String)>,
    alphabet: Option<Alphabet>,
    /// How many of the first rows have a board in the puzzle's column, and how many cells.
    pub score: (usize, usize),
}

impl Columns {
    pub fn of_size(size: Option<usize>) -> Self {
        Self { size, ..Self::default() }
    }

    /// Chooses the columns of `rows`, by `names` where they say, and otherwise by content.
    /// `None` if no column holds boards.
    pub fn choose(
        names: &[&str],
        rows: &[Vec<Value>],
        options: &Options,
    ) -> Result<Option<Self>, String> {
        let column = |nth: usize| rows.iter().filter_map(move |row| row.get(nth));
        let holds_boards = |nth| column(nth).any(|value| value.holds_cells(options));
        let any = |nth, test: &dyn Fn(&Value) -> bool| column(nth).any(test);
        let mut roles = Named { names, any, options }.roles()?;
        let boards = |nth| {
            column(nth).filter_map(|value| {
                let draft = Fields::of(value).entry(options.known_size(), options).ok()?.puzzle;
                let alphabet = Alphabet::detect(draft.symbols(), draft.size, options);
                let is_board = |alphabet: Alphabet| {
                    draft.symbols().all(|symbol| {
                        alphabet.value(symbol, draft.size, options.blank.as_ref()).is_some()
                    })
                };
                alphabet.is_none_or(is_board).then_some((draft.size, alphabet))
            })
        };
        let usual = |nth| commonest(boards(nth).map(|(size, _)| size));
        let free: Vec<_> = (0..names.len())
            .filter(|&nth| !roles.is_taken(nth) && !is_rule_name(names[nth]) && holds_boards(nth))
            .collect();
        // The largest boards, since an id of 16 digits can pass for a small one. Then the first
        // column that is mostly meant as boards, however many of them are damaged.
        let size = free.iter().filter_map(|&nth| usual(nth)).max();
        let is_of_size = |&nth: &usize| {
            let near = |value: &&Value| match (value.as_text(), size) {
                (Some(text), Some(size)) if !text.contains([' ', ',', '\n']) => {
                    crate::base::raw_board::is_scientific(text)
                        || (text.len() * 8 > size * size * 7 && value.holds_cells(options))
                }
                _ => value.holds_cells(options),
            };
            (size.is_some() && usual(nth) == size)
                || column(nth).filter(near).count() * 2 > column(nth).count()
        };
        let mut of_size = free.iter().copied().filter(is_of_size);
        let Some(puzzle) = roles.puzzle.or_else(|| of_size.next()) else { return Ok(None) };
        if roles.puzzle.is_none() && roles.solution.is_none() && options.answers.is_none() {
            roles.solution = of_size.next();
        }
        let size = options.known_size().or_else(|| usual(puzzle));
        let alphabet =
            commonest(boards(puzzle).filter(|board| Some(board.0) == size).map(|board| board.1));
        let is_mixed = options.size == Some(Size::Any) && options.known_size().is_none();
        Ok(Some(Self {
            puzzle,
            roles,
            rules: names
                .iter()
                .enumerate()
                .filter(|(_, name)| is_rule_name(name))
                .map(|(nth, &name)| (nth, name.into()))
                .collect(),
            size: size.filter(|_| !is_mixed),
            alphabet: alphabet.flatten().filter(|alphabet| alphabet.first != 1 && !is_mixed),
            score: (boards(puzzle).count(), size.unwrap_or(0)),
        }))
    }

    /// Reads the row at `pos`, whose fields come from `field`.
    pub fn entry<'a>(
        &self,
        field: impl Fn(usize) -> Option<Value<'a>>,
        pos: Pos,
        options: &Options,
    ) -> Found {
        let missing = |what, nth: usize| {
            Fault::new(
                pos,
                format!("expected {what} in field {}, but the row ends before it", nth + 1),
            )
        };
        let puzzle = field(self.puzzle).ok_or_else(|| missing("a board", self.puzzle))?;
        let solution =
            self.roles.solution.map(|nth| field(nth).ok_or_else(|| missing("a solution", nth)));
        let rules: Vec<_> =
            self.rules.iter().filter_map(|(nth, name)| Some((&**name, field(*nth)?))).collect();
        let extras = OwnRules::and(None, rules.iter().map(|(name, value)| (*name, value)));
        let or_nothing = |nth| field(nth).unwrap_or_else(|| Value::text("", pos, false));
        let (answer, group) = (self.roles.answer.map(or_nothing), self.roles.group.map(or_nothing));
        let solution =
            if answer.is_some() { solution.and_then(Result::ok) } else { solution.transpose()? };
        self.read(
            Fields {
                puzzle: &puzzle,
                solution: solution.as_ref(),
                answer: answer.as_ref(),
                group: group.as_ref(),
                extras,
            },
            options,
        )
    }

    pub fn read(&self, fields: Fields, options: &Options) -> Found {
        let mut entry = fields.entry(self.size, options)?;
        entry.alphabet = self.alphabet;
        Ok(entry)
    }
}
