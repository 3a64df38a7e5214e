//! The scenario's `[network]`.

use serde::{Deserialize, Serialize};

/// Where the top-k lab's nodes are, and how their messages are routed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct NetworkSpec {
    /// Without it, that of the file that is named, or else a grid.
    pub layout: Option<LayoutKind>,
    /// A file of each node's id, x and y in metres.
    pub positions: Option<String>,
    /// The base station's x and y in metres. Without it, the middle.
    pub base: Option<[f64; 2]>,
    /// The radio's range. Without it, a quarter more than the least that connects all.
    pub range_m: Option<f64>,
    /// A file of the share of messages that each link delivers.
    pub links: Option<String>,
    /// The least share of messages that a link must deliver to be used.
    pub min_delivery: Option<f64>,
    /// Routes through the heads of this many k-means regions.
    pub regions: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum LayoutKind {
    Star,
    Grid,
    Random,
    Positions,
    Links,
}

impl NetworkSpec {
    pub fn kind(&self) -> LayoutKind {
        self.layout.unwrap_or(match (&self.links, &self.positions) {
            (Some(_), _) => LayoutKind::Links,
            (None, Some(_)) => LayoutKind::Positions,
            (None, None) => LayoutKind::Grid,
        })
    }

    /// The positions file, if the layout uses it. Beside links, it only places the picture.
    pub fn positions_file(&self) -> Option<&str> {
        self.positions
            .as_deref()
            .filter(|_| matches!(self.kind(), LayoutKind::Positions | LayoutKind::Links))
    }

    pub fn links_file(&self) -> Option<&str> {
        self.links.as_deref().filter(|_| self.kind() == LayoutKind::Links)
    }
}
