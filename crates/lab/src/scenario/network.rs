//! The scenario's `[network]`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NetworkSpec {
    pub layout: Option<LayoutKind>,
    pub positions: Option<String>,
    pub base: Option<[f64; 2]>,
    pub range_m: Option<f64>,
    pub links: Option<String>,
    /// The least share of messages that a link must deliver to be used.
    pub min_delivery: Option<f64>,
    /// Routes through the heads of this many k-means regions.
    pub regions: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
