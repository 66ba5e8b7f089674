//! Large and hard boards, as a formula for a SAT solver.
//!
//! There is a variable for each candidate that is left after deduction.

use std::collections::HashMap;
use std::{vec, vec::Vec};

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use super::work::{Limit, Work};
use crate::Rules;
use crate::constraint::form::Form;

/// Whether the formula and the candidates can say all that `rules` do.
pub(super) fn knows(rules: &Rules) -> bool {
    rules.forms().all(|form| matches!(form, Form::Among { .. } | Form::Apart { gap: 1, .. }))
}

/// The cells of each unit, and its sum.
fn units(rules: &Rules) -> impl Iterator<Item = (Vec<usize>, Option<u32>)> {
    let apart = rules.forms().filter(|form| matches!(form, Form::Apart { .. }));
    let units = rules.units().map(|unit| (unit.indices().collect(), unit.sum()));
    units.chain(apart.map(|form| (form.cells(), None)))
}

/// Collects up to `wanted` `solutions`. Each one that is found is forbidden in turn.
///
/// It [`knows`] the `rules`, and the `candidates` obey those on single cells.
pub(super) fn search(
    rules: &Rules,
    candidates: &[u64],
    wanted: usize,
    work: &mut Work,
    solutions: &mut Vec<Vec<u8>>,
) -> Result<(), Limit> {
    work.spend(1)?;
    let meter = Meter { work: work.clone(), conflict_cost: 0, limit: None };
    let mut formula = Formula { solver: batsat::Solver::new(SolverOpts::default(), meter) };
    let ended = formula.solve(rules, candidates, wanted, solutions);
    *work = formula.solver.cb().work.clone();
    ended
}

/// Charges the solver's work to the budget.
struct Meter {
    work: Work,
    conflict_cost: u64,
    limit: Option<Limit>,
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        let cost = if kind == ClauseKind::Learnt {
            self.conflict_cost + 4 * clause.len() as u64
        } else {
            0
        };
        self.limit = self.limit.or(self.work.spend(cost).err());
    }

    fn stop(&self) -> bool {
        self.limit.is_some()
    }
}

struct Formula {
    solver: batsat::Solver<Meter>,
}

/// A cell's variables, each with its value.
type Choices = Vec<(u8, Lit)>;

impl Formula {
    fn solve(
        &mut self,
        rules: &Rules,
        candidates: &[u64],
        wanted: usize,
        solutions: &mut Vec<Vec<u8>>,
    ) -> Result<(), Limit> {
        let choices = |&set: &u64| {
            let values = (1..=rules.size() as u8).filter(|value| set >> (value - 1) & 1 == 1);
            values.map(|value| (value, self.variable())).collect()
        };
        let cells: Vec<Choices> = candidates.iter().map(choices).collect();
        for choices in &cells {
            let values: Vec<_> = choices.iter().map(|&(_, variable)| variable).collect();
            self.at_most_one(&values)?;
            self.clause(values)?;
        }
        for (unit, sum) in units(rules) {
            let mut places = vec![Vec::new(); rules.size()];
            for &(value, variable) in unit.iter().flat_map(|&cell| &cells[cell]) {
                places[usize::from(value) - 1].push(variable);
            }
            places.iter().try_for_each(|places| self.at_most_one(places))?;
            if let Some(sum) = sum {
                self.cage(&places, unit.len(), sum as usize)?;
            }
            if unit.len() == rules.size() {
                places.into_iter().try_for_each(|places| self.clause(places))?;
            }
        }
        self.solver.cb_mut().conflict_cost = 200 + u64::from(self.solver.num_vars()) / 32;

        while solutions.len() < wanted && self.solver.solve_limited(&[]) != lbool::FALSE {
            self.solver.cb().limit.map_or(Ok(()), Err)?;
            let is_chosen = |choice: &&(u8, Lit)| self.solver.value_lit(choice.1) == lbool::TRUE;
            let (values, chosen): (Vec<u8>, Vec<Lit>) =
                cells.iter().filter_map(|cell| cell.iter().find(is_chosen)).copied().unzip();
            solutions.push(values);
            self.clause(chosen.into_iter().map(|variable| !variable).collect())?;
        }
        Ok(())
    }

    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn clause(&mut self, mut any_of: Vec<Lit>) -> Result<(), Limit> {
        self.solver.add_clause_reuse(&mut any_of);
        self.solver.cb_mut().work.spend(1)
    }

    /// Pair by pair, which solves fastest. Long lists go in groups, to keep the pairs few.
    fn at_most_one(&mut self, variables: &[Lit]) -> Result<(), Limit> {
        if variables.len() > 16 {
            let mut leaders = Vec::new();
            for group in variables.chunks(8) {
                let leader = self.variable();
                self.at_most_one(group)?;
                self.define_any(leader, group)?;
                leaders.push(leader);
            }
            return self.at_most_one(&leaders);
        }
        for (nth, &first) in variables.iter().enumerate() {
            variables[..nth].iter().try_for_each(|&second| self.clause(vec![!first, !second]))?;
        }
        Ok(())
    }

    /// Makes `any` true exactly when one of `variables` is.
    fn define_any(&mut self, any: Lit, variables: &[Lit]) -> Result<(), Limit> {
        variables.iter().try_for_each(|&variable| self.clause(vec![!variable, any]))?;
        self.clause(variables.iter().copied().chain([!any]).collect())
    }

    /// Requires the values in a cage to add up to `sum`. `places[v - 1]` has the variables of `v`.
    ///
    /// Values are decided from the top down. A state is how many are still needed, and their
    /// sum, and only states that can still succeed get a variable.
    fn cage(&mut self, places: &[Vec<Lit>], cells: usize, sum: usize) -> Result<(), Limit> {
        let start = self.variable();
        self.clause(vec![start])?;
        let mut states = vec![((cells, sum), start)];
        for (below, places) in places.iter().enumerate().rev() {
            let used = self.variable();
            self.define_any(used, places)?;
            let can_succeed = |&(count, sum): &(usize, usize)| {
                let least = count * (count + 1) / 2;
                count <= below && (least..=least + count * (below - count)).contains(&sum)
            };
            // The list keeps the order of the clauses, and so the result, the same on every run.
            let (mut next, mut known) = (Vec::new(), HashMap::new());
            for ((count, sum), state) in states {
                let after_using = count
                    .checked_sub(1)
                    .zip(sum.checked_sub(below + 1))
                    .filter(|_| !places.is_empty());
                for (choice, after) in [(used, after_using), (!used, Some((count, sum)))] {
                    let after = after.filter(can_succeed).map(|after| {
                        *known.entry(after).or_insert_with(|| {
                            let variable = self.variable();
                            next.push((after, variable));
                            variable
                        })
                    });
                    // These take memory as well as time.
                    self.solver.cb_mut().work.spend(20)?;
                    self.clause([!state, !choice].into_iter().chain(after).collect())?;
                }
            }
            states = next;
        }
        Ok(())
    }
}
