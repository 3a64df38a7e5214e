//! A scenario, checked and split by who may know it: the setting that the learner trains in, the
//! story of one run, and the methods' parameters.

mod checks;
mod plan;
mod story;

use std::collections::BTreeMap;

use quietmote_lab::mobile::{MobileSpec, Mobility};
use quietmote_lab::{BASE_ID, Materials, Scenario, ScenarioError, epoch_seconds};
use quietmote_trace::Point;
use quietmote_trace::limits::MAX_NODES;

use self::checks::{FAR_M, point, whole, within};
pub use self::checks::{MAX_EVENTS, MAX_SPEED, check_work};
pub use self::plan::Plan;
pub use self::story::story;
use crate::network::Prices;
use crate::world::{Crowd, LeakShape, Readings, Site, Walkers};

#[derive(Debug, PartialEq)]
pub struct Setting {
    pub ids: Vec<String>,
    pub crowd: Crowd,
    pub speed: f64,
    pub site: Site,
    pub querier: Point,
    pub range_m: f64,
    pub hop_delay_s: f64,
    pub reply_loss: f64,
    pub query_loss: f64,
    pub beacon_s: f64,
    pub prices: Prices,
    pub readings: Option<Readings>,
    pub leak: LeakShape,
    pub tolerance: f64,
}

impl Setting {
    pub fn new(scenario: &Scenario, materials: &Materials) -> Result<Self, ScenarioError> {
        let (spec, trace) = (&scenario.mobile, materials.traces.first());
        let ids = match (&materials.movements, trace) {
            (Some(movements), _) => movements.ids.clone(),
            (None, Some(trace)) => trace.nodes().to_vec(),
            (None, None) => {
                (1..=whole("nodes", spec.nodes, 1..=MAX_NODES)?).map(|id| id.to_string()).collect()
            }
        };
        whole("nodes", ids.len(), 1..=MAX_NODES)?;
        if ids.iter().any(|id| id == BASE_ID) {
            let key = if materials.movements.is_some() { "mobile.movements" } else { "trace.file" };
            let message = format!("{BASE_ID:?} is the querier's name, so no node can have it");
            return Err(ScenarioError::new(key, message));
        }
        let (crowd, site, middle) = match materials.movements.clone() {
            Some(movements) => {
                let ends = movements.waypoints.iter().filter_map(|track| track.last());
                let length_s = ends.map(|(time_s, _)| *time_s).fold(0.0, f64::max);
                let (site, middle) = Site::of(&movements, length_s);
                (Crowd::Recorded { movements, length_s }, site, middle)
            }
            None => {
                let side_m = spec.side_m.unwrap_or(100.0 * (ids.len() as f64).sqrt());
                let site = Site::square(within("side_m", side_m, 1.0..=FAR_M)?);
                (Crowd::Generated(walkers(spec)?), site, site.middle())
            }
        };
        let readings = trace.map(|trace| {
            let row_s = epoch_seconds(&scenario.battery, trace)?.max(1e-6);
            Ok::<_, ScenarioError>(Readings::new(
                trace.clone(),
                columns(&ids, trace.nodes())?,
                row_s,
            ))
        });
        let size = |key, bytes| whole(key, bytes, 1..=65_535);
        let bytes = [
            size("query_bytes", spec.query_bytes)?,
            size("reply_bytes", spec.reply_bytes)?,
            size("beacon_bytes", spec.beacon_bytes)?,
        ];
        Ok(Self {
            readings: readings.transpose()?,
            ids,
            crowd,
            speed: within("speed", spec.speed, 0.0..=MAX_SPEED)?,
            site,
            querier: spec.querier.map_or(Ok(middle), |place| point("querier", place))?,
            range_m: within("range_m", spec.range_m, 0.1..=FAR_M)?,
            hop_delay_s: within("hop_delay_s", spec.hop_delay_s, 0.001..=10.0)?,
            reply_loss: within("reply_loss", spec.reply_loss, 0.0..=1.0)?,
            query_loss: within("query_loss", spec.query_loss, 0.0..=1.0)?,
            beacon_s: within("beacon_s", spec.beacon_s, 1.0..=3600.0)?,
            prices: Prices::new(&scenario.radio.radio()?, bytes),
            leak: LeakShape {
                height: within("leak_height", spec.leak_height, 0.0..=1e9)?,
                sigma_m: within("leak_sigma_m", spec.leak_sigma_m, 0.1..=FAR_M)?,
                speed_mps: within("leak_speed_mps", spec.leak_speed_mps, 0.0..=1000.0)?,
            },
            tolerance: within("tolerance", spec.tolerance, 1e-9..=1e9)?,
        })
    }

    /// A node never heard from is not.
    #[inline]
    pub fn is_fresh(&self, held: f64, truth: f64) -> bool {
        (held - truth).abs() <= self.tolerance
    }
}

fn walkers(spec: &MobileSpec) -> Result<Walkers, ScenarioError> {
    let fastest_mps = within("fastest_mps", spec.fastest_mps, 0.0..=1000.0)?;
    let groups = (
        whole("groups", spec.groups, 1..=MAX_NODES)?,
        within("group_radius_m", spec.group_radius_m, 0.0..=FAR_M)?,
    );
    Ok(Walkers {
        slowest_mps: within("slowest_mps", spec.slowest_mps, 0.0..=fastest_mps)?,
        fastest_mps,
        groups: (spec.mobility == Mobility::Group).then_some(groups),
    })
}

/// Each node's column of a trace: by name if all have one, and otherwise in order.
fn columns(ids: &[String], names: &[String]) -> Result<Vec<usize>, ScenarioError> {
    let by_name: BTreeMap<_, _> = names.iter().zip(0..).collect();
    let named: Option<Vec<usize>> = ids.iter().map(|id| by_name.get(id).copied()).collect();
    let (nodes, columns) = (ids.len(), names.len());
    named.or((columns >= nodes).then(|| (0..nodes).collect())).ok_or_else(|| {
        let message = format!("it moves {nodes} nodes, but the readings are of only {columns}");
        ScenarioError::new("mobile.movements", message)
    })
}
