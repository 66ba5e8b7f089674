//! What a caller can ask of a job.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use sudoku_check::{Require, Solver};
use sudoku_check_formats::{Error, Input, Options, Role, Selection};

use crate::audit::leaks::Leaks;
use crate::book::AnswerKey;
use crate::grade::by::By;

/// How a job reads and judges. The default is the command's with no options.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// How to read the input. Each job chooses the [roles](Options::roles) itself.
    pub options: Options,
    /// What a board must be to pass a check.
    pub require: Require,
    /// Where a check or an audit finds the solutions that stand apart from their puzzles.
    pub answer_key: AnswerKey,
    /// What searches, and its budget.
    pub solver: Solver,
    /// How many threads to use. By default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// In folders and archives, only the files that match are read.
    pub globs: Vec<String>,
    /// Whether the records that pass get results too.
    pub reports_all: bool,
    /// Whether results have the evidence that takes more searching.
    pub explains: bool,
    /// Whether to give an [account](crate::Account) of each file.
    pub is_verbose: bool,
    /// What grades are grouped by.
    pub by: Vec<By>,
    /// What an audit counts as a leak.
    pub leaks: Leaks,
    /// Whether the records of an audit carry their other columns.
    pub keeps_columns: bool,
}

impl Settings {
    /// Sets the option that the command calls `name`, from the `text` that it would take there.
    /// The name may be in any [style](sudoku_check_formats::OptionStyle).
    ///
    /// ```
    /// let mut settings = sudoku_check_jobs::Settings::default();
    /// settings.set("puzzle_column", "quiz")?;
    /// assert!(settings.set("box", "tall").is_err());
    /// # Ok::<(), sudoku_check_jobs::formats::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option, or it cannot have that value.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, Error> {
            text.parse().map_err(|cause: T::Err| Error::new(cause.to_string()))
        }
        let options = &mut self.options;
        match &*name.replace(['-', '_'], "").to_lowercase() {
            "all" => self.reports_all = parse(text)?,
            "answercolumn" => options.answer_column = Some(text.into()),
            "blank" => options.blank = Some(parse(text)?),
            "box" => options.boxes = Some(parse(text)?),
            "budget" => self.solver = Solver::new().with_budget(parse(text)?),
            "by" => self.by.push(parse(text)?),
            "encoding" => options.encoding = Some(parse(text)?),
            "explain" => self.explains = parse(text)?,
            "extract" => options.extract = parse(text)?,
            "format" => options.format = Some(parse(text)?),
            "glob" => self.globs.push(text.into()),
            "idcolumn" => options.id_column = Some(text.into()),
            "ignoreunchecked" => options.ignore_unchecked = parse(text)?,
            "leaks" => self.leaks = parse(text)?,
            "puzzlecolumn" => options.puzzle_column = Some(text.into()),
            "regions" => options.regions = Some(text.into()),
            "require" => self.require = parse(text)?,
            "size" => options.size = Some(parse(text)?),
            "solutioncolumn" => options.solution_column = Some(text.into()),
            "solutions" if text == "none" => self.answer_key = AnswerKey::None,
            "solutions" => self.answer_key = AnswerKey::In(Input::Path(text.into())),
            "symbols" => options.symbols = Some(parse(text)?),
            "threads" => self.threads = Some(parse(text)?),
            "variant" => {
                options.variants =
                    text.split_terminator(',').map(parse).collect::<Result<_, _>>()?;
            }
            _ => return Err(Error::new("there is no such option")),
        }
        Ok(())
    }

    /// The solver for the evidence, if that is wanted.
    pub(crate) fn explainer(&self) -> Option<&Solver> {
        self.explains.then_some(&self.solver)
    }

    /// The options for reading these `roles`.
    pub(crate) fn options_for(&self, roles: &'static [Role]) -> Options {
        let mut options = self.options.clone();
        options.roles = Some(roles);
        options
    }

    /// Reads with `options`, git-ignored files too, since data is often ignored.
    pub(crate) fn selection<'a>(&'a self, options: &'a Options) -> Selection<'a> {
        Selection { options, globs: &self.globs, skips_git_ignored: false }
    }
}
