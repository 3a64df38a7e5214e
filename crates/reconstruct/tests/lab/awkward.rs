use quietmote_lab::{Panel, Picture, Study};
use quietmote_trace::Trace;
use serde_json::json;

use crate::harness::{METHODS, figure, logged, panel, run, study, trace};

fn wave(row: usize) -> f64 {
    (row as f64 / 5.0).sin() + 0.02 * (row as f64 * 37.0).sin()
}

/// Every method has a result, and every panel a picture or a sentence.
fn assert_sound(trace: &Trace) {
    let study = study(&json!({ "iterations": 40 }), trace);
    for method in METHODS {
        let score = study.run(method, &mut |_, _| {});
        assert!(!score.shown.is_empty(), "{:?}", score.remark());
        assert!(score.row.cells.iter().filter_map(|cell| cell.number()).all(f64::is_finite));
        assert!(logged(&study, method, "estimate").iter().all(|estimate| estimate.is_number()));
        assert!(!format!("{:?}", score.shown).contains("NaN"));
    }
    for id in study.outline().tabs.iter().map(|tab| &tab.id[..]).chain([Panel::PICTURE]) {
        let mut panel = panel(&study, id, "mogp");
        assert!(panel.pictures.len() + panel.words.len() > 0);
        // The main graph's lines have NaN for their gaps.
        panel
            .pictures
            .retain(|picture| id != Panel::PICTURE || !matches!(picture, Picture::Graph(_)));
        let text = format!("{panel:?}");
        assert!(!text.contains("NaN") && !text.contains("inf"), "{id}: {text}");
    }
}

#[test]
fn constant_duplicate_and_almost_empty_channels_give_results() {
    let only = |rows: &[usize], row: usize| if rows.contains(&row) { wave(row) } else { f64::NAN };
    assert_sound(&trace(40, 3, |row, channel| [wave(row), wave(row), 0.1][channel]));
    assert_sound(&trace(40, 4, |row, at| {
        [wave(row), only(&[], row), only(&[7], row), only(&[2, 9, 30], row)][at]
    }));
    assert_sound(&trace(40, 2, |row, channel| [row as f64, f64::from(row > 20)][channel]));
    assert_sound(&trace(20, 2, |_, _| 5.0));
    assert_sound(&trace(20, 2, |row, channel| [1e30, 1e-300][channel] * wave(row)));
    (1..4).for_each(|rows| assert_sound(&trace(rows, 2, |row, channel| wave(row + channel))));
}

#[test]
fn a_channel_that_cannot_be_modelled_is_named() {
    let study =
        study(&json!({}), &trace(20, 3, |row, channel| [wave(row), 7.0, f64::NAN][channel]));
    let notes = study.outline().notes.join(" ");
    assert!(notes.contains("Only one value of b") && notes.contains("No reading of c"), "{notes}");
    let rmse = &run(&study, "mogp")["rmse"];
    assert!(rmse["b"] == 0.0 && rmse.get("c").is_none());
}

#[test]
fn a_duplicate_stands_in_almost_exactly() {
    let study = study(&json!({ "outage_channel": "b" }), &trace(80, 2, |row, _| wave(row)));
    assert!(figure(&study, "mogp", "scaled_rmse") < 0.01);
}

#[test]
fn scaling_a_channel_by_a_million_scales_only_its_own_error() {
    let [plain, scaled] = [1.0, 1_048_576.0].map(|scale| {
        study(&json!({}), &trace(50, 2, |row, channel| [wave(row), scale * wave(row + 3)][channel]))
    });
    for method in METHODS {
        assert_eq!(figure(&plain, method, "rmse/a"), figure(&scaled, method, "rmse/a"));
        assert_eq!(
            1_048_576.0 * figure(&plain, method, "rmse/b"),
            figure(&scaled, method, "rmse/b")
        );
    }
}
