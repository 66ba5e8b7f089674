//! Where a reader puts what it finds.

use sudoku_check::{Batch, Board, Encoding, Rules};

use crate::base::error::{Error, Fault, Severity};
use crate::base::excerpt::Page;
use crate::base::fill::Mix;
use crate::base::labels::{Labels, Sample};
use crate::base::limits::CLASSIC_CELLS;
use crate::base::options::Options;
#[cfg(any(feature = "pdf", feature = "pdf-exported", feature = "xlsx"))]
use crate::base::part::Part;
use crate::base::place::{Medium, Pos};
use crate::base::raw_board::RawBoard;
use crate::base::reading::Reading;
use crate::base::record::{Body, Content, Malformed, Record, Strength, Written};
use crate::base::role::Role;
use crate::base::symbol::Alphabet;
use crate::base::value::Value;
use crate::records::output::Output;
use crate::records::raw_record::RawRecord;
use crate::scan::above::Above;
use crate::scan::content;
use crate::scan::step::{Screen, ScreenedAnswers, Sieve, Trial};

/// How many records a task may hold: just more than a chunk of 4×4 boards. Records take far more
/// memory than their text, so a task with more is left to the calling thread, which holds none.
pub(super) const RECORDS_PER_TASK: usize = 16 << 10;

/// What a stretch of an input has yielded. Its indices and lines count from its own start.
#[derive(Default)]
pub(super) struct Yield {
    pub records: Vec<Record>,
    /// How many usual records would take as much memory as those.
    pub weight: usize,
    /// Every record, those that were screened or got no verdict too.
    pub count: u64,
    pub screened: u64,
    pub screened_answers: ScreenedAnswers,
    pub mix: Mix,
    pub above: Above,
    pub lines: u64,
    pub reading: Reading,
    /// The first reason why there can be no full verdict.
    pub unsettled: Option<Error>,
    /// Why the input ends here.
    pub fatal: Option<Error>,
}

/// Takes a sink's records once it is full. If it fails, the sink closes.
pub(super) type Overflow<'a> = dyn FnMut(Yield) -> Result<(), Error> + 'a;

/// Gives the caller's latest wishes.
pub(crate) type AskSieve<'a> = dyn Fn() -> Sieve + Sync + 'a;

pub(crate) struct Sink<'a> {
    pub options: &'a Options,
    pub medium: Medium,
    /// The lines read so far, if the task counts them from its own start.
    pub lines: u64,
    sieve: Sieve,
    ask_sieve: &'a AskSieve<'a>,
    page: Page,
    held: Yield,
    capacity: usize,
    overflow: &'a mut Overflow<'a>,
}

impl<'a> Sink<'a> {
    /// Lets `read` fill a sink that holds `capacity` records, and returns what is left in it.
    pub(super) fn fill(
        (options, ask_sieve): (&'a Options, &'a AskSieve<'a>),
        capacity: usize,
        overflow: &'a mut Overflow<'a>,
        read: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Yield {
        let (medium, page, held) = (Medium::Text, Page::default(), Yield::default());
        let mut sink = Self {
            options,
            medium,
            lines: 0,
            sieve: ask_sieve(),
            ask_sieve,
            page,
            held,
            capacity,
            overflow,
        };
        let fatal = read(&mut sink).err();
        Yield { lines: sink.lines, fatal: sink.held.fatal.or(fatal), ..sink.held }
    }

    /// Says that the next records are in `text`, which starts at `pos`.
    pub fn turn_to(&mut self, text: &[u8], pos: Pos) {
        if self.options.keeps_excerpts {
            self.page.turn_to(text, pos);
        }
    }

    /// As [`Output::record`] for a `board` of digits alone, which is moved about much less.
    #[inline(always)]
    pub fn digits(&mut self, board: RawBoard) {
        let options = self.options;
        match options.cached_rules(board.size) {
            Ok(rules) if !options.wants(Role::Answer) && self.held.fatal.is_none() => {
                self.held.count += 1;
                let puzzle = board.read(rules, Alphabet::DIGITS, options);
                self.keep(puzzle.map(Content::from).into(), None);
            }
            _ => self.record(Ok(board.into())),
        }
    }

    /// Takes a board that needs no reading, or the place of one that is malformed.
    ///
    /// # Errors
    /// As [`Sink::status`].
    pub fn board(&mut self, board: Option<&Board>) -> Result<(), Error> {
        self.lines += 1;
        let pos = Pos { line: self.lines, column: 1 };
        let board = board.ok_or_else(|| Fault::new(pos, "this is no whole board"));
        self.held.count += 1;
        self.keep(board.map(|board| Written::unplaced(board.clone(), pos).into()).into(), None);
        self.status()
    }

    /// Takes a [sketch](Sieve::allows_sketches) of a record.
    pub fn sketch(&mut self, content: Content, title: Option<Box<str>>) {
        if self.held.fatal.is_none() {
            self.held.count += 1;
            self.keep(Body::Boards(content), Labels { title, ..Labels::default() }.boxed());
        }
    }

    #[inline(always)]
    fn keep(&mut self, body: Body, labels: Option<Box<Labels>>) {
        self.held.weight += match &body {
            Body::Boards(content) => {
                content.puzzle.values().len() * (1 + content.others.len()) / CLASSIC_CELLS
            }
            Body::Reply(reply) => {
                reply.as_text().map_or(CLASSIC_CELLS * size_of::<Value>(), <[_]>::len)
                    / size_of::<Record>()
            }
            Body::Malformed(_) => 0,
        }
        .max(1);
        let (index, medium) = (self.held.count, self.medium.clone());
        // Every task asks for the same block, which the allocator then keeps for the next one,
        // with room for what the records own. Page faults would cost a fifth of an easy search.
        if self.held.records.capacity() == 0 {
            self.held.records.reserve_exact(RECORDS_PER_TASK);
        }
        self.held.records.push(Record { index, lines_before: 0, medium, labels, body });
        if self.sieve.tells_mix || !self.held.above.is_empty() {
            self.note_latest();
        }
        if self.held.weight >= self.capacity {
            self.hand_over();
        }
    }

    /// Labels the latest record with the lines above it, and adds it to the mix.
    #[inline(never)]
    fn note_latest(&mut self) {
        let Yield { records, above, mix, count, .. } = &mut self.held;
        let Some(record) = records.last_mut() else { return };
        if above.records + 1 == *count {
            above.give(record.place().pos.line, &mut record.labels);
            above.records = *count;
        } else {
            *above = Above::default();
        }
        if self.sieve.tells_mix {
            record.fill().into_iter().for_each(|fill| mix.add(fill));
            mix.has_label |= record.part().is_some();
        }
    }

    /// Hands on the records so far.
    pub fn hand_over(&mut self) {
        let next =
            Yield { records: Vec::with_capacity(self.held.records.len()), ..Yield::default() };
        self.held.fatal = (self.overflow)(std::mem::replace(&mut self.held, next)).err();
        self.sieve = (self.ask_sieve)();
    }

    /// The lines since the latest record.
    fn above(&mut self) -> &mut Above {
        if self.held.above.records != self.held.count {
            self.held.above = Above::default();
            self.held.above.records = self.held.count;
        }
        &mut self.held.above
    }

    /// Hears of the name of a sheet, or of a heading on a page.
    #[cfg(any(feature = "pdf", feature = "pdf-exported", feature = "xlsx"))]
    pub fn heading(&mut self, text: &str) {
        if Part::of_title(text) == Some(Part::Solution) {
            self.above().add_heading();
            self.held.mix.has_label = true;
        }
    }

    /// The kinds of boards so far, if the caller wants to know them.
    pub fn mix(&mut self) -> Option<&mut Mix> {
        self.sieve.tells_mix.then_some(&mut self.held.mix)
    }

    /// # Errors
    /// If the sink has closed, so that there is no use in reading on.
    pub fn status(&self) -> Result<(), Error> {
        self.held.fatal.clone().map_or(Ok(()), Err)
    }

    /// Whether the caller allows records to be passed unseen. Those have no group.
    pub fn screens(&self) -> bool {
        self.sieve.screen.is_some() && self.options.group_columns.is_empty()
    }

    /// Whether a template is of use: to screen records, or else to sketch them.
    pub fn takes_templates(&self) -> bool {
        let is_plain = self.options.group_columns.is_empty() && self.options.has_default_symbols();
        self.screens() || (self.sieve.allows_sketches && is_plain)
    }

    /// The check that passes records unseen, if the caller allows one.
    pub fn screen<'r>(&self, rules: &'r Rules, encoding: Encoding) -> Option<Batch<'r>> {
        let screen = self.sieve.screen.filter(|_| self.screens())?;
        // Any other search dwarfs the reading, and is better shared out among the threads.
        (self.sieve.trial.is_none() || *rules == Rules::default()).then_some(())?;
        let batch = Batch::new(rules, encoding);
        Some(if screen == Screen::Solved { batch.solved() } else { batch })
    }

    /// What the puzzles that pass the [screen](Sink::screen) must pass too.
    pub fn trial(&self) -> Option<&dyn Trial> {
        self.sieve.trial.as_deref()
    }

    /// Counts records that have passed the [screen](Sink::screen).
    pub fn count_screened(&mut self, records: usize) {
        if self.held.fatal.is_none() {
            self.held.count += records as u64;
            self.held.screened += records as u64;
        }
    }

    /// Adds to what is known of the answers that have passed the screen.
    pub fn screened_answers(&mut self) -> &mut ScreenedAnswers {
        &mut self.held.screened_answers
    }
}

impl Output for Sink<'_> {
    fn record(&mut self, mut raw: Result<RawRecord, Fault>) {
        if self.held.fatal.is_some() {
            return;
        }
        let mut labels =
            raw.as_mut().map_or_else(|fault| fault.labels.take(), |raw| raw.labels.take());
        let imported = raw.as_ref().ok().and_then(|raw| raw.puzzle.as_imported());
        if let Some(title) =
            imported.and_then(|it| it.title.as_ref()).filter(|_| self.options.wants(Role::Title))
        {
            labels.get_or_insert_default().title.get_or_insert_with(|| title.clone());
        }
        let is_first = Sample::is_first(labels.as_ref().and_then(|it| it.sample));
        self.held.count += u64::from(is_first);
        let body = match raw.and_then(|raw| content::read(raw, self.options)) {
            Err(fault) if fault.severity != Severity::Malformed => return self.refuse(fault),
            Err(fault) => {
                let excerpt = self.page.excerpt(fault.pos).map(Box::new);
                Body::Malformed(Malformed(fault, excerpt))
            }
            Ok(content) => {
                let has_unchecked =
                    content.supplement.as_ref().is_some_and(|it| !it.unchecked.labels.is_empty());
                self.held.reading.unchecked += u64::from(is_first && has_unchecked);
                // An answer that comes from elsewhere may yet show a broken rule.
                let is_whole = || {
                    self.options.wants(Role::Solution)
                        || (self.options.wants_all(&[Role::Puzzle, Role::Answer])
                            && !content.has_right_solution())
                };
                let doubt = content
                    .doubt()
                    .or_else(|| content.unchecked_rules(Strength::Strong).filter(|_| is_whole()));
                doubt.into_iter().for_each(|fault| self.refuse(fault));
                Body::Boards(content)
            }
        };
        self.keep(body, labels);
    }

    fn reply(&mut self, reply: &Value, labels: Labels) {
        if self.held.fatal.is_none() {
            self.held.count += u64::from(Sample::is_first(labels.sample));
            self.keep(Body::Reply(reply.clone().into_owned()), labels.boxed());
        }
    }

    fn refuse(&mut self, fault: Fault) {
        let first = match fault.severity {
            Severity::Fatal => &mut self.held.fatal,
            _ => &mut self.held.unsettled,
        };
        first.get_or_insert_with(|| fault.into_error(Some(&self.medium)));
    }

    fn line_above(&mut self, text: &[u8], pos: Pos) {
        if self.options.wants(Role::Title) {
            self.held.mix.has_label |= self.above().add(text, pos.line);
        }
    }

    fn reading(&mut self) -> &mut Reading {
        &mut self.held.reading
    }

    fn note_column(&mut self, role: Role, name: &[u8]) {
        // An answer's is noted with the keys that lead on to its text.
        if self.sieve.screen.is_none() && role != Role::Answer {
            self.held.reading.add_column(role, name);
        }
    }
}
