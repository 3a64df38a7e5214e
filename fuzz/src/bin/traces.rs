//! A file as positions, as links, as a typed table, and as readings through to aligned traces.
//!
//! After a line break and `%%`, each byte chooses one setting.

#![no_main]

use quietmote_fuzz::{cut, file_of, in_proportion};
use quietmote_trace::limits::MAX_MAGNITUDE;
use quietmote_trace::{AlignOptions, Alignment, Contents, DateOrder, DecimalMark, Devices};
use quietmote_trace::{Document, Gaps, ReadOptions, Recording, Role, Separator, TimeUnit, Trace};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (file, dials) = cut(input, b"\n%%");
    let file = file_of(file);
    in_proportion(input, || _ = read(&file, &mut Dials(dials.unwrap_or_default())));
});

struct Dials<'a>(&'a [u8]);

impl Dials<'_> {
    /// Half of all bytes leave the setting to be guessed.
    fn choose<T: Clone>(&mut self, values: &[T]) -> Option<T> {
        let byte = usize::from(*self.0.split_off_first()?);
        values.get(byte % (2 * values.len()).max(1)).cloned()
    }

    fn read_options(&mut self) -> ReadOptions {
        use Separator::{Bar, Comma, Semicolon, Space, Tab};
        ReadOptions {
            separator: self.choose(&[Comma, Semicolon, Tab, Bar, Space, Separator::None]),
            decimal: self.choose(&[DecimalMark::Point, DecimalMark::Comma]),
            dates: self.choose(&[DateOrder::Day, DateOrder::Month, DateOrder::Year]),
            time_unit: self.choose(&[TimeUnit::Nanoseconds, TimeUnit::Seconds, TimeUnit::Days]),
            header_line: self.choose(&[0, 1, 2, 5, usize::MAX]),
            missing: self.choose(&[vec![], vec![0.0, 1.0, f64::NAN]]),
            ..ReadOptions::default()
        }
    }

    fn align_options(&mut self, usual: &Alignment) -> AlignOptions {
        let ends = [&usual.start[..], &usual.end, "", "-1e30"].map(str::to_owned);
        let scale = self.choose(&[0.5, 7.0, 0.0, -1.0, 1e-300, 1e300, f64::NAN, f64::INFINITY]);
        AlignOptions {
            start: self.choose(&ends),
            end: self.choose(&ends),
            epoch_seconds: scale.map(|scale| scale * usual.epoch_seconds),
            gaps: self.choose(&[Gaps::Interpolate, Gaps::Hold, Gaps::Absent]),
            max_gap: self.choose(&[0, 1, usize::MAX]),
            valid: self.choose(&[[0.0, 20.0], [1.0, 0.0], [f64::MIN, f64::MAX]]),
            slices: self.choose(&[0, 1, 2, 5, usize::MAX]),
        }
    }
}

fn read(file: &[u8], dials: &mut Dials) -> Option<()> {
    if let Some(table) =
        str::from_utf8(file).ok().and_then(|text| quietmote_trace::read_table(text).ok())
    {
        check(&table);
    }
    let mut options = dials.read_options();
    let open = |name, options: &ReadOptions| Document::open(name, file, options, &mut |_| {}).ok();
    let document = open("a.csv", &options)?;
    check_places(&document);
    let mut recording = Recording::new(vec![document], &options).ok()?;
    if let Some(files) = dials.choose(&[1, 2]) {
        use Role::{Channel, Ignore, Node, Time, Unit, Value};
        for column in recording.inspect().tables.swap_remove(0).columns {
            let role = dials.choose(&[Time, Node, Channel, Value, Unit, Ignore]);
            options.columns.extend(role.map(|role| (column.name, role)));
        }
        let documents = ["a.csv", "b.csv"][..files].iter().map(|name| open(name, &options));
        recording = Recording::new(documents.collect::<Option<_>>()?, &options).ok()?;
    }
    for series in recording.inspect().series.iter().filter(|series| series.valid > 0) {
        assert!([series.min, series.mean, series.max].iter().all(|number| number.is_finite()));
    }
    align(&recording, dials)
}

fn align(recording: &Recording, dials: &mut Dials) -> Option<()> {
    let (plain, every_file) = (AlignOptions::default(), true);
    let devices = recording.devices(Devices { every_file, ..Devices::default() }, &plain);
    devices.iter().flat_map(|(traces, _)| traces).for_each(check);
    let (trace, usual) = recording.align(None, &plain).ok()?;
    check(&trace);
    assert!(usual.epoch_seconds.is_finite() && usual.epoch_seconds > 0.0);
    if !dials.0.is_empty() {
        let (channel, options) = (dials.choose(&usual.channels), dials.align_options(&usual));
        let across = channel.as_deref();
        recording.align(across, &options).iter().for_each(|(trace, _)| check(trace));
        let (traces, _) =
            recording.devices(Devices { across, ..Devices::default() }, &options).ok()?;
        traces.iter().for_each(check);
    }
    Some(())
}

fn check_places(document: &Document) {
    document.holds(Contents::Positions);
    for place in document.positions().iter().flat_map(|positions| positions.values()) {
        assert!(place.x.is_finite() && place.y.is_finite(), "{place:?}");
    }
    for link in document.links().iter().flatten() {
        assert!((0.0..=1.0).contains(&link.delivery), "{link:?}");
    }
}

/// NaN is how a trace says that a node is absent.
fn check(trace: &Trace) {
    assert!(trace.epochs() > 0);
    assert_eq!(trace.units.len(), trace.nodes().len());
    for reading in (0..trace.epochs()).flat_map(|epoch| trace.row(epoch)) {
        assert!(reading.is_nan() || reading.abs() <= MAX_MAGNITUDE * 1.001, "{reading}");
    }
    if let Some(clock) = trace.clock {
        assert!(clock.start.is_finite() && clock.step.is_finite() && clock.step > 0.0, "{clock:?}");
    }
}
