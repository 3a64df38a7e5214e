use quietmote_lab::Words;
use quietmote_trace::Trace;
use serde_json::json;

use crate::harness::{figure, logged, panel, prepare, scenario, study, trace};

#[test]
fn errors_are_averaged_over_frames_with_their_spread() {
    // A line between the neighbours misses k row² by k.
    let frames = [1.0, 3.0].map(|k| trace(5, 1, |row, _| k * (row * row) as f64));
    let study = prepare(&scenario(&json!({ "test_rows": [1, 3] })), &frames, None).unwrap();
    let expected =
        [("rmse/a", 2.0), ("rmse_spread/a", 2_f64.sqrt()), ("scaled_rmse", 1.0 / 34.8_f64.sqrt())];
    for (field, value) in expected {
        assert!((figure(&study, "linear", field) - value).abs() < 1e-12, "{field}");
    }
    let Words::Table(_, third) = &panel(&study, "tables", "mogp").words[2] else { panic!() };
    assert_eq!(third.rows[4][..2], ["Linear", "2 ± 1.41"]);
}

#[test]
fn coverage_and_energy_follow_from_the_log() {
    for (per, together) in [("row", 4), ("reading", 1)] {
        let study =
            study(&json!({ "message_per": per, "targets": { "do": 0.02 } }), &Trace::river(60, 1));
        let field = |name| logged(&study, "gp", name);
        let (hidden, kept) = (field("hidden"), field("kept"));
        let [low, reading, high] = ["low", "reading", "high"].map(field);
        let holds =
            |&cell: &usize| [&low, &reading, &high].map(|each| each[cell].as_f64()).is_sorted();
        let held = (0..240).filter(|&cell| hidden[cell] == true).filter(holds).count();
        assert!((figure(&study, "gp", "coverage") - held as f64 / 48.0).abs() < 1e-12);

        let mica2_mj = |readings: usize| 0.645 + 0.0144 * (4 + 4 * readings) as f64;
        let messages =
            kept.chunks(together).map(|cells| cells.iter().filter(|&kept| kept == true).count());
        let spent_mj: f64 = messages.filter(|&readings| readings > 0).map(mica2_mj).sum();
        let all_mj = (192 / together) as f64 * mica2_mj(together);
        assert!((figure(&study, "gp", "energy_mj") - spent_mj).abs() < 1e-9);
        assert!((figure(&study, "gp", "saved_mj") - (all_mj - spent_mj)).abs() < 1e-9);
        assert!((0.005..=0.02).contains(&figure(&study, "gp", "channel_reduced_rmse/do")));
    }
}
