//! An outage rehearsed where the readings are known, as a user with a truly silent sensor could.

use quietmote_lab::format::{count, percent};
use quietmote_lab::reconstruct::Method;
use quietmote_lab::{Axis, Graph, Ink, Lane, Look, Marks, Panel, Picture, Progress, Words};

use crate::errors::Errors;
use crate::seen::Seen;
use crate::statistics::mean;
use crate::{Reconstruct, hiding};

const METHODS: [Method; 3] = [Method::Mogp, Method::Gp, Method::Linear];
const MOST_REHEARSALS: usize = 8;
const LEAST_ROWS: usize = 4;
/// Each rehearsal learns from this many rows around its outage, or from three outages' worth.
const CONTEXT_ROWS: usize = 288;
const SOUND_COVERAGE: f64 = 0.8;

struct Rehearsal {
    first: usize,
    /// For each of the methods.
    errors: Vec<Errors>,
}

/// The first rows of outages that do not overlap, where most readings are known.
fn places(seen: &Seen, channel: usize, length: usize) -> Vec<usize> {
    let rows = seen.cells.len() / seen.channels();
    let is_known = |row: &usize| !seen.cells[row * seen.channels() + channel].is_nan();
    let (mut places, mut first) = (Vec::new(), 1);
    while first + length < rows {
        let fits =
            is_known(&first) && 3 * (first..first + length).filter(is_known).count() >= 2 * length;
        places.extend(fits.then_some(first));
        first += if fits { length } else { length.div_ceil(8) };
    }
    let count = places.len().min(MOST_REHEARSALS);
    (0..count).map(|index| places[(2 * index + 1) * places.len() / (2 * count)]).collect()
}

fn rehearse(
    study: &Reconstruct,
    channel: usize,
    first: usize,
    length: usize,
    progress: Progress,
) -> Result<Rehearsal, String> {
    let trial = study.shown();
    let (channels, rows) = (trial.frame.channels(), trial.frame.rows());
    let context = CONTEXT_ROWS.max(3 * length).min(rows);
    let start = (first + length / 2).saturating_sub(context / 2).min(rows - context);
    let known = &trial.seen.cells[start * channels..][..context * channels];
    let silent = (first - start..first - start + length).map(|row| row * channels + channel);
    let (silent, mut cells) = (silent.filter(|&cell| !known[cell].is_nan()), known.to_vec());
    silent.clone().for_each(|cell| cells[cell] = f64::NAN);
    let seen = Seen::new(cells, channels);
    let errors = METHODS.map(|method| {
        let fit = trial.recipe(method).fit(&seen, progress)?;
        Ok(Errors::of(known, &fit.estimate, silent.clone(), 0.0))
    });
    Ok(Rehearsal { first, errors: errors.into_iter().collect::<Result<_, String>>()? })
}

fn verdict(rehearsals: &[Rehearsal]) -> Words {
    let is_win =
        |each: &&Rehearsal| each.errors[1..].iter().all(|other| each.errors[0].rmse < other.rmse);
    let (wins, all) = (rehearsals.iter().filter(is_win).count(), rehearsals.len());
    let coverage =
        mean(rehearsals.iter().filter_map(|each| each.errors[0].coverage)).unwrap_or(0.0);
    let facts = format!(
        "MOGP beat both others in {wins} of {}, and its band held {} of the truth.",
        count(all, "rehearsal"),
        percent(coverage)
    );
    match (2 * wins > all, coverage >= SOUND_COVERAGE) {
        (true, true) => Words::Text(format!("{facts} *Here the other sensors do help.*")),
        (true, false) => {
            Words::Warning(format!("{facts} The others help, but the band is too narrow."))
        }
        (false, _) => Words::Warning(format!("{facts} Do not count on the other sensors here.")),
    }
}

pub fn panel(study: &Reconstruct, look: &Look, progress: Progress) -> Result<Panel, String> {
    let (trial, channel) = (study.shown(), study.channel(look));
    let (frame, name) = (&trial.frame, trial.frame.name(channel));
    let silences = hiding::silences(frame, study.spec());
    let own =
        silences.into_iter().filter(|silence| silence.0 == channel).map(|(_, rows)| rows.count());
    let [first, last] = hiding::outage_rows(frame, study.spec());
    let wanted = own.max().filter(|&rows| rows >= LEAST_ROWS).unwrap_or(last + 1 - first);
    let length = wanted.min(frame.rows() / 6).clamp(LEAST_ROWS, CONTEXT_ROWS);
    let places = places(&trial.seen, channel, length);
    if places.is_empty() || !trial.seen.outputs.contains(&channel) {
        return Err(format!(
            "There are too few differing readings of {name} to rehearse an outage."
        ));
    }
    let mut rehearsals = Vec::new();
    for (index, &first) in places.iter().enumerate() {
        let progress =
            &mut |_: &str, _| progress("Rehearsing outages", index as f64 / places.len() as f64);
        rehearsals.push(rehearse(study, channel, first, length, progress)?);
    }
    let spots = |figure: &dyn Fn(&[Errors]) -> Option<f64>| {
        let spot = |each: &Rehearsal| {
            let about = format!("in rows {} to {}", each.first, each.first + length - 1);
            Some(((each.first + length / 2) as f64, figure(&each.errors)?, about))
        };
        Marks::Spots { spots: rehearsals.iter().filter_map(spot).collect(), is_joined: true }
    };
    let mut errors = Lane::new(Axis::new(format!("RMSE of {}", frame.label(channel)))).with(
        "",
        Ink::Faint,
        Marks::Level(0.0),
    );
    for (index, card) in METHODS.map(Method::card).into_iter().enumerate() {
        errors = errors.with(card.name, card.ink, spots(&|errors| errors[index].rmse));
    }
    let card = Method::Mogp.card();
    let coverage = Lane::new(Axis::new("Truth inside the band (%)").over(-4.0..104.0))
        .with("Promised", Ink::Muted, Marks::Level(95.0))
        .with(card.name, card.ink, spots(&|errors| Some(100.0 * errors[0].coverage?)));
    let graph = |lane| {
        Picture::Graph(Graph::new(
            Axis::new("Middle of the outage").over(0.0..frame.rows() as f64),
            vec![lane],
        ))
    };
    Ok(Panel::new(
        "Trust",
        format!("Outages of {length} rows in {name}, rehearsed where it is known"),
    )
    .with(graph(errors))
    .with(graph(coverage))
    .saying(verdict(&rehearsals)))
}
