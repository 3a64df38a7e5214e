//! The recordings of several files, joined into one.

use std::collections::{BTreeMap, BTreeSet};

use super::{Recording, Series};
use crate::statistics::extent;
use crate::{ReadError, ReadOptions, Timeline, codes};

impl Recording {
    pub(super) fn join(mut parts: Vec<Self>, options: &ReadOptions) -> Result<Self, ReadError> {
        let setting = |key, message| Err(ReadError::Setting { key, message });
        let known = |name: &String| {
            parts.iter().flat_map(|part| &part.tables[0].columns).any(|column| column.name == *name)
        };
        if let Some(name) = options.columns.keys().find(|name| !known(name)) {
            return setting("read.columns", format!("there is no column {name:?}"));
        }
        let on_calendar = |part: &Self| matches!(part.timeline, Timeline::Calendar { .. });
        if let Some(odd) = parts.iter().find(|part| on_calendar(part) != on_calendar(&parts[0])) {
            let (first, odd) = (&parts[0].tables[0].name, &odd.tables[0].name);
            return setting(
                "read.columns",
                format!("only one of {first} and {odd} has dates, so they cannot be lined up"),
            );
        }
        let mut notes =
            if parts.len() > 1 { name_nodes_after_files(&mut parts) } else { Vec::new() };
        let mut parts = parts.into_iter();
        let mut whole = parts.next().ok_or(ReadError::Empty)?;
        for mut part in parts {
            part.notes.retain(|note| !whole.notes.contains(note));
            notes.extend(
                part.notes.iter().take(3).map(|note| format!("{}: {note}", part.tables[0].name)),
            );
            whole.series.append(&mut part.series);
            whole.tables.append(&mut part.tables);
            whole.rows += part.rows;
            whole.timeline =
                if whole.timeline == Timeline::Epochs { Timeline::Counted } else { whole.timeline };
        }
        whole.notes.extend(notes.into_iter().take(12));
        whole.series = merge(whole.series);
        if whole.timeline != Timeline::Epochs || options.missing.is_some() {
            whole.notes.extend(codes::remove(&mut whole.series, options.missing.as_deref()));
        }
        let has_readings = |series: &Series| series.values.iter().any(|value| !value.is_nan());
        if !whole.series.iter().any(has_readings) {
            return Err(ReadError::NoReadings);
        }
        whole.series.retain(|series| whole.timeline == Timeline::Epochs || has_readings(series));
        Ok(whole)
    }
}

fn name_nodes_after_files(parts: &mut [Recording]) -> Vec<String> {
    let span = |part: &Recording| {
        extent(
            part.series
                .iter()
                .flat_map(|series| [series.times[0], series.times[series.times.len() - 1]]),
        )
    };
    let mut spans: Vec<(f64, f64)> = parts.iter().map(span).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    if spans.windows(2).all(|pair| pair[0].1 <= pair[1].0) {
        return vec![format!(
            "The {} files follow one another in time, so they are read as one.",
            parts.len()
        )];
    }
    let mut notes = Vec::new();
    let channels = |part: &Recording| {
        part.series.iter().map(|series| series.channel.clone()).collect::<Vec<_>>()
    };
    let first = channels(&parts[0]);
    // Loggers put their serial numbers into their headers.
    if parts[1..].iter().all(|part| {
        part.series.len() == first.len() && channels(part).iter().all(|name| !first.contains(name))
    }) {
        parts
            .iter_mut()
            .flat_map(|part| part.series.iter_mut().zip(&first))
            .for_each(|(series, name)| series.channel.clone_from(name));
        notes.push(
            "The files name their columns differently, so the columns are matched by their order."
                .to_owned(),
        );
    }
    let stem = |path: &str| path.rsplit_once('.').map_or(path, |(stem, _)| stem).to_owned();
    let short = |path: &str| stem(path.rsplit(['/', '\\']).next().unwrap_or(path));
    let are_distinct =
        parts.iter().map(|part| short(&part.tables[0].name)).collect::<BTreeSet<_>>().len()
            == parts.len();
    let mut named = 0;
    for part in
        parts.iter_mut().filter(|part| part.series.iter().all(|series| series.node.is_none()))
    {
        let path = &part.tables[0].name;
        let node = if are_distinct { short(path) } else { path.clone() };
        part.series.iter_mut().for_each(|series| series.node = Some(node.clone()));
        named += 1;
    }
    notes
        .extend((named > 0).then(|| format!("Each of {named} files is one node, named after it.")));
    notes
}

/// Joins the series that several files have for one node and channel.
fn merge(all: Vec<Series>) -> Vec<Series> {
    let (mut places, mut pieces) = (BTreeMap::new(), Vec::<Vec<Series>>::new());
    for series in all {
        let place =
            *places.entry((series.node.clone(), series.channel.clone())).or_insert(pieces.len());
        pieces.resize_with(pieces.len().max(place + 1), Vec::new);
        pieces[place].push(series);
    }
    let join = |mut pieces: Vec<Series>| {
        if pieces.len() > 1 {
            let mut rows: Vec<(f64, f64)> = pieces
                .iter()
                .flat_map(|piece| piece.times.iter().copied().zip(piece.values.iter().copied()))
                .collect();
            rows.sort_by(|a, b| a.0.total_cmp(&b.0));
            (pieces[0].times, pieces[0].values) =
                (rows.iter().map(|row| row.0).collect(), rows.iter().map(|row| row.1).collect());
        }
        pieces.swap_remove(0)
    };
    pieces.into_iter().map(join).collect()
}
