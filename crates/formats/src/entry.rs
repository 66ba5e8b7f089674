//! Entries: what every layout yields, and the one place where they become records.

use crate::Options;
use crate::draft::Draft;
use crate::error::{Fault, Severity};
use crate::extras::{Extras, split_jigsaw};
use crate::record::Content;
use crate::symbol::{Alphabet, Symbol};
use crate::value::Value;

/// One record's drafts, or why there are none.
pub(crate) type Found = Result<Entry, Fault>;

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub puzzle: Draft,
    pub solution: Option<Draft>,
    pub extras: Option<Box<Extras>>,
    /// The alphabet of the list that this is in, where that is not the default.
    pub alphabet: Option<Alphabet>,
}

impl From<Draft> for Entry {
    fn from(puzzle: Draft) -> Self {
        Self { puzzle, solution: None, extras: None, alphabet: None }
    }
}

/// The fields of one table row or JSON object.
pub(crate) struct Fields<'a> {
    pub puzzle: &'a Value<'a>,
    pub solution: Option<&'a Value<'a>>,
    pub extras: Result<Option<Extras>, Fault>,
}

impl Entry {
    pub fn from_fields(fields: Fields, size: Option<usize>, options: &Options) -> Found {
        let (pos, mut extras) = (
            fields.puzzle.pos,
            fields.extras.map_err(|fault| fault.in_record_at(fields.puzzle.pos))?,
        );
        let mut entry = Self::from(match fields.puzzle.as_text().and_then(split_jigsaw) {
            Some((cells, map)) => {
                extras.get_or_insert_with(|| Extras::jigsaw(map, pos.right(81))).regions =
                    Some(crate::extras::symbols(map));
                Draft::run(cells, pos, size, options)?
            }
            None => fields.puzzle.draft(size, options)?,
        });
        entry.extras = extras.map(Box::new);
        if let Some(solution) = fields.solution {
            let draft = solution.draft(Some(entry.puzzle.size), options);
            entry.solution = Some(draft.map_err(|fault| in_solution(fault, entry.puzzle.start))?);
        }
        Ok(entry)
    }

    pub fn read(self, options: &Options) -> Result<Content, Fault> {
        let (size, start) = (self.puzzle.size, self.puzzle.start);
        let has_regions = self.extras.as_ref().is_some_and(|extras| extras.regions.is_some());
        let rules =
            if has_regions { options.rules_with(size, true) } else { options.cached_rules(size) };
        let rules = rules.map_err(|error| {
            let hint = match error {
                sudoku_check::Error::NoBoxes { .. } => "; pass --box none or --regions",
                _ => "",
            };
            // Damage can leave any side, and no option would mend it.
            let junk = self.puzzle.symbols().find(|symbol| matches!(symbol, Symbol::Junk(_)));
            match junk {
                Some(junk) => {
                    Fault::new(start, format!("{} is neither a value nor a blank", junk.quoted()))
                }
                None => Fault::unsettled(start, format!("{error}{hint}")),
            }
        })?;
        let rules = match &self.extras {
            Some(extras) => extras
                .apply(rules, options.regions.is_some())
                .map_err(|message| Fault::new(extras.pos, message).in_record_at(start))?,
            None => rules,
        };
        let symbols = self.puzzle.symbols().chain(self.solution.iter().flat_map(Draft::symbols));
        let alphabet = self.alphabet.or_else(|| Alphabet::detect(symbols, size, options));
        let alphabet = alphabet.ok_or_else(|| {
            let letters = self.puzzle.symbols().any(|s| matches!(s, Symbol::Char(_)));
            let last = |first| Alphabet { first, letters }.symbol(size as u8);
            let (from_zero, from_one) = (last(0), last(1));
            let message = format!(
                "0 could be a value or a blank: pass --symbols 0-{from_zero} or --symbols 1-{from_one}"
            );
            Fault::unsettled(start, message)
        })?;
        let solution = self.solution.map(|draft| draft.read(rules.clone(), alphabet, options));
        let puzzle = self.puzzle.read(rules, alphabet, options)?;
        let solution = solution.transpose().map_err(|fault| in_solution(fault, start))?;
        Ok(Content { puzzle, solution: solution.map(Box::new) })
    }
}

fn in_solution(mut fault: Fault, start: crate::place::Pos) -> Fault {
    if fault.severity == Severity::Malformed {
        // Mixing sizes would not help: a solution has the size of its puzzle.
        let cause = fault.message.split("; if sizes").next().unwrap_or_default();
        fault.message = format!("in the solution: {cause}");
    }
    fault.in_record_at(start)
}
