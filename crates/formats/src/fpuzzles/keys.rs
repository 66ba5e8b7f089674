//! Hands our values to the core's decoder of rule keys. Those may stand beside any puzzle.

use std::borrow::Cow;

use sudoku_check::{KeyError, Rule, RuleShape, RuleValue};

use crate::base::error::{Fault, quote};
use crate::base::symbol::Symbol;
use crate::base::value::Value;

/// The rule whose key is `name`.
pub(crate) fn rule_under(name: &[u8]) -> Option<Rule> {
    Rule::from_key(str::from_utf8(name).ok()?)
}

/// Whether `value`, under the key of `rule`, is meant as f-puzzles means it. Outside f-puzzles
/// JSON, a key such as `ratio` or `negative` may mean something else.
pub(crate) fn is_meant(rule: Rule, value: &Value) -> bool {
    match rule.shape() {
        _ if rule == Rule::NegativeXv => {
            let names = value.as_list().unwrap_or(std::slice::from_ref(value));
            let mut rules = names.iter().filter_map(|name| rule_under(&name.label()));
            rules.any(|rule| rule.shape() == RuleShape::Pair)
        }
        RuleShape::Board => value.is_true(),
        _ => value.as_list().is_some(),
    }
}

impl RuleValue for Value<'_> {
    fn as_list(&self) -> Option<&[Self]> {
        Value::as_list(self)
    }

    fn members(&self) -> Option<impl Iterator<Item = (Cow<'_, str>, &Self)>> {
        // The parser takes `{}` for an empty list, as C has it.
        let members = self.as_object().or(matches!(self.as_list(), Some([])).then_some(&[]))?;
        Some(members.iter().map(|member| (String::from_utf8_lossy(&member.name), &member.value)))
    }

    fn as_number(&self) -> Option<i64> {
        if let Symbol::Number(number) = self.cell().symbol { Some(number) } else { None }
    }

    fn to_text(&self) -> Cow<'_, str> {
        match self.as_text() {
            Some(text) => String::from_utf8_lossy(text),
            None => String::from_utf8_lossy(&self.label()).into_owned().into(),
        }
    }

    fn is_null(&self) -> bool {
        self.cell().symbol == Symbol::Empty
    }

    fn is_true(&self) -> bool {
        Value::is_true(self)
    }

    fn is_off(&self) -> bool {
        Value::is_off(self)
    }

    fn quote(text: &str) -> String {
        quote(text)
    }
}

/// The decoder's `error`, at the place of the value that it blames.
pub(crate) fn located(error: KeyError<Value>) -> Fault {
    Fault::new(error.value.pos, error.message)
}
