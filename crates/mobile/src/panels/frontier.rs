//! Cost against quality: the learner as alpha moves, every fixed strategy, and the rule.

use quietmote_lab::format::number;
use quietmote_lab::mobile::{Method, Target};
use quietmote_lab::{Axis, Graph, Lane, Marks, Panel, Picture, Progress, Words};

use super::name_of;
use crate::Mobile;
use crate::engine::Stage;
use crate::learning::{Learner, PERIODS_S, strategies};
use crate::querier::Policy;
use crate::run::Run;

const ALPHAS: [f64; 8] = [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 1.0, 2.0];
/// Up to this many node-seconds, all the runs share what the oracle has worked out.
const MAX_REMEMBERED: f64 = 2e6;

/// A cost and a quality.
type Outcome = Option<(f64, f64)>;

pub fn panel(lab: &Mobile, progress: Progress) -> Panel {
    let (world, alpha, target) = (&*lab.world, lab.plan.alpha, lab.scenario.mobile.target);
    let (estimator, reference_mj) = (lab.estimator(progress), lab.reference(progress).energy_mj());
    let fixed = strategies(world.setting.range_m);
    let remembers = world.querier() as f64 * world.story.duration_s <= MAX_REMEMBERED;
    let (mut stage, mut done) = (Stage { remembers, ..Stage::new(world) }, 0.0);
    let all = (fixed.len() + ALPHAS.len() + 2) as f64;
    let mut measure = |policy: &dyn Policy| -> Outcome {
        let report = &mut |share| progress("Running every strategy", (done + share) / all);
        let run = Run::new(&mut stage, policy, report);
        done += 1.0;
        let quality = if target == Target::Quality { run.quality() } else { run.mean_freshness() };
        (run.energy_mj() > 0.0 && reference_mj > 0.0)
            .then_some((run.energy_mj() / reference_mj, quality?))
    };
    let fixed: Vec<_> = fixed.into_iter().map(|strategy| (strategy, measure(&strategy))).collect();
    let curve =
        ALPHAS.map(|alpha| (format!("at alpha {alpha}"), measure(&Learner { estimator, alpha })));
    let (learned, rule) = (measure(&Learner { estimator, alpha }), measure(&lab.plan.rule));

    let panel = Panel::new(
        "Frontier",
        format!("Up and left is better. The ring is alpha {}", number(alpha)),
    );
    let worth = |outcome: &Outcome| outcome.map(|(cost, quality)| quality - alpha * cost);
    let rated = fixed.iter().filter_map(|(strategy, outcome)| Some((strategy, worth(outcome)?)));
    let Some((best, best_worth)) = rated.max_by(|a, b| a.1.total_cmp(&b.1)) else {
        return panel.saying(Words::Warning(
            "No query reaches any node, so there is nothing to trade.".into(),
        ));
    };
    let name = name_of(target);
    // Far below the learner's curve, strategies would only squeeze the part that matters.
    let lowest = curve.iter().filter_map(|(_, outcome)| *outcome).map(|(_, quality)| quality);
    let floor = lowest.fold(1.0, f64::min) - 0.05;
    let mut lane = Lane::new(Axis::new(format!("Mean {name} (%)")));
    for periods in fixed.chunks(PERIODS_S.len()) {
        let shown =
            periods.iter().filter(|(_, outcome)| outcome.is_some_and(|(_, up)| up >= floor));
        let outcomes: Vec<_> = shown.map(|(one, outcome)| (format!("({one})"), *outcome)).collect();
        let card = periods[0].0.mode.method().card();
        if !outcomes.is_empty() {
            lane = lane.with(card.name, card.ink, spots(outcomes));
        }
    }
    if let Some((cost, quality)) = learned {
        lane = lane.with("", Method::Learned.card().ink, Marks::Pin(cost, 100.0 * quality));
    }
    for (method, spots) in
        [(Method::Rule, spots([(String::new(), rule)])), (Method::Learned, spots(curve))]
    {
        lane = lane.with(method.card().name, method.card().ink, spots);
    }
    let across = Axis::new("Cost C, as a share of flooding every 10 s").logarithmic();
    let spell = |worth: Option<f64>| {
        worth.map_or("nothing".to_owned(), |worth| number((1e3 * worth).round() / 1e3))
    };
    panel.with(Picture::Graph(Graph::new(across, vec![lane]))).saying(Words::Text(format!(
        "In {name} minus {} × cost, Learned scores *{}*, the rule {}, and the best fixed strategy \
         with hindsight *{}* ({best}).",
        number(alpha),
        spell(worth(&learned)),
        spell(worth(&rule)),
        spell(Some(best_worth)),
    )))
}

fn spots(outcomes: impl IntoIterator<Item = (String, Outcome)>) -> Marks {
    let spot = |(about, outcome): (String, Outcome)| {
        outcome.map(|(cost, quality)| {
            ((1e4 * cost).ceil() / 1e4, (1e4 * quality).round() / 1e2, about)
        })
    };
    Marks::Spots { spots: outcomes.into_iter().filter_map(spot).collect(), is_joined: true }
}
