//! Which series are the nodes of the network.

use std::collections::{BTreeMap, BTreeSet};

use super::setting;
use crate::limits::MAX_NODES;
use crate::recording::Series;
use crate::statistics::steps;
use crate::vocabulary::{Words, position_of};
use crate::{ReadError, Recording, Timeline};

/// The channel that makes every column of a wide table a node.
const ALL_COLUMNS: &str = "all";
/// The same, but for one column of a known quantity, such as a battery beside a table of rooms.
const OTHER_COLUMNS: &str = "all others";

pub struct Selection<'a> {
    pub nodes: Vec<String>,
    pub series: Vec<&'a Series>,
    pub channel: String,
    pub channels: Vec<String>,
    pub notes: Vec<String>,
}

fn quantity(series: &Series) -> Option<&'static str> {
    let is_degrees = matches!(&series.unit[..], "°C" | "°F" | "℃" | "degC" | "degF");
    Words::of(&series.channel).quantity().or(is_degrees.then_some("temperature"))
}

fn varies(series: &Series) -> bool {
    steps(&series.values).any(|step| step != 0.0)
}

pub fn select<'a>(
    recording: &'a Recording,
    wanted: Option<&str>,
) -> Result<Selection<'a>, ReadError> {
    let all = &recording.series;
    let is_long = all.iter().any(|series| series.node != all[0].node);
    let mut by_channel: Vec<(String, Vec<&Series>)> = Vec::new();
    let mut places = BTreeMap::new();
    for series in all {
        let place = *places.entry(&series.channel).or_insert(by_channel.len());
        if place == by_channel.len() {
            by_channel.push((series.channel.clone(), Vec::new()));
        }
        by_channel[place].1.push(series);
    }
    let mut choices = if is_long { split_mixed(by_channel) } else { wide_choices(all, by_channel) };
    let channels: Vec<String> = choices.iter().map(|(name, _)| name.clone()).collect();

    let chosen = match wanted.map(|wanted| (wanted, position_of(&channels, wanted))) {
        // In a table of epochs every column is a node, and a channel only names what they measure.
        _ if recording.timeline == Timeline::Epochs
            && wanted.is_none_or(|wanted| !channels.iter().any(|name| name == wanted)) =>
        {
            0
        }
        Some((_, Some(index))) => index,
        Some((wanted, None)) => {
            return setting(
                "channel",
                format!(
                    "there is no channel {wanted:?}, only {}",
                    channels[..channels.len().min(20)].join(", ")
                ),
            );
        }
        None if !is_long && are_alike(all) => 0,
        None => {
            let most_nodes = choices.iter().map(|(_, series)| series.len()).max().unwrap_or(0);
            let merit = |(index, (name, series)): &(usize, &(String, Vec<&Series>))| {
                let is_temperature =
                    quantity(series[0]) == Some("temperature") || name == "all temperature";
                let is_network = is_long && series.len() * 2 >= most_nodes;
                let varies = series.iter().any(|series| varies(series));
                let is_aside = matches!(quantity(series[0]), Some("voltage" | "signal"));
                (
                    name != ALL_COLUMNS,
                    varies,
                    is_network,
                    name == OTHER_COLUMNS,
                    is_temperature,
                    !is_aside,
                    series.len(),
                    std::cmp::Reverse(*index),
                )
            };
            choices.iter().enumerate().max_by_key(merit).map_or(0, |(index, _)| index)
        }
    };
    let (channel, mut series) = choices.swap_remove(chosen);
    if series.len() > MAX_NODES {
        return Err(ReadError::TooManyNodes);
    }
    let name =
        |series: &Series| series.node.clone().filter(|_| is_long).unwrap_or(series.channel.clone());
    if is_long {
        series.sort_by_cached_key(|series| natural_key(&name(series)));
    }
    let note = match () {
        () if recording.timeline == Timeline::Epochs => None,
        () if !is_long && channel == ALL_COLUMNS => {
            Some(format!("Each of the {} columns is one node.", series.len()))
        }
        () if !is_long && series.len() > 1 => {
            Some(format!("The channel is {channel}: each of {} series is one node.", series.len()))
        }
        () => (channels.len() > 1).then(|| format!("The channel is {channel}.")),
    };
    Ok(Selection {
        nodes: series.iter().map(|series| name(series)).collect(),
        series,
        channel,
        channels,
        notes: note.into_iter().collect(),
    })
}

/// Orders "node 2" before "node 10".
pub fn natural_key(id: &str) -> (String, usize, String) {
    let stem = id.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.to_owned(), id.len(), id.to_owned())
}

/// Ranking a temperature against a pressure means nothing.
fn are_alike(series: &[Series]) -> bool {
    let named: Vec<_> = series.iter().filter_map(quantity).collect();
    let units: BTreeSet<_> =
        series.iter().map(|series| &series.unit).filter(|unit| !unit.is_empty()).collect();
    let is_one_quantity =
        named.iter().all(|quantity| *quantity == named[0]) && named.len() * 3 >= series.len() * 2;
    (named.is_empty() || is_one_quantity) && units.len() <= 1
}

/// Several series of one quantity, by its name.
fn by_quantity<'a>(
    series: impl Iterator<Item = &'a Series>,
    quantity: impl Fn(&Series) -> Option<&'static str>,
) -> Vec<(String, Vec<&'a Series>)> {
    let mut groups: BTreeMap<&str, Vec<&Series>> = BTreeMap::new();
    for series in series {
        quantity(series).inspect(|quantity| groups.entry(quantity).or_default().push(series));
    }
    let same_unit = |group: &[&Series]| {
        group.len() > 1 && group.iter().all(|series| series.unit == group[0].unit)
    };
    groups
        .into_iter()
        .filter(|(_, group)| same_unit(group))
        .map(|(name, group)| (format!("all {name}"), group))
        .collect()
}

fn wide_choices<'a>(
    all: &'a [Series],
    columns: Vec<(String, Vec<&'a Series>)>,
) -> Vec<(String, Vec<&'a Series>)> {
    let everything = (all.len() > 1).then(|| (ALL_COLUMNS.to_owned(), all.iter().collect()));
    let groups =
        by_quantity(all.iter(), quantity).into_iter().filter(|(_, group)| group.len() < all.len());
    let unnamed: Vec<&Series> = all.iter().filter(|series| quantity(series).is_none()).collect();
    let are_rooms = unnamed.iter().filter(|series| varies(series)).count() >= 3
        && unnamed.len() + 1 == all.len()
        && all.iter().all(|series| series.unit == unnamed[0].unit || quantity(series).is_some());
    everything
        .into_iter()
        .chain(are_rooms.then(|| (OTHER_COLUMNS.to_owned(), unnamed)))
        .chain(groups)
        .chain(columns)
        .collect()
}

/// A home's entities share one value column, and name their quantity in their ids.
fn split_mixed(mut channels: Vec<(String, Vec<&Series>)>) -> Vec<(String, Vec<&Series>)> {
    let of_node = |series: &Series| Words::of(series.node.as_deref()?).quantity();
    if let [(name, series)] = &mut channels[..] {
        let quantities: BTreeSet<_> = series.iter().filter_map(|series| of_node(series)).collect();
        let groups = by_quantity(series.iter().copied(), of_node);
        if quantities.len() > 1 && !groups.is_empty() {
            ALL_COLUMNS.clone_into(name);
            channels.extend(groups);
        }
    }
    channels
}
