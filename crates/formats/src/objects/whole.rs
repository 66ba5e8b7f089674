//! A record as plain values, for a program that saves puzzles and checks them later.

use sudoku_check::Board;

use crate::base::error::Error;
use crate::base::options::Options;
use crate::base::place::Pos;
use crate::base::record::{Body, Content, Record, Strength, Supplement, Unchecked, Written};
use crate::objects::object::Object;
use crate::records::own_rules::OwnRules;

/// All of a record that bears on its verdict. It converts to a [`Record`] with the same.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WholePuzzle {
    /// The clues, under their rules.
    pub board: Board,
    /// The stored solution, under those rules.
    pub solution: Option<Board>,
    /// A solver's values, with the clues or without.
    pub entries: Option<Board>,
    /// The signs of rules that are not checked.
    pub unchecked: Vec<String>,
    /// How strong the strongest of those is.
    pub sign: Strength,
}

impl WholePuzzle {
    /// That of `record`, unless it is malformed.
    pub fn of(record: &Record) -> Option<Self> {
        let (content, board) = (record.content()?, |written: &Written| written.board.clone());
        Some(Self {
            board: board(&content.puzzle),
            solution: record.solution().map(board),
            entries: record.entries().map(board),
            unchecked: record.unchecked().into(),
            sign: content.supplement.as_ref().map(|it| it.unchecked.strength).unwrap_or_default(),
        })
    }

    /// Takes the signs among its other `fields`, as a reader would. Most fields have none.
    ///
    /// # Errors
    /// If they hold a rule that the board lacks.
    pub fn with_fields(self, fields: Object, options: &Options) -> Result<Self, Error> {
        let (fields, mut own, rules) =
            (fields.into_value(), OwnRules::default(), self.board.rules());
        own.add_fields::<false>(
            fields.as_object().into_iter().flatten().map(|it| (&*it.name, &it.value)),
        );
        let boxes =
            own.boxes(rules.size(), options).and_then(|boxes| boxes.rules(rules.size()).ok());
        let is_same = own.fault().is_none()
            && own.apply(rules.clone()).is_ok_and(|with| with == *rules)
            && boxes
                .and_then(|it| it.box_shape())
                .is_none_or(|shape| rules.box_shape() == Some(shape));
        if !is_same {
            return Err(Error::new(
                "a rule stands among the board's other keys; give it under its own key",
            ));
        }
        let Unchecked { labels, strength, .. } = own.unchecked(rules, options).unwrap_or_default();
        Ok(Self { unchecked: labels, sign: strength, ..self })
    }
}

impl From<Board> for WholePuzzle {
    fn from(board: Board) -> Self {
        Self { board, solution: None, entries: None, unchecked: Vec::new(), sign: Strength::None }
    }
}

impl From<WholePuzzle> for Record {
    fn from(WholePuzzle { board, solution, entries, unchecked, sign }: WholePuzzle) -> Self {
        let written = |board| Written::unplaced(board, Pos::START);
        let mut supplement =
            entries.map(|it| Box::new(Supplement::with_entries(written(it), &board)));
        if !unchecked.is_empty() {
            supplement.get_or_insert_default().unchecked =
                Unchecked { labels: unchecked, strength: sign, variant: None };
        }
        let solution = solution.map(|it| written(it).into());
        Self::alone(Body::Boards(Content { solution, supplement, ..written(board).into() }))
    }
}
