//! Where a method's energy goes, and what neighbour discovery adds to it.

use quietmote_lab::format::{energy, percent};
use quietmote_lab::mobile::Method;
use quietmote_lab::{Axis, Graph, Ink, Lane, Marks, Panel, Picture, Progress, Words};

use crate::Mobile;
use crate::network::Kind;
use crate::run::Run;

pub fn panel(lab: &Mobile, method: Method, progress: Progress) -> Panel {
    let (run, reference) = (lab.run_of(method, progress), lab.reference(progress));
    let (meter, end_s, card) = (&run.end.meter, lab.world.story.duration_s, method.card());
    let [queries_mj, replies_mj, discovery_mj] = Kind::ALL.map(|kind| meter.energy_mj(kind));
    let joules = |energy_mj: f64| energy_mj.round() / 1e3;
    let curve = |run: &Run| {
        let spent = run.queries.iter().map(|asked| (asked.time_s / 60.0, joules(asked.spent_mj)));
        spent.chain([(end_s / 60.0, joules(run.energy_mj()))]).collect()
    };
    let lane = Lane::new(Axis::new("Spent on queries and replies (J)"))
        .with("Flood every 10 s", Ink::Muted, Marks::Line(curve(reference)))
        .with(card.name, card.ink, Marks::Bold(curve(run)))
        .with("All discovery", Ink::Hue(4), Marks::Level(joules(discovery_mj)));
    let mut words = format!(
        "Queries took {}, replies {}, and neighbour discovery *{}*.",
        energy(queries_mj),
        energy(replies_mj),
        energy(discovery_mj)
    );
    if let Some(cost) = lab.cost(run, progress).filter(|cost| *cost != 1.0) {
        let whole = |run: &Run| run.energy_mj() + run.end.meter.energy_mj(Kind::Beacon);
        words += &format!(
            " With it, the cost is *{:.2}* in place of {cost:.2}.",
            whole(run) / whole(reference)
        );
    }
    let [garbled, stranded] = [run.total(|one| one.garbled), run.total(|one| one.stranded)];
    let made = run.total(|asked| asked.replies) + garbled + stranded;
    if made > 0 {
        let [garbled, stranded] =
            [garbled, stranded].map(|lost| percent(lost as f64 / made as f64));
        words += &format!(" Noise lost {garbled} of the replies, and broken routes {stranded}.");
    }
    Panel::new("Energy", card.name)
        .with(Picture::Graph(Graph::new(Axis::new("Minutes").over(0.0..end_s / 60.0), vec![lane])))
        .saying(Words::Text(words))
}
