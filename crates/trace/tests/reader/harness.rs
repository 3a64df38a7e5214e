use quietmote_trace::{
    AlignOptions, Alignment, Document, Inspection, ReadOptions, Recording, Trace,
};

pub fn try_read(files: &[(&str, &[u8])], options: &ReadOptions) -> Result<Recording, String> {
    let open = |(name, bytes): &(&str, &[u8])| Document::open(name, bytes, options, &mut |_| {});
    let documents = files.iter().map(open).collect::<Result<_, _>>();
    documents
        .and_then(|documents| Recording::new(documents, options))
        .map_err(|error| error.cause.to_string())
}

#[track_caller]
pub fn read(file: impl AsRef<[u8]>) -> Recording {
    let bytes = file.as_ref();
    match try_read(&[("file", bytes)], &ReadOptions::default()) {
        Ok(recording) => recording,
        Err(error) => panic!("{error}, in:\n{}", String::from_utf8_lossy(bytes)),
    }
}

#[track_caller]
pub fn error(file: impl AsRef<[u8]>) -> String {
    try_read(&[("file", file.as_ref())], &ReadOptions::default())
        .map(|recording| recording.inspect())
        .unwrap_err()
}

/// Each series as "node/channel: valid min..max".
pub fn series(inspection: &Inspection) -> Vec<String> {
    let tell = |series: &quietmote_trace::SeriesSummary| {
        let node = series.node.as_ref().map(|node| format!("{node}/")).unwrap_or_default();
        format!("{node}{}: {} {}..{}", series.channel, series.valid, series.min, series.max)
    };
    inspection.series.iter().map(tell).collect()
}

#[track_caller]
pub fn assert_series(file: &str, expected: &[&str]) {
    assert_eq!(series(&read(file).inspect()), expected, "in:\n{file}");
}

pub fn align(file: &str, options: &AlignOptions) -> (Trace, Alignment) {
    read(file).align(None, options).unwrap()
}

/// A node's epochs, with "-" where it is absent and "*" after what was filled in.
pub fn lane(trace: &Trace, node: usize) -> String {
    let cell = |(epoch, value): (usize, f64)| match value.is_nan() {
        true => "-".to_owned(),
        false => format!("{value}{}", if trace.filled(epoch).contains(&node) { "*" } else { "" }),
    };
    trace.series(node).enumerate().map(cell).collect::<Vec<_>>().join(" ")
}

/// `count` lines from a pattern.
pub fn lines(header: &str, count: usize, line: impl Fn(usize) -> String) -> String {
    [header.to_owned()]
        .into_iter()
        .filter(|header| !header.is_empty())
        .chain((0..count).map(line))
        .map(|line| line + "\n")
        .collect()
}
