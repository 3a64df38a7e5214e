//! Long tables: the columns that say which node and which quantity a row belongs to.

use std::collections::HashMap;

use super::Cast;
use super::readings::is_id_name;
use crate::limits::{MAX_NODES, MAX_SERIES};
use crate::sheet::Column;
use crate::statistics::{Quantiles, share};
use crate::vocabulary::{BOOKKEEPING, CALENDAR, CHANNEL, NODE, NUMBERING, PLACE, VALUE};
use crate::{Role, Timeline};

const NONE: u32 = u32::MAX;

/// Rows sorted into named groups.
pub struct Groups {
    /// In order of first appearance. Past the limit, further groups are not listed.
    pub names: Vec<String>,
    rows: Vec<u32>,
}

impl Groups {
    fn build<K: Copy + Eq + std::hash::Hash>(
        rows: usize,
        limit: usize,
        key: impl Fn(usize) -> Option<K>,
        name: impl Fn(usize) -> String,
    ) -> Self {
        let (mut names, mut known, mut last) = (Vec::new(), HashMap::new(), None);
        let mut group = |row: usize| {
            let key = key(row).filter(|_| names.len() <= limit)?;
            // Rows come in runs, which saves most look-ups.
            let found = last
                .filter(|(last, _)| *last == key)
                .map(|(_, group)| group)
                .unwrap_or_else(|| {
                    *known.entry(key).or_insert_with(|| {
                        names.push(name(row));
                        names.len() as u32 - 1
                    })
                });
            last = Some((key, found));
            Some(found)
        };
        let rows = (0..rows).map(|row| group(row).unwrap_or(NONE)).collect();
        Self { names, rows }
    }

    /// Rows without a time, such as a repeated header, start no group.
    fn by(column: &Column, times: &[f64]) -> Self {
        let key = |row: usize| column.key(row).filter(|_| !times[row].is_nan());
        Self::build(times.len(), MAX_NODES, key, |row| column.id(row).unwrap_or_default())
    }

    /// One group for each pair of a node and a channel.
    pub fn crossed(both: &[Option<&Self>; 2], rows: usize) -> Self {
        let part = |side: usize, row| both[side].map_or(Some(0), |groups| groups.of(row));
        Self::build(rows, MAX_SERIES, |row| Some((part(0, row)?, part(1, row)?)), |_| String::new())
    }

    fn joined(&self, other: &Self) -> Self {
        let key = |row| Some((self.of(row)?, other.of(row)?));
        let name = |row| {
            key(row).map(|(own, others)| format!("{}-{}", self.names[own], other.names[others]))
        };
        Self::build(self.rows.len(), MAX_NODES, key, |row| name(row).unwrap_or_default())
    }

    pub fn of(&self, row: usize) -> Option<usize> {
        Some(self.rows[row]).filter(|&group| group != NONE).map(|group| group as usize)
    }

    /// The change of `values` from each row to the next of its group.
    pub fn changes<'a>(&'a self, values: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
        let mut last = vec![f64::NAN; self.names.len()];
        let change = move |(row, &value): (usize, &f64)| {
            Some(value - std::mem::replace(&mut last[self.of(row)?], value))
        };
        values
            .iter()
            .enumerate()
            .filter(|(_, value)| !value.is_nan())
            .filter_map(change)
            .filter(|change| !change.is_nan())
    }

    /// About how many of the groups are reporting at once, if each keeps a steady pace. Groups of a
    /// status take turns, which gives 1, and groups of a noisy reading have no pace, which gives 0.
    fn concurrency(&self, times: &[f64]) -> f64 {
        let gaps = Quantiles::of(self.changes(times).map(f64::abs), times.len());
        let pace = gaps.median();
        let spread = Quantiles::of(times.iter().copied(), times.len());
        let is_steady = gaps.near(pace).len() * 5 >= gaps.sample().len() * 2 && pace > 0.0;
        let span = (spread.at(0.95) - spread.at(0.05)) / 0.9 + pace;
        if is_steady && self.names.len() * 2 <= times.len() {
            times.len() as f64 * pace / span
        } else {
            0.0
        }
    }
}

fn could_group(column: &Column) -> bool {
    let is_aside = column.words.ends_in(BOOKKEEPING)
        || column.words.any_in(CALENDAR)
        || column.words.any_in("unit units uom tz");
    !is_aside
        && !column.is_stamped()
        && (column.text_count > column.number_count || column.is_whole())
}

pub fn find_node(cast: &mut Cast, times: &[f64], timeline: Timeline) -> Option<Groups> {
    let (columns, is_chosen) = cast.candidates(Role::Node);
    let has_other_numbers = |index: usize| {
        cast.playing(None)
            .chain(cast.playing(Some(Role::Value)))
            .any(|(other, column)| other != index && column.number_count > 0)
    };
    let mut best: Option<(u8, usize, Groups)> = None;
    for (index, column) in columns {
        let (words, is_text) = (&column.words, column.text_count > column.number_count);
        // A gateway is not the node, and a sensor's type is not its name.
        let is_other = words.any_in(CHANNEL)
            || words.any_in("gateway gw application profile model tenant class session");
        let is_named = |list| {
            !is_other
                && if is_text {
                    words.any_in(list)
                } else {
                    words.all_in(&[NODE, PLACE, NUMBERING]) && words.any_in(list)
                }
        };
        let is_strong = is_named(NODE) || is_named("site") && words.any_in("no id code");
        let is_unnamed = !cast.sheet.has_header || is_text && !is_other;
        if !(is_chosen
            || (is_strong || is_named(PLACE) || is_unnamed)
                && could_group(column)
                && has_other_numbers(index))
        {
            continue;
        }
        let groups = Groups::by(column, times);
        let (count, is_timed) = (groups.names.len(), timeline != Timeline::Rows);
        let repeats = count * 2 <= times.len() || is_text && is_strong;
        let overlaps = || is_timed && count > 1 && groups.concurrency(times) >= 1.4;
        let rank = match () {
            () if is_chosen => 5,
            () if timeline == Timeline::Epochs
                && times.windows(2).all(|pair| pair[0] < pair[1]) =>
            {
                continue;
            }
            // A lone "sensor" of whole numbers is more often a reading than an id.
            () if is_strong && !is_text && words.all_in(&["sensor"]) && !overlaps() => continue,
            () if is_strong && repeats => 2 + 2 * u8::from(count > 1),
            () if is_named(PLACE) && count > 1 && repeats || count <= MAX_NODES && overlaps() => 3,
            () => continue,
        };
        if best.as_ref().is_none_or(|(best, ..)| rank > *best) {
            best = Some((rank, index, groups));
        }
    }
    let (_, index, mut groups) = best?;
    cast.roles[index] = Some(Role::Node);
    // A site's number may be unique only within its county, which shows as rows at equal times.
    let has_channels = cast.sheet.columns.iter().any(|column| {
        column.words.any_in(CHANNEL)
            && column.text_count > 0
            && Groups::by(column, times).names.len() > 1
    });
    let clashes =
        |groups: &Groups| share(groups.changes(times).take(50_000), |change| change == 0.0);
    for (other, column) in cast
        .candidates(Role::Node)
        .0
        .into_iter()
        .chain(cast.playing(None))
        .filter(|(other, _)| *other != index)
        .collect::<Vec<_>>()
    {
        let is_part = !is_chosen
            && !has_channels
            && is_id_name(&column.words)
            && !column.words.any_in(CHANNEL)
            && timeline != Timeline::Rows
            && clashes(&groups) > 0.1;
        if is_part || cast.roles[other] == Some(Role::Node) {
            let joined = groups.joined(&Groups::by(column, times));
            if !is_part || clashes(&joined) < 0.01 && joined.names.len() * 4 <= times.len() {
                (groups, cast.roles[other]) = (joined, Some(Role::Node));
            }
        }
    }
    Some(groups)
}

/// `values` is how many columns hold readings.
pub fn find_channel(
    cast: &mut Cast,
    times: &[f64],
    nodes: Option<&Groups>,
    values: usize,
) -> Option<Groups> {
    let (mut columns, is_chosen) = cast.candidates(Role::Channel);
    let is_value = |column: &Column| column.words.all_in(&[VALUE]) && column.number_count > 0;
    let names_value = cast.sheet.columns.iter().any(is_value);
    let has_value_column = values == 1 || names_value;
    columns.retain(|(_, column)| {
        is_chosen
            || has_value_column && column.text_count > column.number_count && could_group(column)
    });
    let series = |groups: Option<&Groups>| Groups::crossed(&[nodes, groups], times.len());
    let (_, index, groups) = columns
        .into_iter()
        .filter_map(|(index, column)| {
            let groups = Groups::by(column, times);
            let is_named =
                column.words.any_in(CHANNEL) && !column.words.any_in("device station node");
            let splits = series(Some(&groups)).names.len() > series(None).names.len();
            let overlaps = || {
                series(Some(&groups)).concurrency(times)
                    >= 1.4 * series(None).concurrency(times).max(1.0)
            };
            let rank = match () {
                () if is_chosen || splits && is_named => 0,
                () if splits
                    && (column.words.any_in(NODE)
                        || column.words.any_in("name measurement")
                        || overlaps()) =>
                {
                    1
                }
                () if is_named && names_value && !column.words.any_in("type") => 2,
                () => return None,
            };
            Some((rank, index, groups))
        })
        .min_by_key(|&(rank, index, _)| (rank, index))?;
    cast.roles[index] = Some(Role::Channel);
    Some(groups)
}
