//! The scenario's radio, battery and faults.

use quietmote_sim::{Lora, Radio};
use quietmote_trace::limits::MAX_MAGNITUDE;
use serde::{Deserialize, Serialize};

use crate::ScenarioError;

/// Past this a dead link would cost hundreds of transmissions for each message.
const MAX_RETRIES: usize = 50;

/// The radio that prices each message. Figures given here replace the model's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct RadioSpec {
    /// The radio whose figures are used.
    pub model: RadioModel,
    /// LoRaWAN's.
    #[cfg_attr(feature = "schema", schemars(range(min = 7, max = 12)))]
    pub spreading_factor: usize,
    /// To send a message, without its bytes.
    pub send_mj: Option<f64>,
    /// To send each byte.
    pub send_mj_per_byte: Option<f64>,
    /// To receive a message, without its bytes.
    pub receive_mj: Option<f64>,
    /// To receive each byte.
    pub receive_mj_per_byte: Option<f64>,
    /// Paid for in each packet, beside the payload.
    pub header_bytes: Option<usize>,
    /// A longer message takes several packets.
    pub max_payload_bytes: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum RadioModel {
    Mica2,
    Cc2420,
    Nrf52,
    Lorawan,
}

/// Each node's battery, and what it spends without sending or receiving.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BatterySpec {
    /// Without it, no node runs flat.
    pub capacity_j: Option<f64>,
    /// The length of an epoch, if the trace does not say or should not decide.
    pub epoch_seconds: Option<f64>,
    /// The power of sleep, averaged over an epoch.
    pub sleep_mw: f64,
    /// The power of idle listening, averaged over an epoch.
    pub listen_mw: f64,
    /// For each epoch's reading.
    pub sense_mj: f64,
}

/// Lossy links, and what nodes do about them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FaultSpec {
    /// The chance that one receiver misses one transmission.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub loss: f64,
    /// Whether loss is the same everywhere, grows with distance, or is the links file's.
    pub loss_by: LossKind,
    /// Repeats of a message that is not acknowledged.
    #[cfg_attr(feature = "schema", schemars(range(max = MAX_RETRIES)))]
    pub retries: usize,
    /// The epochs between refreshes, which repair unseen losses. Zero for never.
    pub refresh_epochs: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum LossKind {
    Uniform,
    Distance,
    Links,
}

impl Default for RadioSpec {
    fn default() -> Self {
        Self {
            model: RadioModel::Mica2,
            spreading_factor: 7,
            send_mj: None,
            send_mj_per_byte: None,
            receive_mj: None,
            receive_mj_per_byte: None,
            header_bytes: None,
            max_payload_bytes: None,
        }
    }
}

impl Default for FaultSpec {
    fn default() -> Self {
        Self { loss: 0.0, loss_by: LossKind::Uniform, retries: 3, refresh_epochs: 50 }
    }
}

pub fn above_zero(key: &str, value: f64) -> Result<f64, ScenarioError> {
    let error = || ScenarioError::new(key, "this must be a number above zero");
    not_negative(key, value).ok().filter(|value| *value > 0.0).ok_or_else(error)
}

pub fn not_negative(key: &str, value: f64) -> Result<f64, ScenarioError> {
    let error = || ScenarioError::new(key, "this must be a number, zero or more");
    (0.0..=MAX_MAGNITUDE).contains(&value).then_some(value).ok_or_else(error)
}

impl RadioSpec {
    pub fn radio(&self) -> Result<Radio, ScenarioError> {
        let factor_error = ScenarioError::new(
            "radio.spreading_factor",
            "the spreading factor must be from 7 to 12",
        );
        let mut radio = match self.model {
            RadioModel::Mica2 => Radio::MICA2,
            RadioModel::Cc2420 => Radio::CC2420,
            RadioModel::Nrf52 => Radio::NRF52,
            RadioModel::Lorawan => {
                Radio::lorawan(Lora::new(self.spreading_factor).ok_or(factor_error)?)
            }
        };
        for (key, own, price) in [
            ("radio.send_mj", self.send_mj, &mut radio.send_mj),
            ("radio.send_mj_per_byte", self.send_mj_per_byte, &mut radio.send_mj_per_byte),
            ("radio.receive_mj", self.receive_mj, &mut radio.receive_mj),
            ("radio.receive_mj_per_byte", self.receive_mj_per_byte, &mut radio.receive_mj_per_byte),
        ] {
            if own.is_some() && self.model == RadioModel::Lorawan {
                return Err(ScenarioError::new(
                    key,
                    "LoRaWAN is priced by its airtime, so this cannot be set",
                ));
            }
            *price = not_negative(key, own.unwrap_or(*price))?;
        }
        for (key, own, least, size) in [
            ("radio.header_bytes", self.header_bytes, 0, &mut radio.header_bytes),
            ("radio.max_payload_bytes", self.max_payload_bytes, 1, &mut radio.max_payload_bytes),
        ] {
            if own.is_some_and(|bytes| !(least..=65_535).contains(&bytes)) {
                return Err(ScenarioError::new(
                    key,
                    format!("this must be from {least} to 65535 bytes"),
                ));
            }
            *size = own.unwrap_or(*size);
        }
        Ok(radio)
    }
}

impl FaultSpec {
    pub fn check(&self) -> Result<(), ScenarioError> {
        if !(0.0..=1.0).contains(&self.loss) {
            return Err(ScenarioError::new(
                "faults.loss",
                "the loss must be a share from 0 to 1, such as 0.1",
            ));
        }
        let error = || {
            ScenarioError::new("faults.retries", format!("there can be 0 to {MAX_RETRIES} retries"))
        };
        (self.retries <= MAX_RETRIES).then_some(()).ok_or_else(error)
    }
}
