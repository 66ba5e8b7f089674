//! The ways in which pandas writes a table as JSON, turned into one object for each row.

use crate::base::count::side_of;
use crate::base::limits::{CLASSIC_CELLS, CLASSIC_SIDE, FEWEST_CLUES, SMALLEST_SIDE};
use crate::base::symbol::{Symbol, number};
use crate::base::value::{Kind, Member, Value};
use crate::grid::row::are_cells;
use crate::records::cell_columns::CellColumns;

/// The rows of a table whose names are apart from its data, as `orient="split"` has them.
pub(super) fn split<'v>(object: &'v Value) -> Option<Value<'v>> {
    let (columns, data) = (object.get("columns")?.as_list()?, object.get("data")?);
    let names: Vec<_> = columns.iter().map(Value::label).collect();
    let is_sheet = data.as_list()?.first()?.as_list().is_some_and(are_cells)
        && CellColumns::of(&names.iter().map(|name| &**name).collect::<Vec<_>>()).is_none();
    if is_sheet {
        return Some(data.borrowed());
    }
    let row = |row: &'v Value| {
        let Some(fields) = row.as_list() else { return row.borrowed() };
        let names = names.iter().cloned().chain(std::iter::repeat_with(Default::default));
        let members =
            names.zip(fields).map(|(name, field)| Member { name, value: field.borrowed() });
        Value { pos: row.pos, kind: Kind::Object(members.collect()) }
    };
    Some(Value { pos: data.pos, kind: Kind::List(data.children().map(row).collect()) })
}

/// Whether `other` has an item for each of `column`'s: a list as long, or an object with its keys.
pub(super) fn runs_beside(other: &Value, column: &Value) -> bool {
    match (&other.kind, &column.kind) {
        (Kind::List(other), Kind::List(column)) => other.len() == column.len(),
        (Kind::Object(other), Kind::Object(column)) => {
            other.iter().map(|member| &member.name).eq(column.iter().map(|member| &member.name))
        }
        _ => false,
    }
}

/// The rows of `columns`, which [run beside](runs_beside) each other.
pub(super) fn zip<'v>(columns: &[&'v Member]) -> impl Iterator<Item = Value<'v>> + use<'v> {
    let mut columns: Vec<_> =
        columns.iter().map(|column| (&*column.name, column.value.children())).collect();
    std::iter::from_fn(move || {
        let field = |(name, items): &mut (&'v [u8], _)| {
            let item: &Value = Iterator::next(items)?;
            Some(Member { name: (*name).into(), value: item.borrowed() })
        };
        let members: Vec<_> = columns.iter_mut().map(field).collect::<Option<_>>()?;
        Some(Value { pos: members.first()?.value.pos, kind: Kind::Object(members) })
    })
}

/// The rows of a table of single cells whose columns are only numbered, as nested lists.
pub(super) fn matrix<'v>(value: &'v Value<'v>) -> Option<Value<'v>> {
    // With `orient="table"`, each row has its index too.
    let numbered = |value: &'v Value| {
        let members = value.as_object()?.iter().skip_while(|member| *member.name == *b"index");
        let item = |(member, nth): (&'v Member, usize)| {
            (number(&member.name) == Some(nth)).then_some(&member.value)
        };
        members.zip(0..).map(item).collect::<Option<Vec<_>>>()
    };
    let first = numbered(value.children().next()?)?;
    let is_cell = |cell: &&Value| !cell.cell().symbol.is_junk();
    let (outer, inner) = (value.children().count(), first.len());
    if !first.first().is_some_and(is_cell)
        || outer.max(inner) < SMALLEST_SIDE
        || (value.as_list().is_none() && numbered(value).is_none())
    {
        return None;
    }
    let line = |line| numbered(line).filter(|cells| cells.len() == inner);
    let lines: Vec<_> = value.children().map(line).collect::<Option<_>>()?;
    let list = |items: Vec<Value<'v>>| Value { pos: items[0].pos, kind: Kind::List(items) };
    // By default the outer keys are the columns.
    let are_rows =
        value.as_list().is_some() || (side_of(inner).is_some() && side_of(outer).is_none());
    let cell =
        |row: usize, column: usize| if are_rows { lines[row][column] } else { lines[column][row] };
    let (height, width) = if are_rows { (outer, inner) } else { (inner, outer) };
    let row = |row| list((0..width).map(|column| cell(row, column).borrowed()).collect());
    Some(list((0..height).map(row).collect()))
}

/// The name of the form, if `value` is a board with an object for each cell or each clue.
pub(super) fn unread_form(value: &Value) -> Option<&'static str> {
    let items = value.as_list()?;
    let has = |cell: &Value, keys: &[&str]| keys.iter().any(|key| cell.get(key).is_some());
    let is_cell = |cell: &Value| {
        let mut fields =
            cell.as_object().into_iter().flatten().map(|member| member.value.cell().symbol);
        fields.any(|symbol| matches!(symbol, Symbol::Number(0..=9) | Symbol::Empty))
    };
    let is_row = |row: &Value| {
        row.as_list().is_some_and(|cells| cells.len() == items.len() && cells.iter().all(is_cell))
    };
    let is_clue = |cell: &Value| {
        has(cell, &["row", "r"])
            && has(cell, &["col", "column", "c"])
            && has(cell, &["value", "val", "v", "digit", "number", "n"])
    };
    if items.len() == CLASSIC_SIDE && items.iter().all(is_row)
        || items.len() == CLASSIC_CELLS
            && items.iter().all(|cell| is_cell(cell) && has(cell, &["value", "digit"]))
    {
        return Some("a board with an object for each cell");
    }
    ((FEWEST_CLUES..=CLASSIC_CELLS).contains(&items.len()) && items.iter().all(is_clue))
        .then_some("a list of cells by coordinate")
}

/// `members` with each run of numbered cells [folded](CellColumns) into a list.
pub(super) fn fold<'v>(members: &'v [Member]) -> Option<Vec<Member<'v>>> {
    let names: Vec<_> = members.iter().map(|member| &*member.name).collect();
    let cell_columns = CellColumns::of(&names)?;
    let values = cell_columns.row(&members.iter().map(|member| &member.value).collect::<Vec<_>>());
    let has_cells = values.iter().any(|value| value.as_list().is_some_and(are_cells));
    let member = |(name, value): (&'v [u8], _)| Member { name: name.into(), value };
    has_cells.then(|| cell_columns.names(&names).into_iter().zip(values).map(member).collect())
}
