//! The radio's and the battery's settings.

use leptos::prelude::*;
use quietmote_charts::format;
use quietmote_lab::RadioModel;
use quietmote_sim::Radio;

use super::controls::{About, choice, number, optional, whole};
use crate::shell::Shell;

fn in_use(shell: Shell, read: fn(Radio) -> f64) -> Option<String> {
    let value = read(shell.setting(|scenario| scenario.radio.radio()).ok()?);
    Some(if value > 65_535.0 { "no limit".to_owned() } else { format::roughly(value) })
}

/// `aside` follows the choice of a model.
pub fn radio(aside: AnyView) -> AnyView {
    const MODELS: [(RadioModel, &str); 4] = [
        (RadioModel::Mica2, "MICA2"),
        (RadioModel::Cc2420, "CC2420 (TelosB)"),
        (RadioModel::Nrf52, "nRF52 (Bluetooth LE)"),
        (RadioModel::Lorawan, "LoRaWAN"),
    ];
    let shell = Shell::current();
    let is_lora =
        Memo::new(move |_| shell.setting(|scenario| scenario.radio.model == RadioModel::Lorawan));
    let prices = move || match is_lora.get() {
        true => vec![whole(
            About(
                "radio.spreading_factor",
                "Spreading factor",
                "From 7 to 12. Each step about doubles the airtime.",
            ),
            |scenario| &mut scenario.radio.spreading_factor,
        )],
        false => vec![
            optional(
                About("radio.send_mj", "Sending", "In mJ a packet."),
                |scenario| &mut scenario.radio.send_mj,
                move || in_use(shell, |radio| radio.send_mj),
            ),
            optional(
                About("radio.send_mj_per_byte", "Sending a byte", "In mJ."),
                |scenario| &mut scenario.radio.send_mj_per_byte,
                move || in_use(shell, |radio| radio.send_mj_per_byte),
            ),
            optional(
                About("radio.receive_mj", "Receiving", "In mJ a packet."),
                |scenario| &mut scenario.radio.receive_mj,
                move || in_use(shell, |radio| radio.receive_mj),
            ),
            optional(
                About("radio.receive_mj_per_byte", "Receiving a byte", "In mJ."),
                |scenario| &mut scenario.radio.receive_mj_per_byte,
                move || in_use(shell, |radio| radio.receive_mj_per_byte),
            ),
        ],
    };
    view! {
        {choice(
            About("radio.model", "Model", "Type over a figure below to make it your own."),
            |scenario| &mut scenario.radio.model,
            &MODELS,
        )}
        {aside}
        {prices}
        {optional(
            About("radio.header_bytes", "Header", "Bytes in each packet beside the payload."),
            |scenario| &mut scenario.radio.header_bytes,
            move || in_use(shell, |radio| radio.header_bytes as f64),
        )}
        {optional(
            About(
                "radio.max_payload_bytes",
                "Largest payload",
                "In bytes. Longer messages are split.",
            ),
            |scenario| &mut scenario.radio.max_payload_bytes,
            move || in_use(shell, |radio| radio.max_payload_bytes as f64),
        )}
    }
    .into_any()
}

/// With what stands for a capacity and an epoch's length that are left out.
pub fn battery(capacity: &'static str, epoch_seconds: Signal<Option<f64>>) -> AnyView {
    vec![
        optional(
            About(
                "battery.capacity_j",
                "Capacity",
                "In joules. Two AA cells hold 21600; try 0.5 to watch nodes die.",
            ),
            |scenario| &mut scenario.battery.capacity_j,
            move || Some(capacity.to_owned()),
        ),
        optional(
            About("battery.epoch_seconds", "Epoch's length", "In seconds."),
            |scenario| &mut scenario.battery.epoch_seconds,
            move || epoch_seconds.get().map(format::number),
        ),
        number(About("battery.sleep_mw", "Sleep", "In mW. A MICA2 sleeps on 0.039."), |scenario| {
            &mut scenario.battery.sleep_mw
        }),
        number(
            About(
                "battery.listen_mw",
                "Listening",
                "In mW, on average. A MICA2 that listens 1% of the time takes 0.21.",
            ),
            |scenario| &mut scenario.battery.listen_mw,
        ),
        number(About("battery.sense_mj", "Sensing", "In mJ a reading."), |scenario| {
            &mut scenario.battery.sense_mj
        }),
    ]
    .into_any()
}
