//! A run as JSON Lines: each transmission, and each reading as the sink holds it.

use std::io::{self, Write};

use quietmote_lab::{BASE_ID, EventLines};
use serde::Serialize;

use crate::device::Device;
use crate::outcome::Outcome;

const DEVICE_ID: &str = "device";

#[derive(Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Transmission {
        method: &'a str,
        epoch: usize,
        kind: &'a str,
        from: &'a str,
        to: [&'a str; 1],
        bytes: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        lost: Option<[&'a str; 1]>,
    },
    Estimate {
        method: &'a str,
        epoch: usize,
        node: &'a str,
        estimate: f64,
    },
}

pub fn write(
    device: &Device,
    outcome: &Outcome,
    link: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let method = outcome.method.card().id;
    let mut lines = EventLines::new(link.to_owned());
    let mut packets = outcome.exchange.packets.iter().peekable();
    for epoch in 0..device.epochs() {
        if let Some(packet) = packets.next_if(|packet| packet.epoch == epoch) {
            let is_heartbeat = packet.due == 0 && !outcome.method.sleeps();
            let line = Line::Transmission {
                method,
                epoch,
                kind: if is_heartbeat { "heartbeat" } else { "report" },
                from: DEVICE_ID,
                to: [BASE_ID],
                bytes: packet.bytes,
                lost: packet.is_lost.then_some([BASE_ID]),
            };
            lines.write(&mut *out, &line)?;
        }
        for (channel, estimates) in device.channels.iter().zip(&outcome.exchange.estimates) {
            if !channel.readings[epoch].is_nan() {
                let (node, estimate) = (&channel.name[..], estimates[epoch]);
                lines.write(&mut *out, &Line::Estimate { method, epoch, node, estimate })?;
            }
        }
    }
    Ok(())
}
