//! A run as JSON Lines: each transmission, and each reading as the sink holds it.

use std::io::{self, Write};

use quietmote_lab::{BASE_ID, RELEASE};
use serde_json::Value;

use crate::device::Device;
use crate::outcome::Outcome;

const DEVICE_ID: &str = "device";

/// The first line also names the release, and the scenario by its `link`.
pub fn write(
    device: &Device,
    outcome: &Outcome,
    link: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let method = outcome.method.card().id;
    let names: Vec<String> =
        device.channels.iter().map(|channel| Value::from(&channel.name[..]).to_string()).collect();
    let mut provenance = format!(r#","quietmote":"{RELEASE}","scenario":{}"#, Value::from(link));
    let mut line = |epoch: usize, fields: std::fmt::Arguments| {
        let provenance = std::mem::take(&mut provenance);
        writeln!(out, r#"{{"method":"{method}","epoch":{epoch},{fields}{provenance}}}"#)
    };
    let mut packets = outcome.exchange.packets.iter().peekable();
    for epoch in 0..device.epochs() {
        if let Some(packet) = packets.next_if(|packet| packet.epoch == epoch) {
            let is_heartbeat = packet.due == 0 && !outcome.method.sleeps();
            let (kind, bytes) = (if is_heartbeat { "heartbeat" } else { "report" }, packet.bytes);
            let lost =
                if packet.is_lost { format!(r#","lost":["{BASE_ID}"]"#) } else { String::new() };
            let route = format_args!(r#""from":"{DEVICE_ID}","to":["{BASE_ID}"]"#);
            line(epoch, format_args!(r#""kind":"{kind}",{route},"bytes":{bytes}{lost}"#))?;
        }
        for (index, channel) in device.channels.iter().enumerate() {
            if !channel.readings[epoch].is_nan() {
                let estimate = Value::from(outcome.exchange.estimates[index][epoch]);
                line(epoch, format_args!(r#""node":{},"estimate":{estimate}"#, names[index]))?;
            }
        }
    }
    Ok(())
}
