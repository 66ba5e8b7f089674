//! One call from JavaScript.

use serde::Deserialize;
use serde_json::Value;
use sudoku_check::{Require, Solver};
use sudoku_check_jobs::Settings;

use crate::host::Fallible;
use crate::saved::{Given, Keys};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    /// The name of the function.
    pub call: String,
    pub given: Given,
    /// A player's board.
    pub played: Given,
    /// The options that are keys of a saved board.
    pub options: Keys,
    /// Another saved board, whose rules apply.
    pub rules: Keys,
    /// The options of the readers, for a call that uses those.
    #[cfg(feature = "formats")]
    pub reading: Option<Keys>,
    /// A puzzle and a reply, as the readers take them.
    #[cfg(feature = "formats")]
    pub values: [Value; 2],
    require: Option<String>,
    explain: bool,
    budget: Value,
    ignore_unchecked: bool,
}

impl Request {
    pub fn parse(json: &[u8]) -> Fallible<Self> {
        let request: Self = serde_json::from_slice(json)?;
        if !request.call.starts_with("check") && request.require()? != Require::Valid {
            return Err(format!(
                "`{}` takes no option `require`, which is for `check`",
                request.call
            )
            .into());
        }
        Ok(request)
    }

    fn require(&self) -> Fallible<Require> {
        Ok(self.require.as_deref().map(str::parse).transpose()?.unwrap_or_default())
    }

    pub fn settings(&self) -> Fallible<Settings> {
        let mut settings = Settings::default();
        (settings.require, settings.explains) = (self.require()?, self.explain);
        settings.options.ignore_unchecked = self.ignore_unchecked;
        settings.solver = Solver::new().with_budget(match &self.budget {
            Value::Null => Solver::DEFAULT_BUDGET,
            endless if endless == "Infinity" => u64::MAX,
            number => number.as_u64().ok_or("budget: expected a whole number, or Infinity")?,
        });
        Ok(settings)
    }
}
