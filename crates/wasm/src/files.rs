//! The calls that read files, links and replies.

use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::{Value, json};
use sudoku_check::Board;
use sudoku_check_jobs::formats::{Hint, OptionStyle, Place, Refusal, Written};
use sudoku_check_jobs::{
    BoardReport, Checked, Event, Input, Notation, Notice, Object, check, check_one, grade_one,
};

use crate::host::reply;
use crate::request::{Fallible, Request};

pub fn answer(request: Request, bytes: &[u8]) -> Fallible<()> {
    let mut settings = request.settings()?;
    for (name, value) in request.reading.iter().flatten().filter(|(_, value)| !value.is_null()) {
        settings.set(name, &text(value)).map_err(|cause| format!("{name}: {cause}"))?;
    }
    if matches!(&*request.call, "checkAll" | "read") {
        reply(&Told::<(), _>::Summary(check(&[Input::Bytes(bytes.into())], &settings, tell)));
        return Ok(());
    }
    settings.options.validate()?;
    let worded = |refusal: Refusal| refusal.error().worded(OptionStyle::Property);
    match &*request.call {
        "grade" => {
            let graded = grade_one(object(&request.board), object(&request.other), None, &settings);
            reply(&graded.map_err(worded)?.report(Notation::Annotated));
        }
        _ => reply(
            &check_one(object(&request.board), &settings)
                .map_err(worded)?
                .report(Notation::Annotated),
        ),
    }
    Ok(())
}

/// An option's `value` as the command would take it.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(text)).join(","),
        other => other.to_string(),
    }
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
enum Told<R, S = ()> {
    Progress(u64),
    Record(R),
    Error(R),
    Summary(S),
}

#[derive(Serialize)]
struct FileRecord<'a> {
    index: u64,
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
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

fn tell(event: Event<Checked>) -> ControlFlow<()> {
    match event {
        Event::Results(results) => results.iter().for_each(tell_record),
        Event::Notice(Notice::Progress(records)) => reply(&Told::<()>::Progress(records)),
        Event::Notice(Notice::Trouble { error, .. } | Notice::Undecided { error, .. }) => {
            let mut fields = trouble(error.cause(), error.hint());
            fields["line"] = error.place().and_then(Place::line).into();
            reply(&Told::<_>::Error(fields));
        }
        Event::Notice(_) => {}
    }
    ControlFlow::Continue(())
}

fn tell_record(checked: &Checked) {
    let (address, puzzle) = (checked.address(), checked.at.record.puzzle());
    reply(&Told::<_>::Record(FileRecord {
        index: address.index,
        line: address.column_line.or(address.line),
        column: address.column,
        page: address.page,
        title: address.title,
        report: checked.report(Notation::Annotated),
        saved: puzzle.ok().map(|puzzle| &**puzzle),
        symbols: puzzle.ok().and_then(symbols),
        trouble: match puzzle {
            Ok(_) => checked.hint().map(|hint| json!({"settings": settings(&hint)})),
            Err(damage) => Some(trouble(damage.cause(), damage.hint())),
        },
    }));
}

fn symbols(puzzle: &Written) -> Option<[String; 2]> {
    let ends = [1, puzzle.size() as u8];
    let symbols = ends.map(|value| puzzle.symbol(value).to_string());
    (symbols != ends.map(|value| value.to_string())).then_some(symbols)
}

/// A `cause`, and apart from it the options of its `hint`. Advice that is no option stays with it.
fn trouble(cause: &str, hint: Option<&Hint>) -> Value {
    match hint {
        Some(advice) if advice.choices().next().is_none() => {
            json!({"cause": format!("{cause}; {advice}"), "settings": []})
        }
        _ => json!({"cause": cause, "settings": hint.map(settings).unwrap_or_default()}),
    }
}

fn settings(hint: &Hint) -> Vec<Value> {
    let setting = |(name, value)| json!({"name": OptionStyle::Property.name(name), "value": value});
    hint.choices().map(setting).collect()
}
