//! The real traces that come with Quietmote, built into the program that uses them.
//!
//! ```
//! let csv = quietmote_samples::file("room-mote.csv").unwrap();
//! assert!(csv.starts_with(b"seconds,"));
//! assert!(quietmote_samples::file("nothing.csv").is_none());
//! ```

macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("samples/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] = files![
    "vlinder-temperature.csv",
    "vlinder-humidity.csv",
    "weather-station.csv",
    "room-mote.csv"
];

/// The contents of a sample's CSV file.
pub fn file(name: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(own, _)| *own == name).map(|(_, bytes)| *bytes)
}
