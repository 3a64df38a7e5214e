//! What the page shows before anything has run.

use quietmote_lab::format::{count, number, roughly};
use quietmote_lab::mobile::Method;
use quietmote_lab::{Outline, Timeline};

use crate::world::{Crowd, World};
use crate::{Mobile, form, panels, score};

/// Simulated seconds played in one.
const PACE: f64 = 6.0;
/// The cursor opens this long before the first leak.
const LEAD_S: f64 = 5.0;

const HELP: [&str; 4] = [
    "The *querier* stands still and wants every node's reading, all the time. It can only ask now \
     and then: a query spreads from neighbour to neighbour, and each reply comes back the same way.",
    "The left map is the truth, with the wave slowed so that it can be followed. The right map is \
     what the querier holds. A value further from the truth than the tolerance is *stale*, and \
     *freshness* is the share of reachable nodes that are not.",
    "Asking often keeps the picture fresh and costs energy. The four fixed methods always ask in \
     the same way. *Rule* follows your conditions. *Learned* estimates what each strategy would \
     achieve, and takes the one with the most left after paying *alpha* times its cost.",
    "*Press a map* to start a leak there. The buttons under the timeline change the nodes' speed \
     from the cursor on. Neither the rule nor the learner is told.",
];

pub fn outline(lab: &Mobile) -> Outline {
    let (world, methods) = (&*lab.world, &lab.scenario.mobile.methods);
    let (setting, duration_s) = (&world.setting, world.story.duration_s);
    let watched = methods.iter().max().unwrap_or(&Method::Learned);
    let first_leak_s = world.field.leaks_s().next().map_or(0.0, |leak| leak.start);
    Outline {
        heading: format!(
            "{} for {}, range {} m",
            count(setting.ids.len(), "node"),
            length(duration_s),
            number(setting.range_m)
        ),
        notes: notes(world, methods.contains(&Method::Learned)),
        watched: watched.card().id.to_owned(),
        columns: score::COLUMNS.map(|(name, about)| (name.to_owned(), about.to_owned())).into(),
        channels: Vec::new(),
        sections: form::sections(lab),
        tabs: panels::tabs(),
        timeline: Timeline {
            steps: duration_s.ceil() as usize,
            start: (first_leak_s - LEAD_S).max(0.0) as usize,
            span: 0,
            pace: PACE,
            stride: 1,
            opens_playing: true,
        },
        takes_drags: false,
        help: HELP.map(str::to_owned).into(),
    }
}

fn length(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{} s", roughly(seconds)),
        ..7200.0 => format!("{} min", roughly(seconds / 60.0)),
        _ => format!("{} h", roughly(seconds / 3600.0)),
    }
}

fn notes(world: &World, learns: bool) -> Vec<String> {
    let (setting, duration_s, mut notes) = (&world.setting, world.story.duration_s, Vec::new());
    let mut compare_length = |what: &str, length_s: f64, afterwards: &str| {
        if length_s > 0.0 && (length_s - duration_s).abs() >= 1.0 {
            let rest = if length_s < duration_s { afterwards } else { "" };
            let (own, run) = (length(length_s), length(duration_s));
            notes.push(format!("The {what} last {own}, and the run {run}.{rest}"));
        }
    };
    if let Crowd::Recorded { length_s, .. } = setting.crowd {
        compare_length("movements", length_s, " The nodes then stand still.");
    }
    if let Some(readings) = &setting.readings {
        compare_length("readings", readings.length_s(), " The last row then holds.");
        notes.push(format!(
            "A row of readings lasts {}. The first {} are kept for training, and the run starts \
             after them. Leaks start only by hand.",
            length(readings.row_s),
            count(readings.history_rows(), "row"),
        ));
        let names = readings.columns.iter().map(|&column| &readings.trace.nodes()[column]);
        if names.ne(&setting.ids) {
            notes.push(
                "The nodes' names differ between the files, so they are paired in order.".into(),
            );
        }
        notes.extend(readings.trace.notes.iter().cloned());
    }
    if let Crowd::Recorded { movements, .. } = &setting.crowd {
        notes.push(format!(
            "The querier stands at ({:.0}, {:.0}).",
            setting.querier.x, setting.querier.y
        ));
        let training = "The learner trains on these same movements, with other leaks and losses.";
        notes.extend(learns.then(|| training.to_owned()));
        notes.extend(movements.notes.iter().cloned());
    }
    notes
}
