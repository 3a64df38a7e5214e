use quietmote_duty::packet::{pack, unpack};
use quietmote_duty::wire;

fn sent(reading: f64, max_error: f64) -> (usize, f64) {
    let mut message = Vec::new();
    let promised = wire::write(reading, max_error, &mut message);
    assert_eq!(wire::read(&message), promised);
    (message.len(), promised)
}

#[test]
fn a_sensors_decimals_arrive_exactly_in_four_bytes() {
    for reading in [0.0, 8.46, -0.03, 101_325.7, 6_710_886.3, 1e-19, 2.5e19] {
        assert_eq!(sent(reading, 0.0), (4, reading));
    }
    // 8,460,000 with six decimal places.
    assert_eq!(wire::short(8.46), (8_460_000_i32 * 32 + 6 + 12).to_le_bytes());
}

#[test]
fn other_readings_take_eight_bytes_only_if_the_bound_needs_them() {
    assert_eq!(sent(1.0 / 3.0, 0.001), (4, 0.333_333_33));
    for (reading, max_error) in [(1.0 / 3.0, 1e-9), (1e9 + 0.125, 0.5), (-1e30, 1.0), (1e-300, 0.0)]
    {
        assert_eq!(sent(reading, max_error), (8, reading));
    }
}

#[test]
fn a_packet_gives_back_messages_of_any_lengths() {
    for lengths in (0..1000).map(|code| [code % 10, code / 10 % 10, code / 100]) {
        let messages = lengths.map(|bytes| vec![bytes as u8 + 100; bytes]);
        let mut body = Vec::new();
        pack(&messages, 4, &mut body);
        assert!(unpack(&body, 3, 4).eq(&messages), "{lengths:?}");
        assert_eq!(body.len() == 12, lengths == [4; 3]);
    }
}
