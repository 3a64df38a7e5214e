//! The traces that come with the product.

use quietmote_trace::Synthetic;
use serde::{Deserialize, Serialize};

use crate::Lab;

/// A trace that comes with Quietmote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Sample {
    WarmPatches,
    RandomWalk,
    WhiteNoise,
    VlinderTemperature,
    VlinderHumidity,
    River,
    WeatherStation,
    RoomMote,
}

/// Where a sample's readings come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Generated(Synthetic),
    /// Generated too, with channels in place of nodes.
    River,
    /// A wide table in `assets/samples`.
    Bundled {
        file: &'static str,
        unit: &'static str,
        credit: &'static str,
    },
}

impl Sample {
    /// Those that a lab offers.
    pub fn of(lab: Lab) -> &'static [Self] {
        match lab {
            Lab::Topk => &[
                Self::WarmPatches,
                Self::RandomWalk,
                Self::WhiteNoise,
                Self::VlinderTemperature,
                Self::VlinderHumidity,
            ],
            Lab::Duty => &[Self::River, Self::WeatherStation, Self::RoomMote],
            Lab::Reconstruct => {
                &[Self::River, Self::WeatherStation, Self::RoomMote, Self::VlinderTemperature]
            }
            Lab::Mobile => &[],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::WarmPatches => "Warm patches",
            Self::RandomWalk => "Random walks",
            Self::WhiteNoise => "White noise",
            Self::VlinderTemperature => "Real: air temperature",
            Self::VlinderHumidity => "Real: humidity",
            Self::River => "River probe",
            Self::WeatherStation => "Real: weather station",
            Self::RoomMote => "Real: room sensor",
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
            Origin::River => "Synthetic: a daily cycle, and a spill now and then.",
            Origin::Bundled { credit, .. } => credit,
        }
    }

    pub fn origin(self) -> Origin {
        let credit = "Belgian weather stations, by VLINDER, Ghent University (MIT licence).";
        match self {
            Self::WarmPatches => Origin::Generated(Synthetic::WarmPatches),
            Self::RandomWalk => Origin::Generated(Synthetic::RandomWalk),
            Self::WhiteNoise => Origin::Generated(Synthetic::WhiteNoise),
            Self::River => Origin::River,
            Self::WeatherStation => Origin::Bundled {
                file: "weather-station.csv",
                unit: "",
                credit: "A Belgian weather station, by VLINDER, Ghent University (MIT licence).",
            },
            Self::RoomMote => Origin::Bundled {
                file: "room-mote.csv",
                unit: "",
                credit: "An indoor TelosB mote, by Suthaharan and others (CC BY 4.0).",
            },
            Self::VlinderTemperature => {
                Origin::Bundled { file: "vlinder-temperature.csv", unit: "°C", credit }
            }
            Self::VlinderHumidity => {
                Origin::Bundled { file: "vlinder-humidity.csv", unit: "%", credit }
            }
        }
    }
}
