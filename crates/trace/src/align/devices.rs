//! Traces whose columns are the channels of one device.

use super::selection::{Selection, natural_key};
use super::{Alignment, setting};
use crate::recording::Series;
use crate::vocabulary::position_of;
use crate::{AlignOptions, ReadError, Recording, Trace};

/// Which devices are wanted from a recording of several nodes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Devices<'a> {
    /// Without it, the first.
    pub node: Option<&'a str>,
    /// Without `node`, this one channel of every node makes a single device.
    pub across: Option<&'a str>,
    /// Without either, every file is a device of its own.
    pub every_file: bool,
}

impl Recording {
    /// At least one trace, and how the first was aligned. Its `channels` are the nodes to choose from.
    pub fn devices(
        &self,
        wanted: Devices,
        options: &AlignOptions,
    ) -> Result<(Vec<Trace>, Alignment), ReadError> {
        let mut nodes: Vec<&str> =
            self.series.iter().filter_map(|series| series.node.as_deref()).collect();
        nodes.sort_by_cached_key(|node| natural_key(node));
        nodes.dedup();
        let choices: Vec<String> = nodes.iter().map(|&node| node.to_owned()).collect();
        let of_node = |node: &str, notes: Vec<String>| {
            let is_own = |series: &&Series| series.node.as_deref().unwrap_or_default() == node;
            let series: Vec<&Series> = self.series.iter().filter(is_own).collect();
            let nodes = series.iter().map(|series| series.channel.clone()).collect();
            Selection { nodes, series, channel: node.to_owned(), channels: choices.clone(), notes }
        };
        let has_one_channel = self.series.iter().all(|one| one.channel == self.series[0].channel);
        let selections = match (wanted.node, &nodes[..]) {
            (None, []) => vec![of_node("", Vec::new())],
            (None, [only]) => vec![of_node(only, Vec::new())],
            (Some(node), _) => match position_of(&choices, node) {
                Some(found) => vec![of_node(nodes[found], Vec::new())],
                None if nodes.is_empty() => {
                    return setting("node", "no column of this file names nodes".to_owned());
                }
                None => {
                    let known = nodes[..nodes.len().min(20)].join(", ");
                    return setting("node", format!("there is no node {node:?}, only {known}"));
                }
            },
            (None, _) if has_one_channel || wanted.across.is_some() => {
                let across = wanted.across.filter(|_| !has_one_channel);
                let all = super::selection::select(self, across.or(Some(&self.series[0].channel)));
                let all = all.or_else(|error| match has_one_channel {
                    true => super::selection::select(self, Some("all")),
                    false => Err(error),
                })?;
                vec![Selection { channels: choices.clone(), notes: Vec::new(), ..all }]
            }
            (None, _) if wanted.every_file && nodes.len() == self.tables.len() => {
                nodes.iter().map(|node| of_node(node, Vec::new())).collect()
            }
            (None, [first, ..]) => {
                let note = format!("The file has {} nodes, and this is {first}.", nodes.len());
                vec![of_node(first, vec![note])]
            }
        };
        let options = AlignOptions { slices: Some(1), ..options.clone() };
        let mut first = None;
        let trace = |selection| {
            let (mut trace, alignment) = self.lay_out(selection, true, &options)?;
            trace.name.clone_from(&alignment.channel);
            first.get_or_insert(alignment);
            Ok(trace)
        };
        let traces = selections.into_iter().map(trace).collect::<Result<_, ReadError>>()?;
        Ok((traces, first.expect("there is at least one selection")))
    }
}
