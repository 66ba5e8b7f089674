//! The calls that read files, links and replies.

use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::{Value, json};

use sudoku_check_jobs::formats::{Hint, OptionStyle, Place, Refusal, Written};
use sudoku_check_jobs::{
    BoardReport, Checked, Event, Input, Notation, Notice, check, check_one, grade_one,
};

use crate::host::{Fallible, reply};
use crate::request::Request;
use crate::saved::{Keys, Saved, object};

pub fn answer(request: Request, bytes: &[u8]) -> Fallible<()> {
    let mut settings = request.settings()?;
    for (name, value) in request.reading.iter().flatten().filter(|(_, value)| !value.is_null()) {
        settings.set(name, &text(value)).map_err(|cause| format!("{name}: {cause}"))?;
    }
    if matches!(&*request.call, "checkAll" | "read" | "count") {
        let hear = |event| match event {
            Event::Results(_) if request.call == "count" => ControlFlow::Continue(()),
            event => tell(event),
        };
        reply(&Told::<(), _>::Summary(check(&[Input::Bytes(bytes.into())], &settings, hear)));
        return Ok(());
    }
    settings.options.validate()?;
    let worded = |refusal: Refusal| refusal.error().worded(OptionStyle::Property);
    let [puzzle, answer] = request.values.each_ref().map(object);
    match &*request.call {
        "grade" => {
            let graded = grade_one(puzzle, answer, None, &settings);
            reply(&graded.map_err(worded)?.report(Notation::Annotated));
        }
        _ => reply(&check_one(puzzle, &settings).map_err(worded)?.report(Notation::Annotated)),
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

/// What JavaScript hears while a file is read.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Told<R, S = ()> {
    Progress(u64),
    Record(R),
    Error(R),
    Summary(S),
}

#[derive(Default, Serialize)]
struct Where {
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<u64>,
    /// In words, where there are no lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
}

impl From<&Place> for Where {
    fn from(place: &Place) -> Self {
        let (line, column, page) = (place.line(), place.column(), place.page());
        Self { line, column, page, place: line.is_none().then(|| place.to_string()) }
    }
}

#[derive(Serialize)]
struct FileError {
    #[serde(flatten)]
    place: Where,
    #[serde(flatten)]
    trouble: Value,
}

#[derive(Serialize)]
struct FileRecord<'a> {
    index: u64,
    #[serde(flatten)]
    place: Where,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(flatten)]
    report: BoardReport<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<Saved>,
    /// The puzzle that it `fits`, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    fits_name: Option<String>,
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
            let place = error.place().map(Where::from).unwrap_or_default();
            reply(&Told::<_>::Error(FileError {
                place,
                trouble: trouble(error.cause(), error.hint()),
            }));
        }
        Event::Notice(_) => {}
    }
    ControlFlow::Continue(())
}

fn tell_record(checked: &Checked) {
    let (address, record) = (checked.address(), &checked.at.record);
    let (puzzle, place) =
        (record.puzzle(), record.place_of_damage().unwrap_or_else(|| record.place()));
    reply(&Told::<_>::Record(FileRecord {
        index: address.index,
        place: Where {
            line: address.column_line.or(address.line),
            column: address.column,
            ..Where::from(&place)
        },
        title: address.title,
        report: checked.report(Notation::Annotated),
        saved: checked.whole_puzzle().map(|whole| Saved::new(whole, Keys::new())),
        fits_name: checked.pairing().and_then(|it| Some(it.fits.as_ref()?.to_string())),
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

/// A `cause`, and apart from it the options of its `hint`, or the advice that is no option.
fn trouble(cause: &str, hint: Option<&Hint>) -> Value {
    match hint {
        Some(advice) if advice.choices().next().is_none() => {
            json!({"cause": cause, "advice": advice.to_string(), "settings": []})
        }
        _ => json!({"cause": cause, "settings": hint.map(settings).unwrap_or_default()}),
    }
}

fn settings(hint: &Hint) -> Vec<Value> {
    let setting = |(name, value)| json!({"name": OptionStyle::Property.name(name), "value": value});
    hint.choices().map(setting).collect()
}
