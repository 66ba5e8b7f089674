//! The command line.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, ValueHint};
use sudoku_check::{Require, Solver, Variant};
use sudoku_check_jobs::formats::{
    Blank, Boxes, Error, Extract, Format, Size, Symbols, TextEncoding, escape,
};
use sudoku_check_jobs::{AnswerKey, Leaks, Settings};

use crate::input;

const ABOUT: &str = "\
Check Sudoku boards, and say exactly where the rules break.

A board is valid when no value appears twice in a row, a column or a box.
Blanks are ignored, so valid does not mean solvable.";

const EXAMPLES: &str = "\
Examples:
  sudoku-check puzzles.txt                   check every board in a file
  sudoku-check book/ --glob '*.sdk'          check the files of a folder
  sudoku-check 12..34......3...              check one board
  sudoku-check --require solved < done.txt   every cell must be filled
  sudoku-check --require unique book.pdf     prove a book's puzzles and its key
  sudoku-check --json --all a.csv b.json     a line of JSON for each board

Exit status:
  0  all input was read, and every board passed
  1  all input was read, and some record failed or was malformed
  2  no full verdict: bad usage; unreadable, ambiguous or empty input; a search
     out of budget; or rules that are not checked";

#[derive(Parser)]
#[command(name = "sudoku-check", bin_name = "sudoku-check", version, about = ABOUT, after_help = EXAMPLES, disable_help_subcommand = true, max_term_width = 80, next_line_help = true)]
pub struct Args {
    /// Files, folders, zip archives, `-` for standard input (the default), boards on one line, or links
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,

    /// What a board must be to pass; minimal is unique with no clue to spare
    #[arg(long, value_name = "LEVEL", default_value = "valid", value_parser = requirements())]
    pub require: Require,

    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,

    #[command(flatten)]
    pub common: Common,

    #[command(subcommand)]
    pub job: Option<Job>,
}

impl Args {
    /// Parses `arguments`, the first being the command's name.
    pub fn read(mut arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        // A file may have that name.
        if arguments.get(1).is_some_and(|word| word == "help" && !Path::new(word).exists()) {
            arguments.remove(1);
            arguments.push("--help".into());
        }
        // The parser quotes what it refuses, so it refuses a copy that is safe to print.
        let safe = arguments.iter().map(|word| escape(&word.to_string_lossy()));
        let matches = Self::command().try_get_matches_from(&arguments);
        let matches = matches
            .map_err(|error| Self::command().try_get_matches_from(safe).err().unwrap_or(error))?;
        let mut args = Self::from_arg_matches(&matches)?;
        if let Some(Job::Audit(audit)) = &mut args.job {
            let is_glob = |words: &&[OsString]| {
                words[0] == "--against" && !words[2].as_encoded_bytes().starts_with(b"-")
            };
            audit.stray = arguments.windows(3).find(is_glob).map(|words| words[2].clone());
        }
        Ok(args)
    }
}

#[derive(clap::Subcommand)]
pub enum Job {
    /// Is each answer right for its puzzle?
    #[command(after_help = "Example:\n  sudoku-check grade replies.jsonl --by model")]
    Grade(GradeArgs),
    /// Is this data set clean?
    #[command(
        after_help = "Example:\n  sudoku-check audit test.csv --against train.csv --write-clean clean.csv"
    )]
    Audit(AuditArgs),
}

#[derive(clap::Args)]
pub struct GradeArgs {
    /// Tables or JSON, with a puzzle and an answer in each record
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,

    /// The column or JSON key of the answer: a name, a dotted path, or a number from 1
    #[arg(long, value_name = "COLUMN")]
    pub answer_column: Option<String>,

    /// Take the answers from another file, matched in order or by --id-column; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub answers: Vec<OsString>,

    /// The id that each result carries, and that joins --answers to the puzzles
    #[arg(long, value_name = "COLUMN")]
    pub id_column: Option<String>,

    /// Where an answer may be: outside the reasoning, only in a closed `<answer>` there, or anywhere
    #[arg(long, value_name = "final|tagged|last", default_value = "final")]
    pub extract: Extract,

    /// Break the summary down by a column, a JSON key, @clues or @source; may be repeated
    #[arg(long, value_name = "COLUMN")]
    pub by: Vec<String>,
}

#[derive(clap::Args)]
pub struct AuditArgs {
    /// The files of one data set
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,

    /// Report the boards that are also in this file or folder, exactly or in disguise; may be repeated
    #[arg(long, value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub against: Vec<OsString>,

    /// What may not come again from --against [default: puzzles, and solutions from 9x9 up]
    #[arg(long, value_name = "puzzles|solutions", requires = "against")]
    pub leaks: Option<Leaks>,

    /// Write the boards with no finding, one per line, or as a table if FILE ends in .csv
    #[arg(long, value_name = "FILE")]
    pub write_clean: Option<PathBuf>,

    /// Keep each record's other columns or keys in the .csv of --write-clean
    #[arg(long, requires = "write_clean")]
    pub keep_columns: bool,

    /// An input that follows the value of `--against`, as the rest of a shell's glob does.
    #[arg(skip)]
    pub stray: Option<OsString>,
}

fn requirements() -> impl TypedValueParser<Value = Require> {
    PossibleValuesParser::new(["valid", "solved", "solvable", "unique", "minimal"])
        .try_map(|name| name.parse::<Require>())
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::names()).try_map(|name| name.parse::<Format>())
}

/// How reports for people are laid out.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    Full,
    Concise,
    Github,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Color {
    Auto,
    Always,
    Never,
}

#[derive(clap::Args)]
pub struct Common {
    /// Write JSON Lines in place of text for people
    #[arg(long, global = true)]
    pub json: bool,

    /// full (drawn), concise (a line each) or github
    #[arg(
        long,
        value_name = "FORMAT",
        default_value = "full",
        hide_possible_values = true,
        global = true
    )]
    pub output_format: Layout,

    /// auto, always or never
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        hide_possible_values = true,
        global = true
    )]
    pub color: Color,

    /// Search further, for suspect clues and wrong entries
    #[arg(long, global = true)]
    explain: bool,

    /// Report every record, those that pass too
    #[arg(long, global = true)]
    pub all: bool,

    /// Write no report: only the exit status tells the result
    #[arg(long, short, global = true)]
    pub quiet: bool,

    /// Say on standard error how each input was read
    #[arg(long, short, global = true)]
    verbose: bool,

    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", global = true)]
    pub threads: Option<NonZeroUsize>,

    /// The cap on search work for each board
    #[arg(long, value_name = "N", default_value_t = Solver::DEFAULT_BUDGET, global = true)]
    budget: u64,

    /// How the input is written [default: detect]
    #[arg(long, value_parser = formats(), global = true, help_heading = "Reading")]
    format: Option<Format>,

    /// In folders and archives, read only the files that match; may be repeated
    #[arg(long, value_name = "PATTERN", global = true, help_heading = "Reading")]
    glob: Vec<String>,

    /// The encoding of text with no byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME", global = true, help_heading = "Reading")]
    encoding: Option<TextEncoding>,

    /// The side of every board, or `any` to let a list mix sides
    #[arg(long, value_name = "N|any", global = true, help_heading = "Reading")]
    size: Option<Size>,

    /// The rows and columns of a box, or `none` [default: the squarest, no taller than wide]
    #[arg(long = "box", value_name = "RxC|none", global = true, help_heading = "Reading")]
    boxes: Option<Boxes>,

    /// The symbols of the values, such as 0-F, A-P or 2-10
    #[arg(long, value_name = "FIRST-LAST", global = true, help_heading = "Reading")]
    symbols: Option<Symbols>,

    /// The symbol of a blank
    #[arg(
        long,
        value_name = "SYMBOL",
        allow_negative_numbers = true,
        global = true,
        help_heading = "Reading"
    )]
    blank: Option<Blank>,

    /// The column or JSON key of the puzzle: a name, a dotted path, or a number from 1
    #[arg(long, value_name = "COLUMN", global = true, help_heading = "Reading")]
    puzzle_column: Option<String>,

    /// The column or JSON key of the stored solution, or `none` to read the puzzles alone
    #[arg(long, value_name = "COLUMN", global = true, help_heading = "Reading")]
    solution_column: Option<String>,

    /// The file with the solutions of the INPUT's puzzles, or `none` to pair nothing that stands apart
    #[arg(long, value_name = "FILE|none", value_hint = ValueHint::AnyPath, global = true, help_heading = "Reading")]
    pub solutions: Option<OsString>,
    /// Extra rules for every board: diagonal, windoku, anti-knight, anti-king
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        global = true,
        help_heading = "Variants"
    )]
    variant: Vec<Variant>,

    /// Jigsaw regions in place of boxes: one symbol for each cell
    #[arg(long, value_name = "MAP", global = true, help_heading = "Variants")]
    regions: Option<String>,

    /// Give a verdict on the rules that are checked, though there are signs of others
    #[arg(long, global = true, help_heading = "Variants")]
    ignore_unchecked: bool,
}

impl Common {
    pub fn settings(&self) -> Result<Settings, Error> {
        let mut settings = Settings::default();
        settings.solver = Solver::new().with_budget(self.budget);
        settings.threads = self.threads;
        settings.globs = self.glob.clone();
        settings.reports_all = self.all && !self.quiet;
        settings.explains = self.explain;
        settings.is_verbose = self.verbose;
        settings.answer_key = match &self.solutions {
            None => AnswerKey::Detect,
            Some(name) if name == "none" => AnswerKey::None,
            Some(name) => AnswerKey::In(input::one(name)),
        };
        let options = &mut settings.options;
        options.keeps_excerpts = !self.json && !self.quiet && self.output_format == Layout::Full;
        options.format = self.format;
        options.encoding = self.encoding;
        options.size = self.size;
        options.boxes = self.boxes;
        options.symbols = self.symbols;
        options.blank = self.blank.clone();
        options.puzzle_column = self.puzzle_column.clone();
        options.solution_column = self.solution_column.clone();
        options.variants = self.variant.clone();
        options.regions = self.regions.clone();
        options.ignore_unchecked = self.ignore_unchecked;
        options.validate().map(|()| settings)
    }
}
