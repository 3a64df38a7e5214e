//! The log: a JSON line for each transmission, made by running the queries again.

use std::io::{self, Write};

use quietmote_lab::mobile::Method;
use quietmote_lab::{BASE_ID, EventLines};
use serde::Serialize;

use crate::Mobile;
use crate::engine::{Engine, Stage};
use crate::network::Transmission;

#[derive(Serialize)]
struct Line<'a> {
    method: &'a str,
    /// The whole second, which is a step of the timeline.
    epoch: u64,
    time_s: f64,
    kind: &'a str,
    from: &'a str,
    to: Vec<&'a str>,
    bytes: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lost: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gone: Vec<&'a str>,
}

pub fn write(lab: &Mobile, method: Method, out: &mut dyn Write) -> io::Result<()> {
    let (world, run) = (&*lab.world, lab.run_of(method, &mut |_, _| {}));
    let id = |address: &usize| world.setting.ids.get(*address).map_or(BASE_ID, String::as_str);
    let (mut lines, mut result) = (EventLines::new(lab.scenario.link()), Ok(()));
    let mut listener = |hop: &Transmission| {
        if result.is_err() {
            return;
        }
        let [to, lost, gone] = [hop.to, hop.lost, hop.gone].map(|all| all.iter().map(id).collect());
        let line = Line {
            method: method.card().id,
            epoch: hop.time_s as u64,
            time_s: (hop.time_s * 1e6).round() / 1e6,
            kind: hop.kind.id(),
            from: id(&hop.from),
            to,
            bytes: world.setting.prices.bytes[hop.kind as usize],
            lost,
            gone,
        };
        result = lines.write(&mut *out, &line);
    };
    let (mut stage, mut engine) =
        (Stage { listener: Some(&mut listener), ..Stage::new(world) }, Engine::new(world));
    for asked in &run.queries {
        engine.issue(&mut stage, asked.query.mode, asked.time_s);
    }
    engine.wait(&mut stage, world.story.duration_s);
    result
}
