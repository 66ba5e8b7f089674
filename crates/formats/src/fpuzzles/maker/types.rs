//! The table of Sudoku Maker's numeric types, and its ways to number places.

use bstr::ByteSlice;
use sudoku_check::RuleValue;

use crate::base::limits::CLASSIC_SIDE;
use crate::base::value::Value;
use crate::fpuzzles::draft::{Draft, Json, list, number, object, place, text};

/// The keys of f-puzzles that a constraint comes to. `None` if no rules mean just the same.
type Translation = Option<Vec<(&'static str, Json)>>;

/// A type, the name that setters know, its keys, and its translation.
type TypeRow = (i64, &'static str, &'static [&'static str], fn(&Setting) -> Translation);

const REGIONS: i64 = 1;
const DIFFERENCES: i64 = 200;
const RATIOS: i64 = 201;

/// The keys of any constraint that change nothing for a player.
const COMMON: [&str; 5] = ["type", "name", "style", "disabled", "solverIgnored"];

const TYPES: &[TypeRow] = &[
    (0, "given digits", &[], |_| Some(Vec::new())),
    (REGIONS, "regions", &["regions"], |_| None),
    (10, "diagonal", &[], |_| flag("diagonal-")),
    (11, "diagonal", &[], |_| flag("diagonal+")),
    (12, "antiking", &[], |_| flag("antiking")),
    (13, "antiknight", &[], |_| flag("antiknight")),
    (14, "disjoint groups", &[], |it| it.needs_regions().and(flag("disjointgroups"))),
    // That of f-puzzles gives way to any dot.
    (15, "nonconsecutive beside dots", &[], |it| {
        flag("nonconsecutive")
            .filter(|_| it.with_clues(DIFFERENCES).chain(it.with_clues(RATIOS)).next().is_none())
    }),
    (16, "global entropy", &[], |_| None),
    (100, "even cells", &["cells"], |it| it.each_cell("even")),
    (101, "odd cells", &["cells"], |it| it.each_cell("odd")),
    (102, "maximum cells", &["cells"], |it| it.each_cell("maximum")),
    (103, "minimum cells", &["cells"], |it| it.each_cell("minimum")),
    (DIFFERENCES, "difference dots", &["clues", "negative", "overrideNegativeRatios"], |it| {
        let lifts = it.is_lifted_by(RATIOS, "overrideNegativeDifferences");
        it.dots(
            "difference",
            |value| Some(number(value)),
            (&[1], lifts),
            ("nonconsecutive", number(1)),
        )
    }),
    (RATIOS, "ratio dots", &["clues", "negative", "overrideNegativeDifferences"], |it| {
        // That of f-puzzles forbids every ratio that a dot has.
        let are_double = it.items("clues")?.iter().all(|clue| field(clue, "value") == Some(2));
        let lifts = are_double && it.is_lifted_by(DIFFERENCES, "overrideNegativeRatios");
        it.dots("ratio", |value| Some(number(value)), (&[2], lifts), ("negative", text("ratio")))
    }),
    (202, "XV", &["clues", "negative"], |it| {
        let letter =
            |sum| [(5, "V"), (10, "X")].into_iter().find(|it| it.0 == sum).map(|it| text(it.1));
        it.dots("xv", letter, (&[5, 10], true), ("negative", text("xv")))
    }),
    (300, "thermometers", &["thermometers", "slow"], |it| {
        let key = if it.is_on("slow") { "slowthermometer" } else { "thermometer" };
        one(key, [("lines", it.lines("thermometers", false)?)])
    }),
    (301, "killer cages", &["cages"], |it| {
        it.each("cages", &["cells", "value"], "killercage", |cage| {
            let sum = cage.get("value").map(|sum| ("value", sum.clone().into_owned()));
            Some(object([("cells", it.cells(cage.get("cells")?)?)].into_iter().chain(sum)))
        })
    }),
    (302, "clones", &["groups"], |it| it.clones()),
    (303, "quadruples", &["clues"], |it| {
        it.each("clues", &["corner", "digits"], "quadruple", |clue| {
            let [row, column] = split(field(clue, "corner")?, it.side + 1);
            let around =
                [[row - 1, column - 1], [row - 1, column], [row, column - 1], [row, column]];
            let cells = list(around.into_iter().filter(|&cell| it.has(cell)).map(place));
            Some(object([("cells", cells), ("values", clue.get("digits")?.clone().into_owned())]))
        })
    }),
    (304, "look-and-say cages", &[], |_| None),
    (305, "extra regions", &["cells"], |it| it.all_cells("extraregion")),
    (400, "renban lines", &["lines"], |it| one("renban", [("lines", it.lines("lines", true)?)])),
    (401, "whisper lines", &["lines", "minDifference"], |it| {
        let least = number(field(it.constraint, "minDifference")?);
        one("whispers", [("lines", it.lines("lines", true)?), ("value", least)])
    }),
    (402, "palindromes", &["lines"], |it| it.open_lines("palindrome")),
    (403, "between lines", &["lines"], |it| it.open_lines("betweenline")),
    (404, "region sum lines", &["lines"], |it| {
        it.needs_regions().and(it.open_lines("regionsumline"))
    }),
    (405, "sequence lines", &[], |_| None),
    (406, "entropic lines", &["lines", "groups"], |it| match it.numbers("groups")?[..] {
        _ if it.side != CLASSIC_SIDE as i64 => None,
        [0b1110, 0b111_0000, 0b11_1000_0000] => it.open_lines("entropicline"),
        [0b1001_0010, 0b1_0010_0100, 0b10_0100_1000] => it.open_lines("modularline"),
        _ => None,
    }),
    (407, "lockout lines", &["lines"], |it| it.open_lines("lockout")),
    (408, "arrows", &["bulbsWithArrows"], |it| {
        it.each("bulbsWithArrows", &["bulbCells", "arrows"], "arrow", |bulb| {
            let lines = bulb.get("arrows")?.as_list()?.iter().map(|line| it.cells(line));
            Some(object([
                ("cells", it.cells(bulb.get("bulbCells")?)?),
                ("lines", list(lines.collect::<Option<Vec<_>>>()?)),
            ]))
        })
    }),
    (409, "double arrows", &["lines"], |it| it.open_lines("doublearrow")),
    (500, "little killers", &["clues"], |it| it.outer_clues("littlekillersum", true)),
    (501, "sandwich sums", &["clues"], |it| it.outer_clues("sandwichsum", false)),
    (502, "X-sums", &["clues"], |it| it.outer_clues("xsum", false)),
    (503, "skyscrapers", &["clues"], |it| it.outer_clues("skyscraper", false)),
    (504, "numbered rooms", &[], |_| None),
    (600, "row indexers", &["cells"], |it| it.all_cells("rowindexer")),
    (601, "column indexers", &["cells"], |it| it.all_cells("columnindexer")),
    (1000, "custom code", &[], |_| None),
    (2000, "cosmetic lines", &[], |_| None),
    (2001, "cosmetic cages", &[], |_| None),
    (2002, "cosmetic symbols", &[], |_| None),
    (2003, "rows and columns", &[], |_| Some(Vec::new())),
    (4000, "fog", &["cells"], |_| Some(Vec::new())),
    (4001, "fog", &["triggers", "effects", "patterns", "overrides"], |_| Some(Vec::new())),
];

/// The keys under which constraints have their cells.
const PLACES: [&str; 8] =
    ["cells", "lines", "clues", "cages", "symbols", "thermometers", "bulbsWithArrows", "regions"];

pub(super) fn type_of(constraint: &Value) -> Option<i64> {
    field(constraint, "type")
}

fn field(object: &Value, key: &str) -> Option<i64> {
    object.get(key)?.as_number()
}

fn split(place: i64, width: i64) -> [i64; 2] {
    [place.div_euclid(width), place.rem_euclid(width)]
}

fn flag(key: &'static str) -> Translation {
    Some(vec![(key, number(1))])
}

fn one<'k>(key: &'static str, fields: impl IntoIterator<Item = (&'k str, Json)>) -> Translation {
    Some(vec![(key, list([object(fields)]))])
}

/// Whether each key of `object` is one of these, or says that nothing is there.
fn has_only(object: &Value, keys: &[&str]) -> bool {
    let is_known = |name: &[u8]| keys.iter().chain(&COMMON).any(|key| key.as_bytes() == name);
    object.as_object().into_iter().flatten().all(|it| is_known(&it.name) || it.value.is_off())
}

/// One constraint, among `all` those that are not disabled.
pub(super) struct Setting<'a> {
    pub constraint: &'a Value<'a>,
    pub all: &'a [&'a Value<'a>],
    pub side: i64,
    /// Whether a clue of 0 outside the board is none.
    pub is_zero_none: bool,
}

impl Setting<'_> {
    pub fn add_to(&self, draft: &mut Draft) {
        let kind = type_of(self.constraint);
        let Some(&(kind, name, keys, translate)) = TYPES.iter().find(|row| Some(row.0) == kind)
        else {
            let kind = self.constraint.get("type").map(Value::label).unwrap_or_default();
            return draft.leave_unchecked(&format!("constraint type {}", kind.to_str_lossy()));
        };
        let mut places = PLACES.iter().filter_map(|key| self.constraint.get(key)).peekable();
        let has_no_cells =
            places.peek().is_some() && places.all(|it| !it.any(&|it| it.as_list().is_none()));
        if has_no_cells && !self.is_on("negative") {
            return;
        }
        let translation = match kind {
            _ if !has_only(self.constraint, keys) => None,
            REGIONS => {
                self.regions().and_then(|regions| draft.set_regions(regions)).map(|()| Vec::new())
            }
            _ => translate(self),
        };
        match translation {
            Some(keys) => keys.into_iter().for_each(|(key, value)| draft.add(key, value)),
            None => draft.leave_unchecked(name),
        }
    }

    fn is_on(&self, key: &str) -> bool {
        self.constraint.get(key).is_some_and(|value| !value.is_off())
    }

    fn items(&self, key: &str) -> Option<&[Value<'_>]> {
        self.constraint.get(key).map_or(Some(&[]), Value::as_list)
    }

    /// Those under `key`, in rising order.
    fn numbers(&self, key: &str) -> Option<Vec<i64>> {
        let mut numbers =
            self.items(key)?.iter().map(Value::as_number).collect::<Option<Vec<_>>>()?;
        numbers.sort_unstable();
        Some(numbers)
    }

    fn regions(&self) -> Option<Vec<Option<i64>>> {
        self.items("regions")?
            .iter()
            .map(|label| Some(Some(label.as_number()?).filter(|&it| it >= 0)))
            .collect()
    }

    /// `None` unless it is clear which regions a rule is about.
    fn needs_regions(&self) -> Option<()> {
        (self.all.iter().filter(|it| type_of(it) == Some(REGIONS)).count() == 1).then_some(())
    }

    fn has(&self, cell: [i64; 2]) -> bool {
        cell.iter().all(|at| (0..self.side).contains(at))
    }

    fn cell(&self, index: &Value) -> Option<[i64; 2]> {
        Some(split(index.as_number()?, self.side)).filter(|&cell| self.has(cell))
    }

    fn cells(&self, indices: &Value) -> Option<Json> {
        let cells = indices.as_list()?.iter().map(|index| self.cell(index).map(place));
        cells.collect::<Option<Vec<_>>>().map(list)
    }

    fn all_cells(&self, key: &'static str) -> Translation {
        one(key, [("cells", self.cells(self.constraint.get("cells")?)?)])
    }

    fn each_cell(&self, key: &'static str) -> Translation {
        self.each("cells", &[], key, |index| Some(object([("cell", place(self.cell(index)?))])))
    }

    /// What `translate` makes of each item under `from`, which has only these `fields`.
    fn each(
        &self,
        from: &str,
        fields: &[&str],
        key: &'static str,
        translate: impl Fn(&Value) -> Option<Json>,
    ) -> Translation {
        let items =
            self.items(from)?.iter().map(|item| translate(item).filter(|_| has_only(item, fields)));
        Some(vec![(key, list(items.collect::<Option<Vec<_>>>()?))])
    }

    /// The lines under `key`. Few rules mean the same to both apps on one that is a loop.
    fn lines(&self, key: &str, may_loop: bool) -> Option<Json> {
        let is_loop = |line: &Value| matches!(line.as_list(), Some([first, _, .., last]) if first.as_number() == last.as_number());
        let lines = self
            .items(key)?
            .iter()
            .map(|line| self.cells(line).filter(|_| may_loop || !is_loop(line)));
        lines.collect::<Option<Vec<_>>>().map(list)
    }

    fn open_lines(&self, key: &'static str) -> Translation {
        one(key, [("lines", self.lines("lines", false)?)])
    }

    fn with_clues(&self, kind: i64) -> impl Iterator<Item = &Value<'_>> {
        let has_clues =
            |constraint: &&Value| constraint.get("clues").is_some_and(|clues| !clues.is_empty());
        self.all.iter().copied().filter(move |it| type_of(it) == Some(kind)).filter(has_clues)
    }

    /// Whether each dot of the other `kind` lifts this one's negative rule, as its `key` says.
    fn is_lifted_by(&self, kind: i64, key: &str) -> bool {
        self.with_clues(kind).all(|other| other.get(key).is_none_or(Value::is_true))
    }

    /// The marks on edges. A negative rule must forbid just the `usual` values, and be lifted by every
    /// mark that `lifts` the `negative` key of f-puzzles.
    fn dots(
        &self,
        key: &'static str,
        value: fn(i64) -> Option<Json>,
        (usual, lifts): (&[i64], bool),
        negative: (&'static str, Json),
    ) -> Translation {
        let mut keys = self.each("clues", &["edge", "value"], key, |clue| {
            let cells = match split(field(clue, "edge")?, 2 * self.side) {
                [row, left] if left < self.side => [[row, left - 1], [row, left]],
                [row, bottom] => [[row, bottom - self.side], [row + 1, bottom - self.side]],
            };
            let cells = cells.iter().all(|&cell| self.has(cell)).then(|| list(cells.map(place)))?;
            Some(object([("cells", cells), ("value", value(field(clue, "value")?)?)]))
        })?;
        let forbidden = self.numbers("negative")?;
        if !forbidden.is_empty() {
            let is_alone = self
                .with_clues(type_of(self.constraint)?)
                .all(|it| std::ptr::eq(it, self.constraint));
            keys.push((forbidden == usual && lifts && is_alone).then_some(negative)?);
        }
        Some(keys)
    }

    /// Shapes that are copies of the first. Groups that could each be cells with one value are in doubt.
    fn clones(&self) -> Translation {
        let [first, copies @ ..] = self.items("groups")? else { return Some(Vec::new()) };
        let cells: Vec<_> =
            first.as_list()?.iter().map(|index| self.cell(index)).collect::<Option<_>>()?;
        let is_shape = cells.len() == 1
            || cells.windows(2).any(|two| two[0][0] == two[1][0] || two[0][1] == two[1][1]);
        let copy = |copy: &Value| {
            (is_shape && copy.as_list()?.len() == cells.len()).then_some(())?;
            Some(object([("cells", self.cells(first)?), ("cloneCells", self.cells(copy)?)]))
        };
        let copies = copies
            .iter()
            .map(copy)
            .collect::<Option<Vec<_>>>()
            .filter(|it| is_shape || !it.is_empty())?;
        Some(vec![("clone", list(copies))])
    }

    fn outer_clues(&self, key: &'static str, is_diagonal: bool) -> Translation {
        self.each("clues", &["outerCell", "value", "diagonal"], key, |clue| {
            let [row, column] = split(field(clue, "outerCell")?, self.side + 2).map(|at| at - 1);
            let value = clue.get("value").filter(|value| !(self.is_zero_none && value.is_off()));
            let mut fields =
                Vec::from_iter(value.map(|value| ("value", value.clone().into_owned())));
            fields.push(("cell", place([row, column])));
            if is_diagonal {
                let slope = field(clue, "diagonal");
                let ways = [("UR", -1, 1), ("DL", 1, -1), ("UL", -1, -1), ("DR", 1, 1)].into_iter();
                let mut ways = ways.filter(|&(_, down, right)| {
                    self.has([row + down, column + right])
                        && slope.is_none_or(|slope| slope == -down * right)
                });
                fields.push(("direction", text(ways.next().filter(|_| ways.next().is_none())?.0)));
            }
            Some(object(fields))
        })
    }
}
