//! Puzzles in one input, and their answers in another.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc;

use sudoku_check::{Board, Verdict};
use sudoku_check_formats::{Answers, Error, Options, Record, Size, Written};

use super::{Tally, explain, explain_answer, grade, to_json};
use crate::args::Common;
use crate::console::{Console, Mode};
use crate::diagnostic::{Diagnostic, count};
use crate::input::Input;
use crate::json;

/// Matches the puzzles of one input with the answers of another, in order.
pub fn run(
    [(puzzles, options), (answers, mut answer_options)]: [(&Input, Options); 2],
    common: &Common,
    tally: &mut Tally,
    console: &mut Console,
) -> io::Result<()> {
    let mut puzzle_records = Stream::new(puzzles, &options).peekable();
    // A reply is searched for a board of the puzzles' size.
    let first =
        puzzle_records.peek().and_then(|first| Some(first.as_ref().ok()?.puzzle().ok()?.size()));
    answer_options.size = answer_options.size.or(first.map(Size::Exactly));
    (answer_options.answers, answer_options.puzzle_column) = (Some(Answers::Alone), None);
    (answer_options.solution_column, answer_options.group_column) = (None, None);
    let mut answer_records = Stream::new(answers, &answer_options);
    let (lines, mut counts) = (json::Lines::new("answer", &puzzles.name()), [0_u64; 2]);
    loop {
        let mut next = |input, found: Option<Result<Record, Error>>| {
            found?.map_err(|error| console.input_error(input, &error)).ok()
        };
        let pair = [next(puzzles, puzzle_records.next()), next(answers, answer_records.next())];
        counts = [0, 1].map(|nth| counts[nth] + u64::from(pair[nth].is_some()));
        let (record, reply) = match &pair {
            [Some(record), Some(reply)] if record.index() == reply.index() => (record, reply),
            [None, None] => break,
            _ => continue,
        };
        if let (Ok(puzzle), Some(Size::Exactly(size))) = (record.puzzle(), answer_options.size)
            && puzzle.size() != size
        {
            console.error(format_args!(
                "{}: the puzzles differ in size; pass --size any",
                puzzles.locate(Some(&record.place()))
            ));
            return Ok(());
        }
        let under_its_rules = |(puzzle, answer): (&Written, &Written)| {
            Board::new(puzzle.rules().clone(), answer.values()).ok()
        };
        let answer = record.puzzle().ok().zip(reply.puzzle().ok()).and_then(under_its_rules);
        let grade = grade(record, answer.as_ref());
        tally.add(record, grade.verdict);
        console.advance(1);
        let mode = console.mode;
        match mode {
            _ if grade.verdict == Verdict::Correct && !common.reports_all() => {}
            Mode::Json => {
                lines.write(record, &to_json(record, answer.as_ref(), &grade), &mut console.text)
            }
            Mode::People if console.has_room() => {
                match (record.puzzle(), reply.puzzle(), &answer) {
                    (Ok(puzzle), Ok(written), Some(answer))
                        if grade.verdict > Verdict::NoAnswer =>
                    {
                        explain_answer(
                            &mut Diagnostic { console, input: answers, record: reply },
                            grade.verdict,
                            puzzle,
                            written,
                            answer,
                        );
                    }
                    (puzzle, ..) => explain(
                        &mut Diagnostic { console, input: puzzles, record },
                        grade.verdict,
                        puzzle.ok(),
                        None,
                    ),
                }
            }
            _ => {}
        }
        if console.text.len() > 1 << 16 {
            console.flush()?;
        }
    }
    if counts[0] != counts[1] {
        let (puzzles, answers) = (count(counts[0], "puzzle"), count(counts[1], "answer"));
        console.error(format_args!(
            "{puzzles} but {answers}: they are matched in order, so the counts must agree"
        ));
    }
    Ok(())
}

/// The records of an input, read on another thread, and then its error if it has one.
struct Stream(mpsc::Receiver<Result<Record, Error>>);

impl Stream {
    fn new(input: &Input, options: &Options) -> Self {
        let (sender, receiver) = mpsc::sync_channel(1024);
        let reader = input.open(options);
        std::thread::spawn(move || {
            let send = |item| {
                if sender.send(item).is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            if let Err(error) = reader.and_then(|reader| reader.for_each(|record| send(Ok(record))))
            {
                _ = send(Err(error));
            }
        });
        Self(receiver)
    }
}

impl Iterator for Stream {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.recv().ok()
    }
}
