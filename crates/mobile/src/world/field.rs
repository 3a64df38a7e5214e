//! What the nodes read: a drifting background or a trace, and the plumes of leaks on top.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use quietmote_lab::mobile::Leak;
use quietmote_trace::{Point, Trace};

use super::{Site, Story, bounce};
use crate::seed::{Purpose, between, heading};
use crate::setting::Setting;
use crate::statistics::quantile;

const BACKGROUND: f64 = 40.0;
/// The background's travelling waves: amplitude, length in metres and period in seconds.
const WAVES: [(f64, f64, f64); 2] = [(1.5, 2000.0, 1800.0), (1.0, 1300.0, 1200.0)];
const CALM_S: Range<f64> = 480.0..960.0;
const LEAK_S: Range<f64> = 240.0..480.0;
pub const HAND_MADE_LEAK_S: f64 = 360.0;
const RAMP_S: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeakShape {
    pub height: f64,
    pub sigma_m: f64,
    pub speed_mps: f64,
}

/// A trace in place of the background.
#[derive(Clone, Debug)]
pub struct Readings {
    pub trace: Arc<Trace>,
    /// Each node's.
    pub columns: Vec<usize>,
    pub row_s: f64,
    /// Without the outermost hundredth at each end.
    extent: (f64, f64),
}

impl PartialEq for Readings {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.trace, &other.trace)
            && (&self.columns, self.row_s) == (&other.columns, other.row_s)
    }
}

impl Readings {
    pub fn new(trace: Arc<Trace>, columns: Vec<usize>, row_s: f64) -> Self {
        let rows = (0..trace.epochs()).step_by(1 + trace.epochs() / 200);
        let mut values: Vec<f64> = rows.flat_map(|row| trace.row(row)).copied().collect();
        values.retain(|value| !value.is_nan());
        let [low, high] = [0.01, 0.99].map(|share| quantile(&mut values, share).unwrap_or(0.0));
        Self { trace, columns, row_s, extent: (low, high) }
    }

    /// The leading third, which only the learner's rehearsals read.
    pub fn history_rows(&self) -> usize {
        self.trace.epochs() / 3
    }

    pub fn length_s(&self) -> f64 {
        (self.trace.epochs() - self.history_rows()) as f64 * self.row_s
    }
}

struct Plume {
    during_s: Range<f64>,
    source: Point,
    velocity_mps: [f64; 2],
}

pub struct Field {
    site: Site,
    shape: LeakShape,
    plumes: Vec<Plume>,
    /// Each wave's radians a metre, and its phase.
    waves: [([f64; 2], f64); 2],
    readings: Option<Readings>,
    /// The share of the history at which a rehearsal joins it.
    entry: Option<f64>,
}

/// The field at one moment.
pub struct Weather<'a> {
    field: &'a Field,
    time_s: f64,
    /// The centre and height of each plume.
    plumes: Vec<(Point, f64)>,
    /// With a trace: the rows before and after, and the share of the way between them.
    rows: Option<(&'a [f64], &'a [f64], f64)>,
}

impl Field {
    pub fn new(setting: &Setting, story: &Story, entry: Option<f64>) -> Self {
        let (site, shape) = (setting.site, setting.leak);
        let mut plumes: Vec<Plume> =
            story.leaks.iter().map(|leak| Plume::hand_made(leak, site, shape)).collect();
        let (mut random, mut end_s) = (story.seed.random(Purpose::Leaks, 0), 0.0);
        while story.seeded_leaks && setting.readings.is_none() && end_s < story.duration_s {
            let start_s = end_s + between(&mut random, CALM_S.start, CALM_S.end);
            end_s = start_s + between(&mut random, LEAK_S.start, LEAK_S.end);
            let source = site.anywhere(&mut random);
            let velocity_mps = heading(&mut random, shape.speed_mps);
            plumes.push(Plume { during_s: start_s..end_s, source, velocity_mps });
        }
        plumes.retain(|plume| plume.during_s.start < story.duration_s);
        plumes.sort_by(|a, b| a.during_s.start.total_cmp(&b.during_s.start));
        let mut random = story.seed.random(Purpose::Background, 0);
        let waves = WAVES
            .map(|(_, length_m, _)| (heading(&mut random, TAU / length_m), TAU * random.uniform()));
        Self { site, shape, plumes, waves, readings: setting.readings.clone(), entry }
    }

    /// About the lowest and the highest that a node reads.
    pub fn extent(&self) -> (f64, f64) {
        let swing: f64 = WAVES.iter().map(|(amplitude, ..)| amplitude).sum();
        let usual = (BACKGROUND - swing, BACKGROUND + swing);
        let (low, high) = self.readings.as_ref().map_or(usual, |readings| readings.extent);
        let is_plain_trace = self.readings.is_some() && self.plumes.is_empty();
        (low, if is_plain_trace { high } else { high.max(low.midpoint(high) + self.shape.height) })
    }

    /// In order of their starts.
    pub fn leaks_s(&self) -> impl Iterator<Item = Range<f64>> {
        self.plumes.iter().map(|plume| plume.during_s.clone())
    }

    pub fn is_leaking(&self, time_s: f64) -> bool {
        self.leaks_s().any(|leak| leak.contains(&time_s))
    }

    pub fn at(&self, time_s: f64) -> Weather<'_> {
        let now = |plume: &Plume| {
            let (age_s, left_s) = (time_s - plume.during_s.start, plume.during_s.end - time_s);
            let [east_m, north_m] = plume.velocity_mps.map(|part| part * age_s);
            let centre = Point { x: plume.source.x + east_m, y: plume.source.y + north_m };
            (self.site.bounced(centre), self.shape.height * (age_s.min(left_s) / RAMP_S).min(1.0))
        };
        let active = self.plumes.iter().filter(|plume| plume.during_s.contains(&time_s));
        let rows = self.readings.as_ref().map(|readings| {
            let (history, rows) = (readings.history_rows() as f64, time_s / readings.row_s);
            let (row, last) = match self.entry {
                Some(entry) => {
                    (bounce(2.0 * entry * history + rows, history - 1.0).0, history - 1.0)
                }
                None => (history + rows, readings.trace.epochs() as f64 - 1.0),
            };
            let [before, after] =
                [row, row + 1.0].map(|row| readings.trace.row(row.min(last) as usize));
            (before, after, row.fract())
        });
        Weather { field: self, time_s, plumes: active.map(now).collect(), rows }
    }
}

impl Plume {
    /// It drifts towards the middle of the site.
    fn hand_made(leak: &Leak, site: Site, shape: LeakShape) -> Self {
        let (source, middle) = (site.nearest(Point { x: leak.x, y: leak.y }), site.middle());
        let direction = match source.squared_distance(middle).sqrt() {
            0.0 => [1.0, 0.0],
            length_m => [(middle.x - source.x) / length_m, (middle.y - source.y) / length_m],
        };
        let velocity_mps = direction.map(|part| part * shape.speed_mps);
        Self { during_s: leak.at_s..leak.at_s + HAND_MADE_LEAK_S, source, velocity_mps }
    }
}

impl Weather<'_> {
    /// NaN if the trace has none.
    pub fn reading(&self, node: usize, place: Point) -> f64 {
        let Some(((before, after, share), readings)) = self.rows.zip(self.field.readings.as_ref())
        else {
            return self.anywhere(place);
        };
        let (before, after) = (before[readings.columns[node]], after[readings.columns[node]]);
        let change = if after.is_nan() { 0.0 } else { after - before };
        before + share * change + self.leaked(place)
    }

    /// Without a trace, the field has a value between the nodes too.
    pub fn anywhere(&self, place: Point) -> f64 {
        let wave = |(&(amplitude, _, period_s), &([east, north], phase)): (
            &(f64, f64, f64),
            &([f64; 2], f64),
        )| {
            let turned = TAU * self.time_s / period_s;
            amplitude * libm::sin(east * place.x + north * place.y + phase - turned)
        };
        BACKGROUND + WAVES.iter().zip(&self.field.waves).map(wave).sum::<f64>() + self.leaked(place)
    }

    fn leaked(&self, place: Point) -> f64 {
        let sigma_m = self.field.shape.sigma_m;
        let part = |(centre, height): &(Point, f64)| {
            height * libm::exp(-0.5 * centre.squared_distance(place) / (sigma_m * sigma_m))
        };
        self.plumes.iter().map(part).sum()
    }
}
