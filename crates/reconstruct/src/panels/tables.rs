//! The paper's four tables, and one for the bands.

use quietmote_lab::format::{count, percent, roughly};
use quietmote_lab::reconstruct::Method;
use quietmote_lab::{Look, Panel, Progress, Table, Words};

use crate::Reconstruct;
use crate::errors::{Measure, Outcome, channel_names, channel_spread};
use crate::score::NOTHING;
use crate::statistics::Spread;

/// What a table shows of each channel, what it averages over them, and how they are spelled.
#[derive(Clone, Copy)]
struct Figure(Measure, (&'static str, Measure), fn(f64) -> String);

const RMSE: Figure = Figure(
    |channel| channel.hidden.rmse,
    ("Scaled mean", |channel| channel.hidden.scaled_rmse),
    roughly,
);
const DROPPED: Figure =
    Figure(|channel| channel.dropped_share, ("Mean", |channel| channel.dropped_share), percent);
const COVERAGE: Figure =
    Figure(|channel| channel.hidden.coverage, ("Mean", |channel| channel.hidden.coverage), percent);

fn table(names: &[&str], corner: &str, figure: Figure, rows: &[(String, &[Outcome])]) -> Table {
    let Figure(measure, (last, overall), number) = figure;
    let row = |(title, outcomes): &(String, &[Outcome])| {
        let mean = Spread::of(outcomes.iter().filter_map(|outcome| outcome.mean(overall)));
        let spreads =
            names.iter().map(|name| channel_spread(outcomes, name, measure)).chain([mean]);
        let cells =
            spreads.map(|spread| spread.map_or(NOTHING.to_owned(), |spread| spread.spell(number)));
        [title.clone()].into_iter().chain(cells).collect()
    };
    Table::new(&[&[corner], names, &[last]].concat(), rows.iter().map(row))
}

pub fn panel(study: &Reconstruct, _: &Look, progress: Progress) -> Result<Panel, String> {
    let (methods, names) = (&study.spec().methods, channel_names(study));
    let mut results = Vec::new();
    for (index, &method) in methods.iter().enumerate() {
        let progress =
            &mut |what: &str, share| progress(what, (index as f64 + share) / methods.len() as f64);
        results.push((method, Outcome::all(study, method, progress).unwrap_or_default()));
    }
    let by_method = |figure, is_shown: fn(Method) -> bool| {
        let shown = results.iter().filter(|(method, _)| is_shown(*method));
        let rows: Vec<_> =
            shown.map(|(method, all)| (method.card().name.to_owned(), &all[..])).collect();
        table(&names, "Method", figure, &rows)
    };
    let splits = study.trials.len() / study.frames.len();
    let by_frame = |figure| {
        let mut rows = Vec::new();
        for (_, all) in results.iter().filter(|(method, _)| *method == Method::Mogp) {
            rows.extend(all.chunks(splits).map(|own| (own[0].trial.frame.title(), own)));
            rows.extend((study.frames.len() > 1).then(|| ("All".to_owned(), &all[..])));
        }
        table(&names, "Frame", figure, &rows)
    };
    let has_band = |method| matches!(method, Method::Mogp | Method::Gp);
    let tables = [
        ("Table 1. MOGP's RMSE, in each sensor's unit", by_frame(RMSE)),
        ("Table 2. Readings that MOGP can drop", by_frame(DROPPED)),
        ("Table 3. Each method's RMSE", by_method(RMSE, |_| true)),
        ("Table 4. Readings that each process can drop", by_method(DROPPED, has_band)),
        ("Hidden readings inside the 95% band", by_method(COVERAGE, has_band)),
    ];
    let caption = match study.trials.len() {
        1 => "Open several files, or ask for more random splits, to see a spread".to_owned(),
        _ => format!(
            "Mean ± standard deviation over {} and {}",
            count(study.frames.len(), "frame"),
            count(splits, "seed")
        ),
    };
    let filled = tables.into_iter().filter(|(_, table)| !table.rows.is_empty());
    let words = filled.map(|(title, table)| Words::Table(title.to_owned(), table)).collect();
    Ok(Panel { words, ..Panel::new("The paper's tables", caption) })
}
