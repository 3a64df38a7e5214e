use quietmote_lab::Panel;

use crate::harness::{Case, GAP, assert_near, prose, series};

const SLEEPERS: [&str; 3] = ["gm", "arima", "hold"];

#[test]
fn four_readings_in_ten_are_sent() {
    let case = Case::river(r#"trace.epochs=1000 trace.channel="temp""#);
    for method in SLEEPERS {
        assert_eq!((case.figure(method, "sent"), case.figure(method, "readings")), (400.0, 1000.0));
        assert_near(case.figure(method, "energy_mj"), 400.0 * (0.645 + 8.0 * 0.0144), 1e-9);
    }
}

#[test]
fn what_happens_during_a_sleep_never_reaches_the_sink() {
    let calm = series(200, |t| 20.0 + libm::sin(t / 9.0));
    let disturbed = series(200, |t| calm[t as usize] + if t % 10.0 < 4.0 { 0.0 } else { t });
    for method in SLEEPERS {
        assert_eq!(
            Case::of(&calm, "").estimates(method),
            Case::of(&disturbed, "").estimates(method)
        );
    }
}

#[test]
fn the_grey_model_continues_the_textbook_series() {
    let readings = [2.874, 3.278, 3.337, 3.390, 3.679, 0.0, 0.0];
    let case = Case::of(&readings, "duty.send=5 duty.predict=2");
    let (plain, text) = (case.estimates("gm"), prose(&case.panel("grey", "gm")));
    assert_eq!(plain[..5], readings[..5]);
    assert_near(plain[5], 3.7507, 1e-4);
    assert_near(plain[6], 3.8928, 1e-4);
    assert!(text.contains("a = −0.0372") && text.contains("b = 3.065"), "{text}");
    let rolling =
        Case::of(&readings, r#"duty.send=5 duty.predict=2 duty.gm_form="rolling""#).estimates("gm");
    assert!(rolling[5] == plain[5] && rolling[6] > plain[6] + 0.01);
}

#[test]
fn the_guard_keeps_a_runaway_from_the_sink_and_says_so() {
    let mut readings = [380.0; 20];
    readings[13] = 1500.0;
    let (guarded, bare) = (Case::of(&readings, ""), Case::of(&readings, "duty.guard=false"));
    assert!(bare.figure("gm", "max_abs_error") > 10_000.0);
    assert_eq!(
        (guarded.figure("gm", "max_abs_error"), guarded.figure("gm", "guarded")),
        (1120.0, 1.0)
    );
    let picture = guarded.panel(Panel::PICTURE, "gm");
    assert!(prose(&picture).contains("the guard stepped in 1 time"));
    assert_eq!(picture.ticks, [14]);
}

#[test]
fn arima_learns_a_trend_across_sleeps() {
    let case = Case::of(&series(600, |t| 0.5 * t + 0.05 * libm::sin(t * t)), "");
    assert!(case.figure("arima", "mad") < 0.2 * case.figure("hold", "mad"));
}

#[test]
fn an_event_is_missed_only_if_it_ends_within_the_sleep() {
    let mut readings = [1.0; 40];
    readings[6] = 3.0;
    readings[18..21].fill(3.0);
    readings[26] = 1.4;
    let case = Case::of(&readings, "duty.max_error=0.5");
    assert_eq!(case.figure("hold", "missed_events"), 1.0);
    assert!(case.run("deadband")["missed_events"].is_null());
}

#[test]
fn a_gap_or_a_loss_leaves_the_last_value() {
    let mut readings = series(20, |t| 1.0 + t);
    readings[1] = GAP;
    let case = Case::of(&readings, "");
    assert_eq!(case.sent("gm"), [0, 2, 3, 10, 11, 12, 13]);
    assert_eq!(case.estimates("gm")[2..9], [4.0; 7]);
    for method in SLEEPERS {
        let run = Case::of(&readings, "faults.loss=1").run(method);
        assert!(run["rmse"].is_null() && run["out_of_bounds"] == 1 && run["lost"] == 7);
    }
}
