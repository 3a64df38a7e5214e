//! A file of movements, in any of their formats.

#![no_main]

use quietmote_fuzz::{file_of, in_proportion};
use quietmote_trace::Movements;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = file_of(input);
    // The name settles some doubts about the format.
    let name = if file.len().is_multiple_of(2) { "a.movements" } else { "a.txt" };
    in_proportion(input, || {
        Movements::are_in(name, &file);
        Movements::read(name, &file).iter().for_each(check);
    });
});

fn check(movements: &Movements) {
    assert_eq!(movements.ids.len(), movements.waypoints.len());
    for track in &movements.waypoints {
        assert!(!track.is_empty() && track.is_sorted_by_key(|(time, _)| *time), "{track:?}");
        let mut numbers = track.iter().flat_map(|(time, place)| [*time, place.x, place.y]);
        assert!(numbers.all(f64::is_finite), "{track:?}");
    }
}
