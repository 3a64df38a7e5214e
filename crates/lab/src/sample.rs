//! The traces that come with the product.

use quietmote_trace::Synthetic;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sample {
    WarmPatches,
    RandomWalk,
    WhiteNoise,
    VlinderTemperature,
    VlinderHumidity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Generated(Synthetic),
    /// A wide table in `assets/samples`.
    Bundled {
        file: &'static str,
        unit: &'static str,
        credit: &'static str,
    },
}

impl Sample {
    pub const ALL: [Self; 5] = [
        Self::WarmPatches,
        Self::RandomWalk,
        Self::WhiteNoise,
        Self::VlinderTemperature,
        Self::VlinderHumidity,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::WarmPatches => "Warm patches",
            Self::RandomWalk => "Random walks",
            Self::WhiteNoise => "White noise",
            Self::VlinderTemperature => "Real: air temperature",
            Self::VlinderHumidity => "Real: humidity",
        }
    }

    pub fn summary(self) -> &'static str {
        match self.origin() {
            Origin::Generated(Synthetic::WarmPatches) => {
                "Synthetic: warmth wanders over noisy sensors."
            }
            Origin::Generated(Synthetic::RandomWalk) => "Synthetic: each node drifts on its own.",
            Origin::Generated(Synthetic::WhiteNoise) => {
                "Synthetic: no filter can hold on pure noise."
            }
            Origin::Bundled { credit, .. } => credit,
        }
    }

    pub fn origin(self) -> Origin {
        let credit = "Belgian weather stations, by VLINDER, Ghent University (MIT licence).";
        match self {
            Self::WarmPatches => Origin::Generated(Synthetic::WarmPatches),
            Self::RandomWalk => Origin::Generated(Synthetic::RandomWalk),
            Self::WhiteNoise => Origin::Generated(Synthetic::WhiteNoise),
            Self::VlinderTemperature => {
                Origin::Bundled { file: "vlinder-temperature.csv", unit: "°C", credit }
            }
            Self::VlinderHumidity => {
                Origin::Bundled { file: "vlinder-humidity.csv", unit: "%", credit }
            }
        }
    }
}
