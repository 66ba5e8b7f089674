//! Entries: what every layout yields, and the one place where they become records.

use sudoku_check::Rules;

use crate::answer;
use crate::answer::Answers;
use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::raw_board::RawBoard;
use crate::base::record::Content;
use crate::base::symbol::{Alphabet, Symbol};
use crate::records::own_rules::{self, OwnRules};
use crate::syntax::value::Value;

/// One record's drafts, or why there are none.
pub(crate) type Found = Result<RawRecord, Fault>;

#[derive(Clone, Debug)]
pub(crate) struct RawRecord {
    pub puzzle: RawBoard,
    pub solution: Option<RawBoard>,
    /// `None` unless the record has a place for an answer.
    pub answer: Option<Box<Result<RawBoard, Fault>>>,
    pub extras: Option<Box<OwnRules>>,
    pub group: Option<Box<str>>,
    /// The alphabet of the list that this is in, where that is not the default.
    pub alphabet: Option<Alphabet>,
}

impl From<RawBoard> for RawRecord {
    fn from(puzzle: RawBoard) -> Self {
        Self { puzzle, solution: None, answer: None, extras: None, group: None, alphabet: None }
    }
}

/// The fields of one table row or JSON object.
pub(crate) struct Fields<'a> {
    pub puzzle: &'a Value<'a>,
    pub solution: Option<&'a Value<'a>>,
    pub answer: Option<&'a Value<'a>>,
    pub group: Option<&'a Value<'a>>,
    pub extras: Result<Option<OwnRules>, Fault>,
}

impl<'a> Fields<'a> {
    pub fn of(puzzle: &'a Value<'a>) -> Self {
        Self { puzzle, solution: None, answer: None, group: None, extras: Ok(None) }
    }

    /// Reads the fields as boards, of side `size` if that is given.
    pub fn entry(self, size: Option<usize>, options: &Options) -> Found {
        let group = self.group.map(Value::label);
        match self.boards(size, options) {
            Ok(entry) => Ok(RawRecord { group, ..entry }),
            Err(fault) => Err(Fault { group, ..fault }),
        }
    }

    fn boards(self, size: Option<usize>, options: &Options) -> Found {
        if let (Some(Answers::Alone), Some(answer)) = (options.answers, self.answer) {
            return answer::draft(answer, size, options).map(RawRecord::from);
        }
        let pos = self.puzzle.pos;
        let mut extras = self.extras.map_err(|fault| fault.in_record_at(pos))?;
        let mut entry =
            RawRecord::from(match self.puzzle.as_text().and_then(own_rules::split_jigsaw) {
                Some((cells, map)) => {
                    extras.get_or_insert_with(|| OwnRules::jigsaw(map, pos.right(81))).regions =
                        Some(own_rules::symbols(map));
                    RawBoard::run(cells, pos, size, options)?
                }
                None => self.puzzle.draft(size, options)?,
            });
        let (size, start) = (Some(entry.puzzle.size), entry.puzzle.start);
        entry.extras = extras.map(Box::new);
        entry.solution =
            stored(self.solution.map(|solution| solution.draft(size, options)), start, options)?;
        entry.answer = self.answer.map(|answer| Box::new(answer::draft(answer, size, options)));
        Ok(entry)
    }
}

impl RawRecord {
    pub fn read(self, options: &Options) -> Result<Content, Fault> {
        let (start, rules, alphabet) =
            (self.puzzle.start, self.rules(options)?, self.alphabet(options)?);
        let solution = self.solution.map(|draft| draft.read(rules.clone(), alphabet, options));
        let puzzle = self.puzzle.read(rules, alphabet, options)?;
        let answer = match self.answer.map(|answer| *answer) {
            Some(Err(fault)) if &*fault.message == answer::SEVERAL => return Err(fault),
            Some(Ok(draft)) => {
                answer::read(draft, &puzzle, Some(alphabet), options).ok().map(Box::new)
            }
            None if options.answers == Some(Answers::Beside) => {
                let message = "no column or key is known to hold the answers: pass --answer-column, or --answers FILE";
                return Err(Fault::fatal(start, message));
            }
            _ => None,
        };
        Ok(Content {
            puzzle,
            solution: stored(solution, start, options)?.map(Box::new),
            answer,
            others: Box::default(),
        })
    }

    fn rules(&self, options: &Options) -> Result<Rules, Fault> {
        let RawBoard { size, start, .. } = self.puzzle;
        let has_regions = self.extras.as_ref().is_some_and(|extras| extras.regions.is_some());
        let rules = match options.answers {
            // These take their rules from their puzzles.
            Some(Answers::Alone) => Rules::without_boxes(size),
            _ if has_regions => options.rules_with(size, true),
            _ => options.cached_rules(size),
        };
        let rules = rules.map_err(|error| {
            // Damage can leave any side, and no option would mend it.
            match (self.puzzle.symbols().find(|symbol| matches!(symbol, Symbol::Junk(_))), &error) {
                (Some(junk), _) => {
                    Fault::new(start, format!("{} is neither a value nor a blank", junk.quoted()))
                }
                (_, sudoku_check::Error::NoBoxes { .. }) => {
                    Fault::unsettled(start, format!("{error}; pass --box none or --regions"))
                }
                _ => Fault::unsettled(start, error.to_string()),
            }
        })?;
        let Some(extras) = &self.extras else { return Ok(rules) };
        extras
            .apply(rules, options.regions.is_some())
            .map_err(|message| Fault::new(extras.pos, message).in_record_at(start))
    }

    fn alphabet(&self, options: &Options) -> Result<Alphabet, Fault> {
        let RawBoard { size, start, .. } = self.puzzle;
        let symbols = self.puzzle.symbols().chain(self.solution.iter().flat_map(RawBoard::symbols));
        self.alphabet.or_else(|| Alphabet::detect(symbols, size, options)).ok_or_else(|| {
            let letters = self.puzzle.symbols().any(Symbol::is_letter);
            let [from_zero, from_one] =
                [0, 1].map(|first| Alphabet { first, letters }.symbol(size as u8));
            let choice = format!("--symbols 0-{from_zero} or --symbols 1-{from_one}");
            Fault::unsettled(start, format!("0 could be a value or a blank: pass {choice}"))
        })
    }
}

/// A stored solution. If it is no board, that spoils the record, unless it is being graded.
fn stored<T>(
    solution: Option<Result<T, Fault>>,
    start: Pos,
    options: &Options,
) -> Result<Option<T>, Fault> {
    match solution.transpose() {
        Err(_) if options.answers.is_some() => Ok(None),
        Err(mut fault) => {
            // Mixing sizes would not help: a solution has the size of its puzzle.
            fault.message = format!(
                "in the solution: {}",
                fault.message.trim_end_matches(crate::base::raw_board::MIXED_SIZES)
            )
            .into();
            Err(fault.in_record_at(start))
        }
        found => found,
    }
}
