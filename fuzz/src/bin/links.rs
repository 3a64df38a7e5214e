//! A link with its view, lesson and data, or a lesson alone. What opens must survive being shared.
//!
//! A field may follow a line break and `&`. Its value is then packed if it starts with `{`, so that
//! mutations get past the checksums.

#![no_main]

use quietmote_fuzz::in_proportion;
use quietmote_lab::{Lesson, Link};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let fields: Vec<String> = text.split("\n&").map(packed).collect();
    in_proportion(input, || {
        Link::parse(&fields.join("&")).iter().for_each(check);
        if let Ok(lesson) = Lesson::from_json(input) {
            assert_eq!(Lesson::from_json(&lesson.to_json()), Ok(lesson));
        }
    });
});

fn packed(field: &str) -> String {
    match field.split_once('=') {
        Some((key, value)) if value.starts_with('{') => {
            format!("{key}={}", Link::pack(value.as_bytes()))
        }
        _ => field.to_owned(),
    }
}

fn check(link: &Link) {
    _ = Link::unpack(&link.data);
    assert_eq!(Link::parse(&link.fragment()).as_ref(), Ok(link));
}
