use quietmote_trace::Trace;
use serde_json::json;

use crate::harness::{METHODS, logged, prepare, run, scenario, study, trace};

#[test]
fn no_hidden_reading_reaches_any_method_even_through_scaling() {
    let gaps = json!([{ "channel": "ph", "rows": [5, 9] }]);
    let settings = json!({ "test_share": 0.2, "test_rows": [0], "outage_channel": "do", "gaps": gaps, "svr_search": true });
    let mut river = Trace::river(40, 1);
    let honest = study(&settings, &river);
    let hidden = logged(&honest, "linear", "hidden");
    for channel in 0..4 {
        let readings = river.series_mut(channel).enumerate();
        readings
            .filter(|(row, _)| hidden[4 * row + channel] == true)
            .for_each(|(_, reading)| *reading = 1e9);
    }
    let spoiled = study(&settings, &river);
    for method in METHODS {
        for field in ["estimate", "high", "kept"] {
            assert_eq!(logged(&honest, method, field), logged(&spoiled, method, field), "{method}");
        }
        assert_ne!(run(&honest, method)["rmse"], run(&spoiled, method)["rmse"]);
    }
}

#[test]
fn an_outage_hides_its_first_and_last_rows_and_nothing_else() {
    let settings = json!({ "outage_channel": "b", "outage_rows": [3, 5] });
    let hidden = logged(&study(&settings, &trace(10, 2, |row, _| row as f64)), "linear", "hidden");
    assert_eq!((0..20).filter(|&cell| hidden[cell] == true).collect::<Vec<_>>(), [7, 9, 11]);
}

#[test]
fn each_frame_and_seed_hides_a_different_fifth() {
    let frames = [75, 100, 100].map(|rows| trace(rows, 1, |row, _| row as f64));
    let trials = &run(
        &prepare(&scenario(&json!({ "repeats": 2 })), &frames, None).unwrap(),
        "linear",
    )["trials"];
    let splits: Vec<_> =
        (0..6).map(|trial| trials[trial]["test_rows"].as_array().unwrap()).collect();
    assert_eq!(splits.iter().map(|rows| rows.len()).collect::<Vec<_>>(), [15, 15, 20, 20, 20, 20]);
    assert!((1..6).all(|trial| !splits[..trial].contains(&splits[trial])));
}
