//! The way in: one input and its options.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use sudoku_check::Board;

use crate::base::error::Error;
use crate::base::limits;
use crate::base::lines::lines;
use crate::base::options::Options;
use crate::base::place::{Medium, Pos};
use crate::base::reading::Reading;
use crate::base::record::{Content, Record, Written};
use crate::base::role::Role;
use crate::base::value::Value;
use crate::grid::expect::Expect;
use crate::read::read_input;
use crate::records::fields::Fields;
use crate::scan::plan::Plan;
use crate::scan::pool::Pool;
use crate::scan::source::{Rewind, Source, Standing};
use crate::scan::step::{Scan, Sieve, Step};
use crate::scan::tasks::Tasks;

/// Reads the records of one input.
pub struct Reader<'r> {
    pub(crate) source: Source<'r>,
    pub(crate) options: Options,
    /// Boards that need no reading, which stand in for the source.
    pub(crate) boards: Option<&'r [Option<Board>]>,
}

/// A second chance to read an input. While it lives, what is read of a stream is kept in memory.
pub struct Replay<'r> {
    rewind: Rewind<'r>,
    standing: Standing,
    options: Options,
}

impl<'r> Replay<'r> {
    /// Whether it still can be taken. Only so much of a stream is kept.
    pub fn is_possible(&self) -> bool {
        !matches!(&self.rewind, Rewind::Tape(tape) if !tape.is_whole())
    }

    /// A reader of the same input from its start, if that [is possible](Replay::is_possible).
    pub fn into_reader(self) -> Option<Reader<'r>> {
        let mut source = self.rewind.into_source()?;
        source.standing = self.standing;
        Some(Reader { source, options: self.options, boards: None })
    }
}

impl Reader<'static> {
    /// Opens a file. Several threads can then read it at once.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        Ok(Self { source: Source::of_file(File::open(path)?), options, boards: None })
    }
}

impl<'r> Reader<'r> {
    /// Reads from a stream, which needs no buffering. Its first bytes are read at once.
    pub fn new(stream: impl Read + Send + 'r, options: Options) -> Self {
        Self { source: Source::new(stream), options, boards: None }
    }

    /// What says that this input has boards, by its name alone.
    pub fn standing(&self) -> Standing {
        self.source.standing
    }

    /// A way to start again, once this reader has stopped. Boards that are in no file have none.
    pub fn replay(&mut self) -> Option<Replay<'r>> {
        let (standing, options) = (self.standing(), self.options.clone());
        self.boards.is_none().then(|| Replay {
            rewind: Rewind::of(&mut self.source),
            standing,
            options,
        })
    }

    /// Every record, in memory.
    ///
    /// # Errors
    /// As [`Reader::scan`].
    pub fn read_all(self) -> Result<Vec<Record>, Error> {
        let mut records = Vec::new();
        self.for_each(|record| {
            records.push(record);
            ControlFlow::Continue(())
        })?;
        Ok(records)
    }

    /// Hands every record to `visit` in input order, in memory that does not grow.
    ///
    /// # Errors
    /// As [`Reader::scan`].
    pub fn for_each(self, mut visit: impl FnMut(Record) -> ControlFlow<()>) -> Result<(), Error> {
        self.scan(
            Scan::default(),
            |records| vec![Some(()); records.len()],
            |step| step.kept.into_iter().try_for_each(|(record, ())| visit(record)),
        )
    }

    /// Judges every record on several threads, and hands the results to `sink` in input order.
    ///
    /// `judge` gets a few records at a time, before their indices and places are known. It
    /// returns one item for each: `None` to count the record as passed and drop it. `sink` runs
    /// on the calling thread, and may end the scan early.
    ///
    /// # Errors
    /// If the input is unreadable, cut short, past a cap, ambiguous, or holds no board. All
    /// the records that could be read have reached `sink` by then.
    ///
    /// # Panics
    /// If `judge` returns too few or too many items.
    pub fn scan<T: Send>(
        self,
        scan: Scan,
        judge: impl Fn(&[Record]) -> Vec<Option<T>> + Sync,
        sink: impl FnMut(Step<T>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let sieve = || Sieve { screen: scan.screen, ..Sieve::default() };
        self.scan_on(&Pool::new(scan.threads), &sieve, judge, sink).1
    }

    /// As [`Reader::scan`] on the threads of `pool`. It also tells how the input was read.
    ///
    /// It asks for the `sieve` again as it goes, so a caller may come to want less.
    pub fn scan_on<T: Send>(
        self,
        pool: &Pool,
        sieve: &(dyn Fn() -> Sieve + Sync),
        judge: impl Fn(&[Record]) -> Vec<Option<T>> + Sync,
        mut sink: impl FnMut(Step<T>) -> ControlFlow<()>,
    ) -> (Reading, Result<(), Error>) {
        if let Err(error) = self.options.validate() {
            return (Reading::default(), Err(error));
        }
        let judge = |records: &[Record]| {
            let judgements = judge(records);
            assert_eq!(judgements.len(), records.len(), "one judgement for each record");
            judgements
        };
        // A short input is screened sooner than it can be handed to another thread.
        let is_quick = self.source.is_whole && sieve().screen.is_some();
        let threads = if is_quick { None } else { pool.threads() };
        let plan = Plan { options: &self.options, sieve, judge: &judge };
        let read = |tasks: &mut Tasks| match self.boards {
            Some(boards) => {
                tasks.here(|sink| boards.iter().try_for_each(|board| sink.board(board.as_ref())))
            }
            None => read_input(self.source, tasks),
        };
        plan.scan(threads, read, &mut sink)
    }
}

/// Refuses a `text` that would be several records as a file. Read as one board, it could hide one
/// in what looks like a comment or a source: a row whose id is `#1`, or a short link.
pub(crate) fn refuse_several(text: &[u8], options: &Options) -> Result<(), Error> {
    let may_hide = lines(text).nth(1).is_some() && memchr::memchr2(b'#', b'/', text).is_some();
    if !may_hide || options.wants(Role::Prompt) {
        return Ok(());
    }
    let (scan, mut records) = (Scan { threads: Some(NonZeroUsize::MIN), screen: None }, 0);
    let count = |step: Step<()>| {
        records += step.passed;
        ControlFlow::Continue(())
    };
    // Any other fault is found again, and told better, when the one board is read.
    _ = Reader::new(text, options.clone()).scan(scan, |records| vec![None; records.len()], count);
    if records > 1 { Err(Error::new("expected one board, found several")) } else { Ok(()) }
}

/// Reads exactly one board from `text`, in any text layout, on the calling thread.
///
/// ```
/// let board = sudoku_check_formats::parse("[[1,2,0,0],[3,4,0,0],[0,0,0,0],[0,0,0,0]]", &Default::default())?;
/// assert_eq!(board.to_string(), "12..34..........");
/// # Ok::<(), sudoku_check_formats::Error>(())
/// ```
///
/// # Errors
/// If the text holds no board, a damaged one, or several. For an f-puzzles puzzle, also if its
/// entries or its solution break a rule, or it may have rules that are not checked.
pub fn parse(text: &str, options: &Options) -> Result<Written, Error> {
    if text.len() > limits::RECORD_BYTES {
        return Err(Error::new(limits::too_long()));
    }
    refuse_several(text.as_bytes(), options)?;
    let value = Value::verbatim(text.as_bytes(), Pos::START);
    let record = Fields::of(&value).read(Expect::new(options), &mut Reading::default());
    let content = record.and_then(|record| record.read(options));
    let puzzle = content.and_then(Content::into_puzzle);
    puzzle.map_err(|fault| fault.into_error(Some(&Medium::Text)))
}
