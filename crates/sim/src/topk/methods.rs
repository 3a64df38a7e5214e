//! The registry. A method is one file and one line here, and then appears everywhere.

mod fila;
mod fugpr;
pub mod hush;
mod naive;
mod range_caching;
mod tag;

use std::sync::Arc;

use quietmote_trace::Trace;
use serde::{Deserialize, Serialize};

use super::{Briefing, Conditions, Recipe, Simulation, deploy};

macro_rules! registry {
    ($($variant:ident, $id:literal, $name:literal, $protocols:path, $summary:literal;)*) => {
        /// A top-k method, as scenarios name it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum Method {
            $(#[doc = $summary] #[serde(rename = $id)] $variant,)*
            /// A method from outside this crate, which is not among those that run by default.
            #[serde(rename = "external")] External,
        }

        impl Method {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As written in scenarios and results.
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)* Self::External => "external" }
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* Self::External => "Your method" }
            }

            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* Self::External => "Replayed from its file of events." }
            }

            /// Where there are several simulations, the method is tuned with hindsight and the
            /// cheapest counts.
            pub fn deploy(self, briefing: &Briefing, conditions: &Arc<Conditions>) -> Vec<Box<dyn Simulation>> {
                match self {
                    $(Self::$variant => deploy(&(Arc::new($protocols) as Recipe<_, _>), briefing, conditions),)*
                    Self::External => Vec::new(),
                }
            }
        }
    };
}

registry! {
    Naive, "naive", "Naive", naive::protocols, "Every reading travels to the base station on its own.";
    Tag, "tag", "TAG", tag::protocols, "Each node forwards only the best k readings of its subtree.";
    RangeCaching, "range-caching", "Range caching", range_caching::protocols, "A node reports when it leaves a fixed range around its last report.";
    FilaEager, "fila-eager", "FILA eager", fila::eager, "Filters meet midway between ranks, and every change is sent at once.";
    FilaLazy, "fila-lazy", "FILA lazy", fila::lazy, "Filters meet midway between ranks, and one that would only grow is not sent.";
    Dafm, "dafm", "DAFM", fugpr::dafm, "New filters are sent only if a linear forecast says that they will pay.";
    Fugpr, "fugpr", "FUGPR", fugpr::fugpr, "New filters are sent only if a forecast, by default a Gaussian process, says that they will pay.";
    Hush, "hush", "Hush", hush::protocols, "A node moves its own window when it reports, and answers a new one only if its reading is outside.";
}

impl Method {
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().chain([&Self::External]).copied().find(|method| method.id() == id)
    }

    /// [`Self::deploy`] where nothing fails.
    pub fn candidates(
        self,
        briefing: &Briefing,
        trace: &Arc<Trace>,
        first_epoch: usize,
    ) -> Vec<Box<dyn Simulation>> {
        self.deploy(briefing, &Arc::new(Conditions::ideal(trace, first_epoch)))
    }
}
