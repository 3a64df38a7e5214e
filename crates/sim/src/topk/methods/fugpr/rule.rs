//! Two readings of equation 18, which weighs new filters against the old ones.

use crate::topk::{Decision, Rule};

/// The outlook for one node whose filter would change.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub violated: bool,
    /// Equation 16.
    pub inside_old: f64,
    /// Equation 17.
    pub inside_new: f64,
    /// The paper's r.
    pub quiet_epochs: f64,
}

/// What violations have cost, in reports, probes and replies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spending {
    epoch_mj: f64,
    /// Over the epochs since a skipped update, until an update or a quiet epoch.
    debt_mj: f64,
    skipped: bool,
}

impl Spending {
    pub fn open_epoch(&mut self, reports_mj: f64) {
        let owes = self.skipped && reports_mj > 0.0;
        let debt_mj = if owes { self.debt_mj } else { 0.0 };
        *self = Self { epoch_mj: 0.0, debt_mj, skipped: owes };
        self.add(reports_mj);
    }

    pub fn add(&mut self, energy_mj: f64) {
        self.epoch_mj += energy_mj;
        if self.skipped {
            self.debt_mj += energy_mj;
        }
    }

    pub fn close_epoch(&mut self, updated: bool) {
        self.skipped = !updated;
    }
}

/// As printed, in messages. Nodes whose filters would not change add the same to both sides.
pub fn literal(prospects: &[Prospect], nodes: usize, horizon: usize) -> Decision {
    let silence = |chance: fn(&Prospect) -> f64| {
        prospects.iter().map(|prospect| chance(prospect) * prospect.quiet_epochs).sum::<f64>()
    };
    let all_speak = (nodes * horizon) as f64;
    Decision {
        rule: Rule::Literal,
        cost_new: prospects.len() as f64 + all_speak - silence(|prospect| prospect.inside_new),
        cost_old: all_speak - silence(|prospect| prospect.inside_old),
        horizon,
    }
}

/// In mJ. Each side pays for the next violation times the chance that its filters let one happen.
/// The new filters also pay for being sent, and the old ones for what keeping them has cost.
pub fn priced(
    prospects: &[Prospect],
    spending: &Spending,
    update_mj: f64,
    horizon: usize,
) -> Decision {
    const LONGEST_QUIET_RUN: f64 = 20.0;
    let breaks = |chance: fn(&Prospect) -> f64| 1.0 - prospects.iter().map(chance).product::<f64>();
    // A violator that is usually quiet for long has probably moved for good, so r raises the stake.
    let violators = prospects.iter().filter(|prospect| prospect.violated);
    let quiet_epochs =
        violators.map(|prospect| prospect.quiet_epochs).fold(LONGEST_QUIET_RUN, f64::min);
    let violation_mj = (2.0 + quiet_epochs) * spending.epoch_mj + 2.0 * update_mj;
    Decision {
        rule: Rule::Priced,
        cost_new: update_mj + breaks(|prospect| prospect.inside_new) * violation_mj,
        cost_old: spending.debt_mj + breaks(|prospect| prospect.inside_old) * violation_mj,
        horizon,
    }
}

#[cfg(test)]
mod tests {
    use super::{Prospect, Spending, literal, priced};

    const FLAPPER: Prospect =
        Prospect { violated: true, inside_old: 0.5, inside_new: 0.75, quiet_epochs: 2.0 };
    const NEIGHBOUR: Prospect =
        Prospect { violated: false, inside_old: 1.0, inside_new: 0.5, quiet_epochs: 4.0 };

    #[test]
    fn the_literal_rule_is_equation_18() {
        let decision = literal(&[FLAPPER, NEIGHBOUR], 10, 3);
        assert_eq!(decision.cost_new, 2.0 + 30.0 - (0.75 * 2.0 + 0.5 * 4.0));
        assert_eq!(decision.cost_old, 30.0 - (0.5 * 2.0 + 4.0));
    }

    #[test]
    fn debt_ends_a_run_of_skips_and_a_quiet_epoch_forgives_it() {
        let updates =
            |spending: &Spending| priced(&[FLAPPER, NEIGHBOUR], spending, 4.0, 1).updates();
        let mut spending = Spending::default();
        let verdicts = [5.0; 3].map(|reports_mj| {
            spending.open_epoch(reports_mj);
            spending.close_epoch(false);
            updates(&spending)
        });
        assert_eq!(verdicts, [false, false, true]);
        spending.open_epoch(0.0);
        spending.open_epoch(5.0);
        assert!(!updates(&spending));
    }
}
