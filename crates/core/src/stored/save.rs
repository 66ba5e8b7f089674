//! From a board to its stored form.

use alloc::{format, vec, vec::Vec};

use super::json::Json;
use crate::sort::sort_by_key;
use crate::{Board, Cell, Constraint, Rule, RuleShape, Rules, Unit, UnitKind, Variant};

type Members = Vec<(&'static str, Json)>;

pub(super) fn board(board: &Board<impl AsRef<[u8]>>) -> Json {
    let rules = board.rules();
    let (size, areas) = (rules.size(), rules.areas());
    let has_marks = rules.constraints().iter().any(|it| it.rule() == Rule::GivenPencilMarks);
    let has_regions = of_kind(rules, UnitKind::Region).next().is_some();
    let needs_grid = has_marks || (has_regions && areas.contains(&0));
    let (mut members, mut extras) = (vec![("size", number(size))], vec![UnitKind::Extra]);
    if needs_grid {
        members.push(("grid", grid(board, &areas)));
        extras.push(UnitKind::Window);
    } else {
        members.push(("puzzle", Json::text(board)));
        add_layout(rules, has_regions.then_some(&areas), &mut members);
    }
    let extras = extras.into_iter().flat_map(|kind| of_kind(rules, kind));
    let extras = extras.map(|unit| Constraint::new(Rule::ExtraRegion).with_cells(unit.cells()));
    let mut all = Vec::from_iter(rules.constraints().iter().cloned().chain(extras));
    all.extend(rules.units().filter_map(as_constraint));
    all.dedup_by(|next, first| next == first && next.rule().shape() == RuleShape::Board);
    all.retain(|constraint| constraint.rule() != Rule::GivenPencilMarks);
    sort_by_key(&mut all, Constraint::rule);
    let of_each_key = all.chunk_by(|a, b| a.rule().key() == b.rule().key());
    members.extend(of_each_key.map(|same| (same[0].rule().key(), under_key(same))));
    Json::object(members)
}

fn of_kind(rules: &Rules, kind: UnitKind) -> impl Iterator<Item = Unit<'_>> {
    rules.units().filter(move |unit| unit.kind() == kind)
}

fn number(number: impl TryInto<u64>) -> Json {
    number.try_into().map_or(Json::Null, Json::Number)
}

/// Adds what f-puzzles has no key for. The command passes over `own_units`, and finds the same
/// rules under `extraregion`.
fn add_layout(rules: &Rules, regions: Option<&[usize]>, members: &mut Members) {
    let size = rules.size();
    let usual = Rules::classic(size).ok().and_then(|classic| classic.box_shape());
    match (regions, rules.box_shape()) {
        (Some(areas), _) => members.push(("regions", Json::list(areas.iter().copied(), number))),
        (_, shape) if shape.is_some() && shape == usual => {}
        (_, shape) => {
            let name = shape.map_or("none".into(), |(rows, columns)| format!("{rows}x{columns}"));
            members.push(("box", Json::Text(name)));
        }
    }
    if of_kind(rules, UnitKind::Window).next().is_some() {
        members.push(("variant", Json::list([Variant::Windoku.name()], Json::text)));
    }
    if let count @ 1.. = of_kind(rules, UnitKind::Extra).count() {
        members.push(("own_units", number(count)));
    }
}

fn grid(board: &Board<impl AsRef<[u8]>>, areas: &[usize]) -> Json {
    let (rules, size) = (board.rules(), board.size());
    let are_rows = Rules::classic(size).is_err() && areas.iter().all(|&area| area == 0);
    let cell = |index: usize| {
        let mut members = Vec::from_iter(
            (!are_rows).then(|| ("region", areas[index].checked_sub(1).map_or(Json::Null, number))),
        );
        if let value @ 1.. = board.values()[index] {
            members.extend([("value", number(value)), ("given", Json::Bool(true))]);
        }
        let is_own = |it: &&Constraint| {
            it.rule() == Rule::GivenPencilMarks && it.placement.cells == [Cell::at(index, size)]
        };
        let marks = rules.constraints().iter().filter(is_own).map(|it| it.numbers.clone());
        let common =
            marks.reduce(|all, own| all.into_iter().filter(|it| own.contains(it)).collect());
        // No marks would be no rule, and a 0 is refused.
        let common = common.map(|all| if all.is_empty() { vec![0] } else { all });
        members.extend(
            common.map(|values| (Rule::GivenPencilMarks.key(), Json::list(values, number))),
        );
        Json::object(members)
    };
    Json::list(0..size, |row| Json::list(row * size..(row + 1) * size, cell))
}

/// The constraint that `unit` comes from, if it can come from one.
fn as_constraint(unit: Unit) -> Option<Constraint> {
    Some(match (unit.kind(), unit.index()) {
        (UnitKind::Diagonal, Some(0)) => Constraint::new(Rule::FallingDiagonal),
        (UnitKind::Diagonal, _) => Constraint::new(Rule::RisingDiagonal),
        (UnitKind::Knight, _) => Constraint::new(Rule::AntiKnight),
        (UnitKind::King, _) => Constraint::new(Rule::AntiKing),
        (UnitKind::Cage, _) => {
            Constraint::new(Rule::KillerCage).with_cells(unit.cells()).with_numbers(unit.sum())
        }
        _ => return None,
    })
}

/// What stands under the key that some `constraints` share.
fn under_key(constraints: &[Constraint]) -> Json {
    match constraints[0].rule() {
        rule if rule.negated().is_some() => {
            let negated = constraints.iter().filter_map(|it| it.rule().negated());
            Json::list(negated.map(Rule::key), Json::text)
        }
        rule if rule.shape() == RuleShape::Board => Json::Bool(true),
        _ => Json::list(constraints, object),
    }
}

fn object(constraint: &Constraint) -> Json {
    let (rule, placement) = (constraint.rule(), &constraint.placement);
    let name = |[row, column]: [isize; 2]| Json::Text(format!("R{}C{}", row + 1, column + 1));
    let cell = |cell: &Cell| name([cell.row, cell.column].map(|at| at as isize));
    let cells = ("cells", Json::list(&placement.cells, cell));
    let lines = ("lines", Json::list(&placement.lines, |line| Json::list(line, cell)));
    let mut members = match (rule.shape(), placement.outside) {
        (_, Some(place)) => vec![("cell", name(place))],
        (RuleShape::Cell, _) => vec![("cell", cell(&placement.cells[0]))],
        (RuleShape::Lines, _) => vec![lines],
        (RuleShape::Bulb, _) => vec![cells, lines],
        (RuleShape::Copy, _) => vec![cells, ("cloneCells", Json::list(&placement.lines[0], cell))],
        _ => vec![cells],
    };
    if let Some([down, right]) = placement.heading {
        let (down, right) = (if down > 0 { 'D' } else { 'U' }, if right > 0 { 'R' } else { 'L' });
        members.push(("direction", Json::Text(format!("{down}{right}"))));
    }
    members.extend(match (rule, &constraint.numbers[..]) {
        (_, []) => None,
        (_, values) if rule.most_numbers() > 1 => {
            Some(("values", Json::list(values.iter().copied(), number)))
        }
        (Rule::Xv, [sum]) => Some(("value", Json::text(if *sum == 5 { 'V' } else { 'X' }))),
        (_, [value, ..]) => Some(("value", Json::text(value))),
    });
    Json::object(members)
}
