//! One metric against one key, as a mean over the seeds.

use std::collections::BTreeMap;

use super::Plan;
use crate::{Cell, Lab, Metric, Row};

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub lab: Lab,
    pub key: String,
    pub values: Vec<Cell>,
    /// The metric's id and name.
    pub metric: (&'static str, &'static str),
    pub methods: Vec<String>,
    /// One for each combination of the other keys.
    pub facets: Vec<Facet>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Facet {
    /// Empty if there are no other keys.
    pub name: String,
    /// By the method's index, then the value's.
    pub estimates: BTreeMap<(usize, usize), Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// Half of Student's 95% confidence interval. It takes two runs.
    pub margin: Option<f64>,
    pub runs: usize,
    /// The first of them.
    pub point: usize,
}

impl Estimate {
    fn of(point: usize, values: &[f64]) -> Self {
        let (runs, count) = (values.len(), values.len() as f64);
        let mean = values.iter().sum::<f64>() / count;
        let margin = (runs > 1).then(|| {
            let variance =
                values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
            distrs::StudentsT::ppf(0.975, count - 1.0) * (variance / count).sqrt()
        });
        Self { mean, margin, runs, point }
    }
}

impl Plan {
    /// The axis of `key` if there is one, and otherwise that with the most values but for the seed.
    pub fn across(&self, key: Option<&str>) -> usize {
        let merit = |axis: &usize| {
            let (own, values) = &self.axes[*axis];
            (Some(&own[..]) == key, own != "seed", values.len())
        };
        (0..self.axes.len()).max_by_key(merit).unwrap_or(0)
    }
}

/// By method and place along the axis: the first such point, and each seed's value.
type Samples = BTreeMap<(usize, usize), (usize, Vec<f64>)>;

impl Summary {
    /// The key along the chart, in words.
    pub fn label(&self) -> String {
        let name = self.key.rsplit('.').next().filter(|name| *name != "model");
        name.unwrap_or(&self.key).replace(['_', '.'], " ")
    }

    /// Whether every method has the same mean at each of several values.
    pub fn is_flat(&self) -> bool {
        let is_level = |facet: &Facet| {
            let mut pairs = facet.estimates.iter().zip(facet.estimates.iter().skip(1));
            facet.estimates.len() > self.methods.len()
                && pairs.all(|((a, first), (b, second))| a.0 != b.0 || first.mean == second.mean)
        };
        !self.facets.is_empty() && self.facets.iter().all(is_level)
    }

    /// `points` come in order, and may be only those that have finished.
    pub fn new<'a>(
        plan: &Plan,
        points: impl Iterator<Item = (usize, &'a [Row])>,
        key: Option<&str>,
        metric: Option<&str>,
    ) -> Self {
        let column = metric.and_then(|id| plan.lab().metric(id)).unwrap_or(0);
        let (Metric { id, name, .. }, across) =
            (plan.lab().profile().metrics[column], plan.across(key));
        let is_facet = |axis: &usize| *axis != across && plan.axes[*axis].0 != "seed";
        let others: Vec<usize> = (0..plan.axes.len()).filter(is_facet).collect();
        let mut methods: Vec<String> = Vec::new();
        let mut samples: BTreeMap<Vec<usize>, Samples> = BTreeMap::new();
        for (point, rows) in points {
            let place = plan.place(point);
            let facet =
                samples.entry(others.iter().map(|&axis| place[axis]).collect()).or_default();
            for row in rows {
                let method =
                    methods.iter().position(|known| *known == row.method).unwrap_or_else(|| {
                        methods.push(row.method.clone());
                        methods.len() - 1
                    });
                if let Some(value) = row.cells[column].number() {
                    facet
                        .entry((method, place[across]))
                        .or_insert((point, Vec::new()))
                        .1
                        .push(value);
                }
            }
        }
        let facet = |(place, samples): (Vec<usize>, Samples)| {
            let setting = |(&axis, index): (&usize, usize)| {
                let (key, values) = &plan.axes[axis];
                format!("{key} = {}", Cell::from(&values[index]).text())
            };
            Facet {
                name: others.iter().zip(place).map(setting).collect::<Vec<_>>().join(", "),
                estimates: samples
                    .into_iter()
                    .map(|(at, (point, values))| (at, Estimate::of(point, &values)))
                    .collect(),
            }
        };
        let (key, values) = &plan.axes[across];
        Self {
            lab: plan.lab(),
            key: key.clone(),
            values: values.iter().map(Cell::from).collect(),
            metric: (id, name),
            methods,
            facets: samples.into_iter().map(facet).collect(),
        }
    }
}
