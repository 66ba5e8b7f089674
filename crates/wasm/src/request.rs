//! One call from JavaScript.

use serde::Deserialize;
use serde_json::{Map, Value};
use sudoku_check::{Require, Solver};
use sudoku_check_jobs::Settings;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
pub struct Request {
    /// The name of the function.
    pub call: String,
    #[serde(default)]
    pub board: Value,
    /// A player's board, or a model's reply.
    #[serde(default)]
    pub other: Value,
    /// The keys of a saved board.
    #[serde(default)]
    pub rules: Map<String, Value>,
    /// The options of the readers, for a call that uses those.
    #[cfg(feature = "formats")]
    pub reading: Option<Map<String, Value>>,
    require: Option<String>,
    #[serde(default)]
    explain: bool,
    #[serde(default)]
    budget: Value,
}

impl Request {
    pub fn require(&self) -> Fallible<Require> {
        Ok(self.require.as_deref().map(str::parse).transpose()?.unwrap_or_default())
    }

    pub fn settings(&self) -> Fallible<Settings> {
        let mut settings = Settings::default();
        (settings.require, settings.explains) = (self.require()?, self.explain);
        settings.solver = Solver::new().with_budget(match &self.budget {
            Value::Null => Solver::DEFAULT_BUDGET,
            endless if endless == "Infinity" => u64::MAX,
            number => number.as_u64().ok_or("budget: expected a whole number, or Infinity")?,
        });
        Ok(settings)
    }
}
