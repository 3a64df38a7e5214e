//! Every claim in a caption.

use quietmote_lab::{Lesson, Words};
use quietmote_reconstruct::Reconstruct;

use crate::harness::{figure, logged, open, panel};

/// With the answer to each question.
fn steps<const STEPS: usize>(json: &str) -> ([Reconstruct; STEPS], Vec<usize>) {
    let steps = Lesson::from_json(json.as_bytes()).unwrap().steps;
    let studies: Vec<_> = steps.iter().map(|step| open(&step.scenario, None)).collect();
    (studies.try_into().ok().unwrap(), steps.iter().filter_map(|step| step.answer).collect())
}

/// The reading, the estimate and the band's reach.
fn at(study: &Reconstruct, method: &str, row: usize, channel: usize) -> [f64; 3] {
    let value =
        |field| logged(study, method, field)[4 * row + channel].as_f64().unwrap_or(f64::NAN);
    [value("reading"), value("estimate"), value("high") - value("estimate")]
}

#[test]
fn standing_in_for_a_silent_sensor() {
    let ([line, alone, shared, all_silent, spill], answers) =
        steps(include_str!("../../../../assets/lessons/reconstruct-outage.json"));
    assert_eq!(answers, [0]);
    let quarter_hours =
        logged(&line, "linear", "hidden").iter().filter(|&hidden| hidden == true).count();
    let ([peak, guess, _], [before, ..]) = (at(&line, "linear", 52, 3), at(&line, "linear", 27, 3));
    assert!(quarter_hours == 48 && peak - guess > 0.9 * (peak - before) && peak > before + 0.5);

    let reach = |study, method, row| at(study, method, row, 3)[2];
    assert!(reach(&alone, "gp", 52) > 5.0 * reach(&alone, "gp", 10));
    let reaches = [(&alone, "gp"), (&shared, "mogp"), (&all_silent, "mogp")]
        .map(|(study, method)| reach(study, method, 52));
    assert!(reaches[1] < 2.0 / 3.0 * reaches[0] && reaches[2] > 2.0 * reaches[1], "{reaches:?}");
    assert!(figure(&shared, "mogp", "rmse/do") < 0.5 * figure(&shared, "gp", "rmse/do"));
    let words = panel(&shared, "sharing", "mogp").words;
    assert!(
        matches!(&words[0], Words::Text(text) if text.contains("*do* moves with *ph*")),
        "{words:?}"
    );

    let [reading, estimate, reach] = at(&spill, "mogp", 151, 1);
    assert!(reading - estimate > 10.0 * reach, "{reading}, {estimate}, {reach}");
}

#[test]
fn which_readings_are_redundant() {
    let ([all, alone, shared, _, tight, last], answers) =
        steps(include_str!("../../../../assets/lessons/reconstruct-fewest.json"));
    assert_eq!((answers, logged(&all, "gp", "reading").len()), (vec![2, 1], 544));
    let dropped = |study, method| figure(study, method, "dropped_share");
    assert!(dropped(&alone, "gp") > 0.9 && figure(&alone, "gp", "reduced_rmse") <= 0.25);
    assert!(dropped(&shared, "mogp") > dropped(&shared, "gp"));

    let of = |name: &str| figure(&tight, "mogp", &format!("channel_dropped_share/{name}"));
    let shares = ["temp", "cond", "do"].map(of);
    assert!(shares[1] < 0.1 && shares[1] < shares[0].min(shares[2]), "{shares:?}");
    // The sample adds noise of 0.2 µS/cm.
    assert!(0.2 > 0.025 * figure(&tight, "mogp", "trials/0/model/deviations/1"));

    let [spent_mj, saved_mj] = ["energy_mj", "saved_mj"].map(|field| figure(&last, "mogp", field));
    let (dropped, saved) = (dropped(&last, "mogp"), saved_mj / (spent_mj + saved_mj));
    assert!(dropped > 0.25 && saved < 0.1, "{dropped}, {saved}");
}
