//! AppAdapt: the user's conditions choose the strategy.

mod parser;
mod words;

use super::{Feature, Knowledge, Mode, Policy, Region, Strategy};
use crate::statistics::mean;

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The first whose condition holds is followed.
    cases: Vec<(Condition, Strategy)>,
    otherwise: Strategy,
}

/// The parameters that a line may leave out.
#[derive(Clone, Copy)]
pub struct Usual {
    pub period_s: f64,
    pub probability: f64,
    pub sample_share: f64,
    pub region: Region,
}

/// Alternatives, each of tests that must all hold.
type Condition = Vec<Vec<Test>>;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Test {
    subject: Subject,
    comparison: Comparison,
    limit: f64,
}

/// Readings and batteries are those in the latest query's replies.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Reading(Among),
    Battery(Among),
    Replies,
    Feature(Feature),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Among {
    Any,
    Every,
    Mean,
    Highest,
    Lowest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Comparison {
    Above,
    AtLeast,
    Below,
    AtMost,
}

impl Rule {
    pub fn strategies(&self) -> impl Iterator<Item = Strategy> {
        self.cases.iter().map(|(_, strategy)| *strategy).chain([self.otherwise])
    }
}

impl Policy for Rule {
    fn opening(&self) -> Mode {
        self.otherwise.mode
    }

    fn choose(&self, knowledge: &Knowledge) -> Strategy {
        let features = std::cell::LazyCell::new(|| knowledge.features());
        let passes = |test: &Test| {
            let replies = knowledge.latest().map(|held| &held.reply);
            match test.subject {
                Subject::Reading(among) => {
                    test.holds_among(among, replies.map(|reply| reply.value))
                }
                Subject::Battery(among) => {
                    test.holds_among(among, replies.map(|reply| reply.energy_j))
                }
                Subject::Replies => test.holds(replies.count() as f64),
                Subject::Feature(feature) => test.holds(features[feature]),
            }
        };
        let applies = |condition: &Condition| condition.iter().any(|all| all.iter().all(passes));
        let case = self.cases.iter().find(|(condition, _)| applies(condition));
        case.map_or(self.otherwise, |(_, strategy)| *strategy)
    }
}

impl Test {
    fn holds(&self, value: f64) -> bool {
        match self.comparison {
            Comparison::Above => value > self.limit,
            Comparison::AtLeast => value >= self.limit,
            Comparison::Below => value < self.limit,
            Comparison::AtMost => value <= self.limit,
        }
    }

    /// Nothing holds of no replies.
    fn holds_among(&self, among: Among, values: impl Iterator<Item = f64>) -> bool {
        let is_upwards = matches!(self.comparison, Comparison::Above | Comparison::AtLeast);
        let decisive = match (among, is_upwards) {
            (Among::Mean, _) => mean(values),
            (Among::Highest, _) | (Among::Any, true) | (Among::Every, false) => {
                values.reduce(f64::max)
            }
            (Among::Lowest | Among::Any | Among::Every, _) => values.reduce(f64::min),
        };
        decisive.is_some_and(|value| self.holds(value))
    }
}
