//! What a table's first rows show about its columns, and how each later row is read.

use crate::base::bytes;
use crate::base::count::commonest;
use crate::base::error::Fault;
use crate::base::options::{Options, Size};
use crate::base::place::Pos;
use crate::base::role::Role;
use crate::base::symbol::Alphabet;
use crate::base::value::Value;
use crate::fpuzzles::link;
use crate::grid::expect::Expect;
use crate::grid::likeness::{Likeness, likeness, may_hold_board};
use crate::records::cell_columns::CellColumns;
use crate::records::fields::{Fields, Spare, puzzles_alone, readable};
use crate::records::other_columns::other_columns;
use crate::records::output::Output;
use crate::records::own_rules::{OwnRules, may_be_sign};
use crate::records::paths::Path;
use crate::records::roles::{Chooser, Peers, Roles};
use crate::records::row::NamedRow;
use crate::records::rule_names::Key;
use crate::syntax::parser::may_be_embedded;

/// Enough rows for a majority to mean something, and few enough to try every way of reading them.
pub(crate) const SAMPLE_ROWS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    /// The column that has the puzzle, or that its path starts at.
    pub puzzle: usize,
    pub roles: Roles,
    /// The side of the puzzles, unless they may be mixed.
    pub size: Option<usize>,
    pub alphabet: Option<Alphabet>,
    /// How many of the first rows have a board that can be read in the puzzle's column.
    pub boards: usize,
    pub cell_columns: Option<CellColumns>,
    names: Vec<(Box<[u8]>, Key)>,
    /// Their positions among the roles come after those of the columns.
    paths: Vec<Path>,
}

impl Columns {
    pub fn of_size(size: Option<usize>) -> Self {
        Self { size, ..Self::default() }
    }

    /// Chooses the columns of `rows`, by `names` where they say, and otherwise by content.
    /// `None` if no column holds boards.
    ///
    /// # Errors
    /// As [`Chooser::roles`].
    pub fn choose(
        names: &[&[u8]],
        rows: &[Vec<Value>],
        options: &Options,
    ) -> Result<Option<Self>, Fault> {
        if let Some(cell_columns) = CellColumns::of(names) {
            let whole = rows.iter().filter(|row| row.len() >= cell_columns.width());
            let folded: Vec<_> =
                whole.map(|row| cell_columns.row(&row.iter().collect::<Vec<_>>())).collect();
            let columns = Self::choose_plain(&cell_columns.names(names), &folded, options)?;
            // The rows of one large board may stand below such names too.
            if let Some(columns) = columns.filter(|columns| columns.boards * 2 > rows.len()) {
                return Ok(Some(Self { cell_columns: Some(cell_columns), ..columns }));
            }
        }
        Self::choose_plain(names, rows, options)
    }

    fn choose_plain(
        names: &[&[u8]],
        rows: &[Vec<Value>],
        options: &Options,
    ) -> Result<Option<Self>, Fault> {
        let expect = Expect::new(options);
        let paths =
            Path::all(names, |nth| rows.iter().filter_map(move |row| row.get(nth)), options);
        let follow =
            |path: &Path| rows.iter().filter_map(|row| path.follow(row.get(path.top)?)).collect();
        let below: Vec<Vec<_>> = paths.iter().map(follow).collect();
        let column = |nth: usize| {
            let below = nth.checked_sub(names.len()).map(|nth| &below[nth]);
            let own = rows.iter().filter_map(move |row| row.get(nth).filter(|_| below.is_none()));
            own.chain(below.into_iter().flatten())
        };
        let all: Vec<_> =
            names.iter().copied().chain(paths.iter().map(|path| &*path.name)).collect();
        let roles =
            Chooser { names: &all, own: names.len(), values: &column, options, peers: Peers::Rows }
                .roles()?;
        let Some(puzzle) = roles.puzzle else { return Ok(None) };
        let boards: Vec<_> = column(puzzle).filter_map(|value| readable(value, expect)).collect();
        let size = options.known_size().or_else(|| commonest(boards.iter().map(|board| board.0)));
        let alphabet =
            commonest(boards.iter().filter(|board| Some(board.0) == size).map(|board| board.1));
        let is_mixed = options.size == Some(Size::Any) && options.known_size().is_none();
        Ok(Some(Self {
            puzzle: puzzle.checked_sub(names.len()).map_or(puzzle, |nth| paths[nth].top),
            roles,
            size: size.filter(|_| !is_mixed),
            alphabet: alphabet.flatten().filter(|alphabet| alphabet.first != 1 && !is_mixed),
            boards: boards.len(),
            cell_columns: None,
            names: names.iter().map(|&name| (name.into(), Key::of(name))).collect(),
            paths,
        }))
    }

    /// Whether some role is that of a path below a column.
    pub fn has_paths(&self) -> bool {
        self.roles.all().chain(self.roles.suspects.iter().copied()).any(|nth| nth >= self.width())
    }

    /// The name of the column or the path at `nth`, which may be empty.
    pub fn name(&self, nth: usize) -> &[u8] {
        let path = || self.paths.get(nth - self.width()).map_or(&[][..], |path| &path.name);
        self.names.get(nth).map_or_else(path, |(name, _)| name)
    }

    /// How many columns there are, once any are folded.
    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// Whether the column `nth` of a row has neither a name nor a role.
    #[cfg(feature = "xlsx")]
    pub fn is_unnamed(&self, nth: usize) -> bool {
        self.cell_columns.is_none()
            && !self.roles.is_taken(nth)
            && self.names.get(nth).is_none_or(|(name, _)| name.is_empty())
    }

    pub fn expect<'a>(&self, options: &'a Options) -> Expect<'a> {
        Expect::new(options).of_size(self.size)
    }

    /// Tells `out` what each column is taken for.
    pub fn describe(&self, out: &mut dyn Output) {
        let used = self.roles.all().filter(|&nth| nth >= self.width());
        for (nth, name) in (0..self.width()).chain(used).map(|nth| (nth, self.name(nth))) {
            let number = (nth + 1).to_string();
            let shown = if name.is_empty() { number.as_bytes() } else { name };
            out.note_column(self.roles.of(nth, name), shown);
        }
    }

    /// Whether `text`, in the spare column `nth`, has no bearing on a verdict or a count.
    /// It is a quick way to what reading the row would show.
    pub fn is_irrelevant(&self, nth: usize, text: &[u8], expect: Expect) -> bool {
        let value = || Value::verbatim(text, Pos::START);
        let has_rules = || {
            let mut rules = OwnRules::default();
            rules.add(self.names.get(nth).map_or(&[], |(name, _)| name), &value());
            !rules.is_empty()
        };
        let is_read = expect.options.wants(Role::Spare) || nth >= self.names.len();
        let has_board = || {
            is_read
                && may_hold_board(text, expect)
                && likeness(&value(), expect) >= Likeness::Within
        };
        !((self.may_hold_rules(nth, text) && has_rules()) || has_board() || link::has_whole(text))
    }

    /// A quick test that only irrelevant texts pass, and most of them do.
    #[inline(always)]
    pub fn is_surely_irrelevant(&self, nth: usize, text: &[u8], expect: Expect) -> bool {
        !self.may_hold_rules(nth, text) && !may_hold_board(text, expect)
    }

    /// A quick test that `text`, in column `nth`, passes if it has or names any rules.
    #[inline(always)]
    fn may_hold_rules(&self, nth: usize, text: &[u8]) -> bool {
        match self.names.get(nth) {
            _ if may_be_sign(text) => true,
            Some((name, key)) if !name.is_empty() => *key != Key::Plain || may_be_embedded(text),
            _ => {
                // A link has a slash, and an id with a puzzle in it an N.
                text.len() >= "kind=x".len()
                    && bytes::count(text, |byte| {
                        (byte == b':') | (byte == b'=') | (byte == b'/') | (byte == b'N')
                    }) > 0
            }
        }
    }

    /// Reads the `row` at `pos`, under any `rules` from around the table.
    pub fn read(
        &self,
        row: &[Value],
        pos: Pos,
        rules: Option<&OwnRules>,
        options: &Options,
        out: &mut dyn Output,
    ) {
        let Some(cell_columns) = &self.cell_columns else {
            return self.read_plain(row, pos, rules, options, out);
        };
        let width = cell_columns.width();
        if row.len() < width || !row[width..].iter().all(Value::is_empty) {
            let message = format!("expected {width} fields, found {}", row.len());
            return out.record(Err(Fault::new(pos, message)));
        }
        self.read_plain(
            &cell_columns.row(&row.iter().collect::<Vec<_>>()),
            pos,
            rules,
            options,
            out,
        );
    }

    /// The fields of `row` that have no role, each with its position and its name.
    fn others<'r>(
        &'r self,
        row: &'r [Value],
    ) -> impl Iterator<Item = (usize, &'r [u8], &'r Value<'r>)> {
        let others = row.iter().enumerate().filter(|&(nth, _)| self.is_other(nth));
        others
            .map(|(nth, value)| (nth, self.names.get(nth).map_or(&[][..], |(name, _)| name), value))
    }

    /// Whether field `nth` of a row has no role. Positions past the last column are also paths'.
    fn is_other(&self, nth: usize) -> bool {
        nth >= self.width() || !self.roles.is_taken(nth)
    }

    fn read_plain(
        &self,
        row: &[Value],
        pos: Pos,
        rules: Option<&OwnRules>,
        options: &Options,
        out: &mut dyn Output,
    ) {
        let Roles { solution, answer, .. } = self.roles;
        let missing = |what, nth: usize| {
            Fault::new(
                pos,
                format!("expected {what} in field {}, but the row ends before it", nth + 1),
            )
        };
        if self.puzzle >= row.len() {
            return out.record(Err(missing("a board", self.puzzle)));
        }
        if let Some(nth) = solution.filter(|nth| (row.len()..self.width()).contains(nth))
            && answer.is_none()
            && !options.skips_solutions()
        {
            return out.record(Err(missing("a solution", nth).with_hint(puzzles_alone())));
        }
        let expect = self.expect(options);
        let is_spare = |&(nth, value): &(usize, &Value)| {
            self.is_other(nth)
                && value.as_text().is_none_or(|text| !self.is_surely_irrelevant(nth, text, expect))
        };
        let spare = |(nth, value)| Spare {
            name: self.names.get(nth).map(|(name, _): &(Box<_>, _)| &**name),
            value,
        };
        let spare: Vec<_> = row.iter().enumerate().filter(is_spare).map(spare).collect();
        let below: Vec<_> = self.paths.iter().map(|path| path.follow(row.get(path.top)?)).collect();
        let value = |nth: usize| match nth.checked_sub(self.width()) {
            Some(path) if path < below.len() => below[path].as_ref(),
            _ => row.get(nth),
        };
        let nothing = Value::pinned(&[][..], pos);
        let field = |nth| (self.name(nth), value(nth).unwrap_or(&nothing));
        let fields = Fields {
            solution: solution.and_then(value),
            spare: &spare,
            columns: &other_columns(self.others(row), options),
            rules,
            alphabet: self.alphabet,
            ..Fields::of(field(self.roles.puzzle.unwrap_or(self.puzzle)).1)
        };
        NamedRow { field, roles: &self.roles, pos }.hand_on(fields, expect, out);
    }
}
