//! What a firmware author needs: a method in words, and a run to check an implementation against.

use quietmote_lab::{Cell, RELEASE, csv_line};

use super::quoted;
use crate::device::Device;
use crate::outcome::Outcome;
use crate::packet::{self, ID_BYTES};
use crate::schedule::forecasts;
use crate::wire;

const VECTOR_EPOCHS: usize = 2000;

pub fn specification(device: &Device, outcome: &Outcome) -> String {
    let (name, spec) = (outcome.method.card().name, &device.spec);
    let mut parts = vec![format!(
        "{name}, as Quietmote {RELEASE} runs it. An epoch is {} s, and both ends count epochs.\n\
         Arithmetic is in IEEE 754 doubles, without fused multiply-add.",
        device.epoch_seconds
    )];
    if outcome.method.sleeps() {
        let names: Vec<String> =
            device.channels.iter().map(|channel| quoted(&channel.name)).collect();
        parts.push(format!("CHANNELS\n{}", names.join(", ")));
        parts.push(format!("METHOD\n{}", forecasts::specification(outcome.method, spec)));
    } else {
        let mut texts: Vec<String> = Vec::new();
        for (place, (channel, protocol)) in
            (1..).zip(device.channels.iter().zip(&outcome.protocols))
        {
            let text = protocol.specification();
            let body = match texts.iter().position(|earlier| *earlier == text) {
                Some(earlier) => format!("As channel {}.", earlier + 1),
                None => text.clone(),
            };
            let (name, bound) = (quoted(&channel.name), channel.max_error);
            parts.push(format!("CHANNEL {place}: {name}, with max_error = {bound}\n{body}"));
            texts.push(text);
        }
        let interval = match spec.min_interval_epochs {
            0 | 1 => String::new(),
            epochs => format!("\nNo packet leaves less than {epochs} epochs after the last."),
        };
        let heartbeat = match spec.heartbeat_epochs {
            0 => String::new(),
            epochs => format!(
                "\nOne also leaves with the first reading {epochs} or more epochs after the last."
            ),
        };
        parts.push(format!(
            "SENDING\nA packet leaves when a channel with a reading is due, and every channel\n\
             with a reading may then add its message. Nothing is \
             acknowledged.{interval}{heartbeat}"
        ));
    }
    parts.push(format!("PACKETS\n{}", packet::SPECIFICATION));
    parts.push(format!("NUMBERS\n{}", wire::SPECIFICATION));
    parts.push(format!(
        "TEST VECTORS\nThe first {} epochs: each reading, the packet after its id in\n\
         hexadecimal, whether it was lost, and each estimate at the sink. An empty cell is a\n\
         gap, a silence or no estimate.",
        VECTOR_EPOCHS.min(device.epochs())
    ));
    parts.join("\n\n") + "\n"
}

pub fn vectors(device: &Device, outcome: &Outcome) -> String {
    let heads =
        |role: &'static str| device.channels.iter().map(move |one| format!("{role} {}", one.name));
    let heads = ["epoch".to_owned()]
        .into_iter()
        .chain(heads("reading"))
        .chain(["packet", "lost"].map(str::to_owned))
        .chain(heads("estimate"));
    let mut text = csv_line(heads.map(Cell::Text));
    let exchange = &outcome.exchange;
    let (mut packets, mut bodies) = (exchange.packets.iter().peekable(), exchange.bodies.iter());
    let number = |value: f64| if value.is_nan() { Cell::Empty } else { Cell::Number(value) };
    for epoch in 0..VECTOR_EPOCHS.min(device.epochs()) {
        let sent = packets.next_if(|packet| packet.epoch == epoch).map(|packet| {
            let body = bodies.by_ref().take(packet.bytes - ID_BYTES);
            let digits: String = body.map(|byte| format!("{byte:02x}")).collect();
            [Cell::Text(format!("0x{digits}")), Cell::Flag(packet.is_lost)]
        });
        let readings = device.channels.iter().map(|channel| number(channel.readings[epoch]));
        let estimates = exchange.estimates.iter().map(|series| number(series[epoch]));
        let cells = readings.chain(sent.unwrap_or([Cell::Empty, Cell::Empty])).chain(estimates);
        text += &csv_line([Cell::Number(epoch as f64)].into_iter().chain(cells));
    }
    text
}
