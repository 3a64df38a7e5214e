//! The strategy that a method chose over time, and how fresh that kept it.

use quietmote_lab::format::number;
use quietmote_lab::mobile::Method;
use quietmote_lab::{Axis, Graph, Ink, Lane, Marks, Panel, Picture, Progress};

use super::hands;
use crate::Mobile;
use crate::oracle::sample_time_s;
use crate::run::Run;
use crate::statistics::mean;

/// Freshness is drawn as means of so many parts of the run, since it drops between any two queries.
const PARTS: usize = 180;

pub fn panel(lab: &Mobile, method: Method, time_s: f64, progress: Progress) -> Panel {
    let (world, run) = (&lab.world, lab.run_of(method, progress));
    let end_s = world.story.duration_s;
    let leaks = Marks::Spans(
        world.field.leaks_s().map(|leak| leak.start / 60.0..leak.end.min(end_s) / 60.0).collect(),
    );
    let lane = |axis| {
        let name = if world.field.leaks_s().next().is_some() { "Leak" } else { "" };
        Lane::new(axis).with(name, Ink::Alarm, leaks.clone())
    };
    let waits = run.queries.iter().map(|asked| asked.next.period_s);
    let range = waits.clone().fold(5.0, f64::min) / 1.4..waits.fold(80.0, f64::max) * 1.4;
    let mut strategy = lane(Axis::new("Seconds to the next query").over(range).logarithmic());
    for &mode in Method::ALL {
        let chosen = run.queries.iter().filter(|asked| asked.next.mode.method() == mode);
        let dots: Vec<_> = chosen.map(|asked| (asked.time_s / 60.0, asked.next.period_s)).collect();
        if !dots.is_empty() {
            let marks =
                if mode == Method::Location { Marks::Rings(dots) } else { Marks::Dots(dots) };
            strategy = strategy.with(mode.card().name, mode.card().ink, marks);
        }
    }
    let freshness = lane(Axis::new("Freshness (%)").over(0.0..104.0))
        .with("Flood every 10 s", Ink::Muted, Marks::Line(curve(lab.reference(progress))))
        .with("This method", method.card().ink, Marks::Bold(curve(run)));
    let graph = Graph::new(Axis::new("Minutes").over(0.0..end_s / 60.0), vec![strategy, freshness]);
    let speed = world.motion.instant(time_s).speed;
    let caption =
        format!("{}, with the nodes at {} times their speed", method.card().name, number(speed));
    Panel {
        pictures: vec![Picture::Graph(Graph { cursor: Some(time_s / 60.0), ..graph })],
        words: hands::buttons(lab, time_s),
        ..Panel::new("Timeline", if speed == 1.0 { method.card().name.to_owned() } else { caption })
    }
}

fn curve(run: &Run) -> Vec<(f64, f64)> {
    let each = run.freshness.len().div_ceil(PARTS).max(1);
    let point = |(part, samples): (usize, &[Option<f64>])| {
        let middle_s =
            sample_time_s(part * each).midpoint(sample_time_s(part * each + samples.len() - 1));
        let mean = mean(samples.iter().flatten().copied());
        (middle_s / 60.0, mean.map_or(f64::NAN, |share| (1e3 * share).round() / 10.0))
    };
    run.freshness.chunks(each).enumerate().map(point).collect()
}
