//! Takes a job through its inputs, with the solutions of any book among them paired.
//!
//! Few files are books, and pairing needs every record built. So a file is first read at full speed,
//! and read again only once it shows both puzzles and full boards.

use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::slice;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sudoku_check_formats::{
    Error, Fill, Input, Mix, Options, Part, Reader, Record, Selection, Sieve, Standing, Step,
};

use crate::book::entry::{Entry, Pairing, Side};
use crate::book::{AnswerKey, Book, MOST_WAITING, too_long};
use crate::driver::Driver;
use crate::event::Notice;

/// So many records are judged together: enough to keep the search's lanes full.
const GROUP: usize = 32;

/// So many results are handed over at a time, and their memory freed.
const STEP: usize = 4096;

/// A file of puzzles may start with so many solved examples.
const EXAMPLES: usize = 4;

/// A job that judges each board.
pub(crate) trait BoardJob: Sync {
    type Verdict: Send;

    /// The records that need no judging.
    fn sieve(&self) -> Sieve;

    /// What to keep of each of `records`, or `None` to count it as passed. `pairings` is empty, or
    /// has an item for each.
    fn judge(
        &self,
        records: &[Record],
        pairings: &[Option<Arc<Pairing>>],
    ) -> Vec<Option<Self::Verdict>>;
}

/// Takes the next verdicts, which are about one file.
type TakeStep<'t, 'a, R, V> = dyn FnMut(&mut Driver<'a, R>, &Arc<str>, Step<V>) + 't;

struct BoardScan<'t, 'a, R, J: BoardJob> {
    job: &'t J,
    take: &'t mut TakeStep<'t, 'a, R, J::Verdict>,
    options: &'t Options,
    paired: u64,
}

/// How a file goes into a book.
#[derive(Clone, Copy, Default)]
struct Volume<'p> {
    /// How many of its records have their verdicts already.
    judged: u64,
    /// The side that all its boards are on.
    side: Option<Side>,
    /// The other of two inputs, which may have the puzzles if this one starts with a solution.
    other: Option<&'p Path>,
}

impl<'a, R> Driver<'a, R> {
    /// Has `job` judge every board of `inputs`, and says how many solutions were paired.
    pub fn each_board<J: BoardJob>(
        &mut self,
        inputs: &[Input],
        selection: Selection,
        job: &J,
        mut take: impl FnMut(&mut Self, &Arc<str>, Step<J::Verdict>),
    ) -> u64 {
        let mut scan = BoardScan { job, take: &mut take, options: selection.options, paired: 0 };
        if let AnswerKey::In(key) = &self.settings.answer_key {
            let mut book = Book { is_known: true, ..Book::default() };
            for (input, side) in
                inputs.iter().map(|input| (input, Side::Puzzle)).chain([(key, Side::Solution)])
            {
                let volume = Volume { side: Some(side), ..Volume::default() };
                self.each_file(input, selection, |driver, source, reader| {
                    scan.as_book(driver, source, reader, &mut book, volume)
                });
            }
            scan.close(self, book, &key.name());
            return scan.paired;
        }
        for (nth, input) in inputs.iter().enumerate() {
            let other = match inputs {
                [Input::Path(first), Input::Path(second)] => Some(&**[second, first][nth]),
                _ => None,
            };
            self.each_file(input, selection, |driver, source, reader| {
                scan.file(driver, source, reader, other)
            });
        }
        scan.paired
    }
}

impl<'a, R, J: BoardJob> BoardScan<'_, 'a, R, J> {
    /// Reads one file at full speed, for as long as it shows no sign of being a book.
    fn file(
        &mut self,
        driver: &mut Driver<'a, R>,
        source: &Arc<str>,
        mut reader: Reader,
        other: Option<&Path>,
    ) -> Result<(), Error> {
        let standing = reader.standing();
        // A pipe could not be read a second time.
        let other = other.filter(|path| standing == Standing::Named && path.is_file());
        let detects = matches!(driver.settings.answer_key, AnswerKey::Detect);
        let mut replay = detects.then(|| reader.replay()).flatten();
        let (job, is_watching) = (self.job, AtomicBool::new(replay.is_some()));
        let sieve = || Sieve { tells_mix: is_watching.load(Relaxed), ..job.sieve() };
        let (mut mix, mut judged, mut has_late_key) = (Mix::default(), 0, false);
        let judge = |records: &[Record]| job.judge(records, &[]);
        let scanned = driver.scan_while(reader, &sieve, judge, |driver, step| {
            replay.take_if(|replay| judged > MOST_WAITING as u64 || !replay.is_possible());
            is_watching.store(replay.is_some(), Relaxed);
            if replay.is_some() {
                mix.merge(step.mix);
                let may_be_key = other.is_some() && mix.kinds() == 1 && !mix.has(Fill::Open);
                // With no label, only full boards that fit their puzzles make a book.
                let has_both = mix.has(Fill::Full) && mix.kinds() > 1;
                if mix.has_label || has_both || may_be_key {
                    return Break(());
                }
            }
            has_late_key |= step.mix.has_label && mix.has(Fill::Open);
            let records = step.passed + step.kept.len() as u64;
            (self.take)(driver, source, step);
            driver.tell(Notice::Progress(records));
            judged += records;
            Continue(())
        });
        if let Some(scanned) = scanned {
            return scanned.and(if has_late_key { Err(too_long()) } else { Ok(()) });
        }
        let reader = replay.and_then(|replay| replay.into_reader()).ok_or_else(too_long)?;
        let mut book = Book { is_incidental: standing == Standing::Incidental, ..Book::default() };
        let read =
            self.as_book(driver, source, reader, &mut book, Volume { judged, side: None, other });
        self.close(driver, book, source);
        read
    }

    /// Reads every record into `book`, and goes on at full speed if that closes.
    fn as_book(
        &mut self,
        driver: &mut Driver<'a, R>,
        source: &Arc<str>,
        reader: Reader,
        book: &mut Book,
        Volume { judged, mut side, mut other }: Volume,
    ) -> Result<(), Error> {
        let (job, is_closed) = (self.job, AtomicBool::new(book.is_closed));
        let sieve = || if is_closed.load(Relaxed) { job.sieve() } else { Sieve::default() };
        // Until then each record is kept with no verdict, since that may depend on its partner.
        let judge = |records: &[Record]| -> Vec<_> {
            if is_closed.load(Relaxed) {
                job.judge(records, &[]).into_iter().map(|verdict| verdict.map(Some)).collect()
            } else {
                records.iter().map(|_| Some(None)).collect()
            }
        };
        let scanned = driver.scan_while(reader, &sieve, judge, |driver, step| {
            let records =
                step.passed + step.kept.iter().filter(|it| it.0.index() > judged).count() as u64;
            book.has_label |= step.mix.has_label;
            if book.is_closed {
                let alone = |record: &Record| job.judge(slice::from_ref(record), &[]).pop()?;
                let verdicts =
                    step.kept.into_iter().map(|(it, verdict)| (verdict.or_else(|| alone(&it)), it));
                self.hand_on(driver, source, step.passed, verdicts);
            } else {
                for (record, _) in step.kept {
                    if let Some(other) =
                        other.take().filter(|_| Entry::new(source, &record, None).may_be_solution())
                    {
                        self.note_puzzles(other, book);
                        let name = Path::new(&**source).file_stem().unwrap_or_default();
                        side = Part::is_named_in(&name.to_string_lossy()).then_some(Side::Solution);
                        book.has_label |= side.is_some();
                    }
                    if record.index() > judged {
                        book.add(source, record, side, self.options);
                    } else {
                        book.note(source, &record, side, self.options);
                    }
                }
                self.release(driver, book);
                is_closed.store(book.is_closed, Relaxed);
            }
            driver.tell(Notice::Progress(records));
            Continue(())
        });
        scanned.unwrap_or(Ok(()))
    }

    /// Tells `book` of the boards at `path`, if they are puzzles with no solutions of their own.
    /// That file gets its verdicts, and any errors, in its own turn.
    fn note_puzzles(&self, path: &Path, book: &mut Book) {
        let (source, mut own, mut solved) = (path.to_string_lossy().into(), Book::default(), 0);
        let note = |record: Record| {
            if record.fill() == Some(Fill::Full) || record.solution().is_some() {
                solved += 1;
            } else {
                own.note(&source, &record, Some(Side::Puzzle), self.options);
            }
            if solved > EXAMPLES || own.is_closed { Break(()) } else { Continue(()) }
        };
        _ = Reader::open(path, self.options.clone()).and_then(|reader| reader.for_each(note));
        if solved <= EXAMPLES && (solved < own.entries.len() || own.is_closed) {
            *book = own;
        }
    }

    /// Judges the records that `book` has done with.
    fn release(&mut self, driver: &mut Driver<'a, R>, book: &mut Book) {
        let mut ready = book.ready.drain(..).peekable();
        while let Some(source) =
            ready.peek().map(|next| Arc::clone(&next.source)).filter(|_| driver.flow.is_continue())
        {
            let same_file =
                std::iter::from_fn(|| ready.next_if(|it| Arc::ptr_eq(&it.source, &source)));
            let (records, pairings): (Vec<_>, Vec<_>) =
                same_file.take(STEP).map(|it| (it.record, it.pairing)).unzip();
            self.paired += pairings.iter().flatten().filter(|it| !it.is_state).count() as u64;
            let (job, groups) = (self.job, records.chunks(GROUP).zip(pairings.chunks(GROUP)));
            let verdicts =
                driver.pool.map(groups, |(records, pairings)| job.judge(records, pairings));
            self.hand_on(driver, &source, 0, verdicts.into_iter().flatten().zip(records));
        }
    }

    /// Hands on some `verdicts`, after so many records that have `passed`.
    fn hand_on(
        &mut self,
        driver: &mut Driver<'a, R>,
        source: &Arc<str>,
        passed: u64,
        verdicts: impl Iterator<Item = (Option<J::Verdict>, Record)>,
    ) {
        let mut step = Step::default();
        step.passed = passed;
        for (verdict, record) in verdicts {
            step.passed += u64::from(verdict.is_none());
            step.kept.extend(verdict.map(|verdict| (record, verdict)));
        }
        (self.take)(driver, source, step);
    }

    /// Ends a `book`, whose last file is `source`.
    fn close(&mut self, driver: &mut Driver<'a, R>, mut book: Book, source: &str) {
        if !book.is_closed {
            book.settle(self.options);
        }
        self.release(driver, &mut book);
        if book.is_too_long && (book.is_known || book.has_label) {
            driver.trouble(Some(source), too_long());
        }
        if let Some((source, error)) = book.trouble {
            driver.trouble(Some(&source), error);
        }
    }
}
