//! The calls that read files, links and replies.

use std::fmt::Display;
use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::{Map, Value, json};
use sudoku_check::{Board, Grade};
use sudoku_check_formats::objects::{Answer, Numbering, Object, ObjectReader, Refusal};
use sudoku_check_formats::report::{AnswerReport, BoardReport, Checked, Lone, Notation};
use sudoku_check_formats::run::{Input, Listener, Notice, Run, Settings};
use sudoku_check_formats::{Hint, Options, Place, Written};

use crate::host::reply;
use crate::request::{Fallible, Request};

pub fn answer(mut request: Request, bytes: &[u8]) -> Fallible<()> {
    let mut reading = request.reading.take().unwrap_or_default();
    let reports_all = reading.remove("all") == Some(true.into());
    let options = options(reading)?;
    if matches!(&*request.call, "checkAll" | "read") {
        let mut settings = Settings::default();
        (settings.options, settings.solver) = (options, request.solver()?);
        (settings.reports_all, settings.explains) = (reports_all, request.explain);
        let inputs = [Input::Bytes(bytes.into())];
        let summary =
            Run::new(&settings, &mut Host).check(&inputs, request.require()?, |_| (), tell);
        reply(&Event::<(), _>::Summary(summary));
        return Ok(());
    }
    let numbering = Numbering::new(None, None, &options);
    let mut reader = ObjectReader::new(options, numbering, Vec::new())?;
    if request.call == "grade" {
        reader.expect_prompts();
        return Ok(grade(&reader, &request).map_err(|refusal| refusal.to_string())?);
    }
    let record = reader.record(object(&request.board)).map_err(|refusal| refusal.to_string())?;
    let solver = request.solver()?;
    let lone = Lone::check(record, request.require()?, &solver);
    reply(&lone.checked(&solver, request.explain).report(Notation::Annotated));
    Ok(())
}

fn grade(reader: &ObjectReader, request: &Request) -> Result<(), Refusal> {
    let puzzle = match reader.board(object(&request.board)) {
        Err(Refusal::Malformed(_)) => None,
        read => Some(read?),
    };
    let valid = puzzle.as_ref().filter(|puzzle| puzzle.board.is_valid());
    let answer = valid.map_or(Ok(None), |puzzle| reader.answer(object(&request.other), puzzle))?;
    let grade = valid.map_or(Grade::BAD_PUZZLE, |puzzle| puzzle.grade(answer.as_ref(), None));
    let (board, answer) =
        (puzzle.as_ref().map(|it| &it.board), answer.as_ref().and_then(Answer::board));
    let unchecked = puzzle.as_ref().map(|it| &it.unchecked[..]).filter(|keys| !keys.is_empty());
    let mut report = AnswerReport::new(board, answer, &grade, Notation::Annotated);
    report.unchecked = unchecked;
    reply(&report);
    Ok(())
}

fn options(given: Map<String, Value>) -> Fallible<Options> {
    let mut options = Options::default();
    for (name, value) in given.iter().filter(|(_, value)| !value.is_null()) {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let own = text(value);
        let mut set = || -> Fallible<()> {
            match &**name {
                "size" => options.size = Some(own.parse()?),
                "box" => options.boxes = Some(own.parse()?),
                "variant" => {
                    let names = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                    options.variants =
                        names.iter().map(|it| text(it).parse()).collect::<Result<_, _>>()?;
                }
                "regions" => options.regions = Some(own.clone()),
                "symbols" => options.symbols = Some(own.parse()?),
                "blank" => options.blank = Some(own.parse()?),
                "format" => options.format = Some(own.parse()?),
                "encoding" => options.encoding = Some(own.parse()?),
                "puzzleColumn" => options.puzzle_column = Some(own.clone()),
                "solutionColumn" => options.solution_column = Some(own.clone()),
                "ignoreUnchecked" => options.ignore_unchecked = own.parse()?,
                "extract" => options.extract = own.parse()?,
                _ => return Err("there is no such option".into()),
            }
            Ok(())
        };
        set().map_err(|cause| format!("{name}: {cause}"))?;
    }
    Ok(options)
}

fn object(value: &Value) -> Object {
    match value {
        Value::Null => Object::null(),
        Value::String(text) => Object::text(text.as_str()),
        Value::Array(items) => Object::list(items.iter().map(object)),
        Value::Object(members) => {
            Object::map(members.iter().map(|(key, it)| (key.clone(), object(it))))
        }
        other => other.as_i64().map_or_else(|| Object::other(&other.to_string()), Object::integer),
    }
}

/// What JavaScript hears while a file is read.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Event<R, S = ()> {
    Progress(u64),
    Record(R),
    Error(R),
    Summary(S),
}

#[derive(Serialize)]
struct Record<'a> {
    index: u64,
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(flatten)]
    report: BoardReport<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<&'a Board>,
    /// The first and the last, if the values are not written as their numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<[String; 2]>,
    #[serde(flatten)]
    trouble: Option<Value>,
}

fn tell(_: &mut Host, checked: &Checked, (): ()) {
    let (address, puzzle) = (checked.at.address(checked.pointer()), checked.at.record.puzzle());
    reply(&Event::<_>::Record(Record {
        index: address.index,
        line: address.column_line.or(address.line),
        column: address.column,
        report: checked.report(Notation::Annotated),
        saved: puzzle.ok().map(|puzzle| &**puzzle),
        symbols: puzzle.ok().and_then(symbols),
        trouble: match puzzle {
            Ok(_) => checked.hint().map(|hint| json!({"settings": settings(&hint)})),
            Err(cause) => Some(trouble(cause, cause.hint())),
        },
    }));
}

fn symbols(puzzle: &Written) -> Option<[String; 2]> {
    let ends = [1, puzzle.size() as u8];
    let symbols = ends.map(|value| puzzle.symbol(value).to_string());
    (symbols != ends.map(|value| value.to_string())).then_some(symbols)
}

/// A `message` that ends with its `hint`, as the cause and the options apart.
fn trouble(message: impl Display, hint: Option<&Hint>) -> Value {
    let (message, hint) =
        (message.to_string(), hint.filter(|hint| hint.choices().next().is_some()));
    let cause =
        hint.and_then(|hint| message.strip_suffix(&format!("; {hint}"))).unwrap_or(&message);
    json!({"cause": cause, "settings": hint.map(settings).unwrap_or_default()})
}

fn settings(hint: &Hint) -> Vec<Value> {
    let setting = |(flag, value): (&str, _)| {
        let name = flag.replace("-column", "Column").replace("-unchecked", "Unchecked");
        json!({"name": name, "value": value})
    };
    hint.choices().map(setting).collect()
}

struct Host;

impl Listener for Host {
    fn notice(&mut self, notice: Notice) -> ControlFlow<()> {
        match notice {
            Notice::Progress(records) => reply(&Event::<()>::Progress(records)),
            Notice::Trouble { error, .. } | Notice::Undecided { error, .. } => {
                let mut fields = trouble(error.message(), error.hint());
                fields["line"] = error.place().and_then(Place::line).into();
                reply(&Event::<_>::Error(fields));
            }
            Notice::Account { .. } => {}
        }
        ControlFlow::Continue(())
    }
}
