//! Why the next query is what it is: the features at the cursor, and what the learner makes of them.

use quietmote_lab::format::{number, percent, roughly};
use quietmote_lab::mobile::Method;
use quietmote_lab::{Heat, Ink, Panel, Picture, Progress, Table, Words};

use super::{clock, name_of};
use crate::Mobile;
use crate::engine::Stage;
use crate::learning::{PERIODS_S, Prospect};
use crate::querier::{Feature, Mode, Strategy};

/// A strategy this far behind the best is drawn without colour.
const PALEST_GAP: f64 = 0.15;

pub fn panel(lab: &Mobile, method: Method, time_s: f64, progress: Progress) -> Panel {
    let run = lab.run_of(method, progress);
    let Some(index) = run.latest(time_s) else {
        return Panel::new("Choice", "").saying(Words::Text("The querier never asked.".into()));
    };
    let asked = &run.queries[index];
    let knowledge = run.replay(&mut Stage::new(&lab.world), index + 1).knowledge;
    let features = knowledge.features();
    let row = |(feature, name): (Feature, &str)| vec![name.to_owned(), roughly(features[feature])];
    let highest = knowledge.latest().map(|held| held.reply.value).reduce(f64::max);
    let results = [
        vec!["highest reading".to_owned(), highest.map_or("none".to_owned(), roughly)],
        vec!["replies".to_owned(), asked.replies.to_string()],
    ];
    let table = Table::new(&["In a rule", "Now"], results.into_iter().chain(Feature::ALL.map(row)));
    let panel = Panel::new("Choice", format!("After the query at {}", clock(asked.time_s)));
    let panel = match method {
        Method::Learned => {
            let prospects: Vec<_> = lab.estimator(progress).prospects(&features).collect();
            learner(lab, panel, &prospects, asked.next)
        }
        Method::Rule => panel.saying(Words::Text(format!("The rule says: *{}*.", asked.next))),
        _ => panel.saying(Words::Text(format!(
            "This method always does the same: *{}*. Watch Learned to see the strategies weighed.",
            asked.next
        ))),
    };
    panel.saying(Words::Table("What the querier can tell".to_owned(), table))
}

fn learner(lab: &Mobile, panel: Panel, prospects: &[Prospect], next: Strategy) -> Panel {
    let (alpha, target) = (lab.plan.alpha, name_of(lab.scenario.mobile.target));
    let place = prospects.iter().position(|prospect| prospect.strategy == next).unwrap_or(0);
    let best = prospects[place];
    let cell = |prospect: &Prospect| {
        let nearness = 1.0 - (best.worth(alpha) - prospect.worth(alpha)) / PALEST_GAP;
        (
            number((100.0 * prospect.worth(alpha)).round()),
            Ink::Signed(0.8 * nearness.max(0.0).powi(2)),
        )
    };
    let heat = Heat {
        title: format!("Estimated {target} minus {} × cost, in %", number(alpha)),
        across: "Seconds to the next query".to_owned(),
        down: String::new(),
        columns: PERIODS_S.map(number).into(),
        rows: prospects
            .iter()
            .step_by(PERIODS_S.len())
            .map(|one| label(one.strategy.mode))
            .collect(),
        cells: prospects.iter().map(cell).collect(),
        marked: Some((place % PERIODS_S.len(), place / PERIODS_S.len())),
    };
    panel.with(Picture::Heat(heat)).saying(Words::Text(format!(
        "It chooses *{next}*, and expects a {target} of {} at a cost of {:.2}.",
        percent(best.estimate),
        best.cost
    )))
}

fn label(mode: Mode) -> String {
    match mode {
        Mode::Location(region) => format!("ask {} m", roughly(region.radius_m)),
        other => other.to_string(),
    }
}
