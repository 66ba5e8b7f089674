//! Advice as data, so that each front end can word it in terms of its own controls.

use std::fmt;

/// What would likely settle a failure: some options, any one of which will do.
///
/// It prints in the command's words, as in `pass --size 16 or --size 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// What must be so for the advice to apply, or be done first.
    preface: Option<&'static str>,
    /// Each option's name, and its value if that is known.
    choices: Vec<(&'static str, Option<String>)>,
}

impl Hint {
    /// An option whose value only the user can know.
    pub(crate) fn option(name: &'static str) -> Self {
        Self { preface: None, choices: vec![(name, None)] }
    }

    pub(crate) fn ignore_unchecked() -> Self {
        Self::option("ignore-unchecked").after("for a verdict on the other rules")
    }

    /// An option with its value, which must be safe to print.
    pub(crate) fn setting(name: &'static str, value: impl fmt::Display) -> Self {
        Self { preface: None, choices: vec![(name, Some(value.to_string()))] }
    }

    /// Each option's name on the command line with no dashes, and its value if that is known.
    pub fn choices(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.choices.iter().map(|(name, value)| (*name, value.as_deref()))
    }

    /// Something to do that no option does.
    pub(crate) fn action(advice: &'static str) -> Self {
        Self { preface: Some(advice), choices: Vec::new() }
    }

    pub(crate) fn or(mut self, other: Self) -> Self {
        self.choices.extend(other.choices);
        self
    }

    pub(crate) fn after(self, preface: &'static str) -> Self {
        Self { preface: Some(preface), ..self }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(preface) = self.preface {
            write!(f, "{preface}{}", if self.choices.is_empty() { "" } else { ", " })?;
        }
        for (nth, (name, value)) in self.choices.iter().enumerate() {
            write!(f, "{} --{name}", if nth == 0 { "pass" } else { " or" })?;
            if let Some(value) = value {
                write!(f, " {value}")?;
            }
        }
        Ok(())
    }
}
