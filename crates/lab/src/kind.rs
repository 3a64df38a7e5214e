//! The four labs, and what is known of each before anything runs.

use serde::{Deserialize, Serialize};

use crate::scenario::{duty, mobile, reconstruct, topk};
use crate::{Ink, Scenario};

/// One of the four labs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Lab {
    /// Which k nodes read highest, with most of them silent?
    Topk,
    /// How seldom can one device speak?
    Duty,
    /// Can the other sensors stand in for a silent one?
    Reconstruct,
    /// How should a query ask while the network moves?
    Mobile,
}

/// What is known of a lab before anything runs.
pub struct Profile {
    pub id: &'static str,
    /// On its tab.
    pub name: &'static str,
    pub tagline: &'static str,
    pub methods: fn() -> Vec<MethodCard>,
    /// The numbers in each of its rows, in order. A sweep charts the first unless told otherwise.
    pub metrics: &'static [Metric],
    /// The keys that are swept most, each with a name and values as typed. The first opens a sweep.
    pub sweeps: &'static [(&'static str, &'static str, &'static str)],
    /// What the page shows first.
    pub opening: fn() -> Scenario,
}

/// How a method is named and coloured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MethodCard {
    pub id: &'static str,
    pub name: &'static str,
    pub ink: Ink,
    pub summary: &'static str,
}

/// A number that a sweep can chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metric {
    /// With its unit, as in JSON and CSV.
    pub id: &'static str,
    pub name: &'static str,
    pub more_is_better: bool,
}

impl Metric {
    pub const fn cost(id: &'static str, name: &'static str) -> Self {
        Self { id, name, more_is_better: false }
    }

    pub const fn merit(id: &'static str, name: &'static str) -> Self {
        Self { id, name, more_is_better: true }
    }
}

impl Lab {
    pub const ALL: [Self; 4] = [Self::Topk, Self::Duty, Self::Reconstruct, Self::Mobile];

    pub fn profile(self) -> &'static Profile {
        match self {
            Self::Topk => &topk::PROFILE,
            Self::Duty => &duty::PROFILE,
            Self::Reconstruct => &reconstruct::PROFILE,
            Self::Mobile => &mobile::PROFILE,
        }
    }

    pub fn method(self, id: &str) -> Option<MethodCard> {
        (self.profile().methods)().into_iter().find(|card| card.id == id)
    }

    /// Whether a dotted key is not another lab's.
    pub fn heeds(self, key: &str) -> bool {
        let section = key.split('.').next().unwrap_or_default();
        let section = if matches!(section, "network" | "edits") { "topk" } else { section };
        Self::ALL.iter().all(|lab| *lab == self || lab.profile().id != section)
    }

    /// The names of a [`Row`](crate::Row)'s cells: the metrics, then a remark.
    pub fn columns(self) -> impl Iterator<Item = &'static str> {
        self.profile().metrics.iter().map(|metric| metric.id).chain(["remark"])
    }

    /// A metric's place among the columns.
    pub fn metric(self, id: &str) -> Option<usize> {
        self.profile().metrics.iter().position(|metric| metric.id == id)
    }
}

/// Declares a lab's `Method`, with each one's id, name, colour and summary.
macro_rules! methods {
    ($($variant:ident = $id:literal, $name:literal, $ink:expr, $summary:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum Method {
            $(#[doc = $summary] #[serde(rename = $id)] $variant),*
        }

        impl Method {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn card(self) -> $crate::MethodCard {
                match self {
                    $(Self::$variant => {
                        $crate::MethodCard { id: $id, name: $name, ink: $ink, summary: $summary }
                    })*
                }
            }

            pub fn from_id(id: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|method| method.card().id == id)
            }

            fn cards() -> Vec<$crate::MethodCard> {
                Self::ALL.iter().map(|method| method.card()).collect()
            }
        }
    };
}

pub(crate) use methods;
