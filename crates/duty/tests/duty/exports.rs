use quietmote_lab::Words;
use serde_json::{Value, json};

use crate::harness::{Case, trace};

fn listing(case: &Case, method: &str, name: &str) -> String {
    let text = |words| match words {
        Words::Listing { file_name, text, .. } if file_name == name => Some(text),
        _ => None,
    };
    case.panel("export", method).words.into_iter().find_map(text).unwrap()
}

fn room(names_and_units: [(&str, &str); 3], settings: &str) -> Case {
    let mut room = trace(&names_and_units.map(|(name, _)| (name, &[1.0, 2.0][..])));
    room.units = names_and_units.map(|(_, unit)| unit.to_owned()).into();
    Case::new(room, &format!("battery.epoch_seconds=60 {settings}"))
}

#[test]
fn esphome_throttles_first_and_keeps_a_name_as_text() {
    let settings = "duty.max_error=2e-7 duty.min_interval_epochs=2 duty.heartbeat_epochs=60";
    let case = room([("a\": !secret\nb", ""), ("c", ""), ("d", "")], settings);
    let expected = r#"  - name: "a\": !secret b"
    update_interval: 60s
    filters:
      - throttle: 120s
      - delta: 0.0000002
      - heartbeat:
          period: 3600s
          optimistic: true
"#;
    assert!(listing(&case, "deadband", "esphome.yaml").contains(expected));
}

#[test]
fn zigbee_gets_each_bound_in_its_clusters_counts() {
    let bounds =
        "duty.max_errors.temp=0.9 duty.max_errors.humidity=0.29 duty.max_errors.pressure=250";
    let units = [("temp", "°F"), ("humidity", "%"), ("pressure", "Pa")];
    let text = listing(
        &room(units, &format!("{bounds} duty.heartbeat_epochs=2000")),
        "deadband",
        "zigbee.txt",
    );
    let requests = text.lines().filter_map(|line| line.parse::<Value>().ok());
    let fields = |one: Value| {
        json!([one["cluster"], one["reportable_change"], one["maximum_report_interval"]])
    };
    let expected = json!([
        ["msTemperatureMeasurement", 50, 65_534],
        ["msRelativeHumidity", 29, 65_534],
        ["msPressureMeasurement", 2, 65_534]
    ]);
    assert_eq!(requests.map(fields).collect::<Value>(), expected);
}

/// A sink written from the specification alone, which sees nothing but the packets.
#[test]
fn dbps_vectors_follow_from_its_specification() {
    let case = Case::river(r#"trace.channel="do" faults.loss=0.2 seed=4"#);
    assert!(listing(&case, "dbp", "dbp.txt").contains("reading + slope * k"));
    let number = |digits: &str| {
        let word = u32::from_str_radix(digits, 16).unwrap().swap_bytes() as i32;
        format!("{}e{}", word >> 5, 12 - (word & 31)).parse::<f64>().unwrap()
    };
    let (vectors, mut line) = (listing(&case, "dbp", "dbp-vectors.csv"), None);
    assert!(vectors.lines().count() == 1101 && vectors.contains("true"));
    for (epoch, row) in vectors.lines().skip(1).enumerate() {
        let [_, _, packet, lost, estimate] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if lost == "false" {
            line = Some((number(&packet[2..10]), number(&packet[10..]), epoch));
        }
        let expected = line.map(|(slope, level, start)| level + slope * (epoch - start) as f64);
        assert_eq!(estimate.parse().ok(), expected);
    }
}
