use quietmote_lab::{Gesture, Lab, Look, Panel, Scenario, Study, Words};
use quietmote_reconstruct::Reconstruct;

use crate::harness::{METHODS, logged, open, panel, run};

fn opening() -> Scenario {
    (Lab::Reconstruct.profile().opening)()
}

/// In the lane of pH.
fn touch(study: &Reconstruct, from: f64, to: Option<f64>) -> Scenario {
    let gesture = Gesture { picture: 0, lane: 2, from: (from, 0.0), to: to.map(|to| (to, 0.0)) };
    *study.touch(Panel::PICTURE, &Look::default(), gesture).unwrap().scenario.unwrap()
}

#[test]
fn drags_merge_a_press_undoes_and_a_button_clears() {
    let rows = |scenario: &Scenario| -> Vec<_> {
        scenario.reconstruct.gaps.iter().map(|gap| gap.rows).collect()
    };
    let mut scenario = opening();
    for (from, to) in [(20.2, Some(9.7)), (99.6, None), (18.0, Some(25.0)), (130.0, Some(900.0))] {
        scenario = touch(&open(&scenario, None), from, to);
    }
    assert_eq!(rows(&scenario), [[100, 100], [10, 25], [130, 135]]);
    let study = open(&scenario, None);
    assert_eq!(rows(&touch(&study, 12.0, None)), [[100, 100], [130, 135]]);
    let Words::Button(_, change) = &panel(&study, Panel::PICTURE, "linear").words[0] else {
        panic!()
    };
    assert_eq!(change.scenario.as_deref(), Some(&opening()));
    assert!(opening().link().len() < 280 && scenario.link().len() < 500);
}

#[test]
fn a_gap_in_one_channel_widens_the_band_of_another() {
    let width = |study: &Reconstruct| {
        let [low, high] =
            ["low", "high"].map(|end| logged(study, "mogp", end)[4 * 52 + 3].as_f64().unwrap());
        high - low
    };
    let before = open(&opening(), None);
    assert!(width(&open(&touch(&before, 28.0, Some(75.0)), Some(&before))) > 1.3 * width(&before));
}

#[test]
fn a_changed_study_is_the_same_as_one_opened_afresh() {
    let mut scenario = opening();
    (scenario.trace.epochs, scenario.reconstruct.outage_rows) = (40, None);
    let mut study = open(&scenario, None);
    let edits: [fn(&mut Scenario); 5] = [
        |_| {},
        |scenario| scenario.reconstruct.target = 0.1,
        |scenario| (scenario.reconstruct.latents, scenario.reconstruct.svr_c) = (2, 1.0),
        |scenario| *scenario = touch(&open(scenario, None), 3.0, None),
        |scenario| scenario.radio.send_mj = Some(2.0),
    ];
    for edit in edits {
        edit(&mut scenario);
        study = open(&scenario, Some(&study));
        let fresh = open(&scenario, None);
        METHODS.iter().for_each(|method| assert_eq!(run(&study, method), run(&fresh, method)));
    }
}
