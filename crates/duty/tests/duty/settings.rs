use quietmote_lab::{Lab, Study};

use crate::harness::{Case, GAP, scenario, trace};

fn complaint(readings: &[f64], settings: &str) -> String {
    let prepared = Case::prepare(scenario(settings).unwrap(), trace(&[("x", readings)]).into());
    prepared.err().expect(settings).to_string()
}

#[test]
fn a_bad_value_is_refused_by_its_key() {
    for settings in [
        "duty.max_error=-1",
        "duty.max_errors.x=-1",
        "duty.max_errors.y=1",
        "duty.send=0",
        "duty.predict=4000000000",
        "duty.lms_taps=129",
        "duty.lms_max_taps=0",
        "duty.lms_step=3",
        "duty.dbp_window=1",
        "duty.dbp_edge=3 duty.dbp_window=5",
        "duty.tune_on=1.5",
        "duty.heartbeat_epochs=2 duty.min_interval_epochs=3",
        "faults.loss=2",
        r#"faults.loss_by="links""#,
        "battery.capacity_j=0",
    ] {
        let key = settings.split('=').next().unwrap();
        assert!(complaint(&[1.0, 2.0], settings).starts_with(&format!("{key}: ")), "{settings}");
    }
}

#[test]
fn too_few_readings_get_a_clear_word() {
    assert!(complaint(&[1.0, GAP], "").contains("too short"));
    let remark = |settings| Case::of(&[1.0, 2.0, 3.0], settings).run("gm")["remark"].to_string();
    assert!(remark("").contains("too short") && remark("duty.send=2").contains("needs 4"));
}

#[test]
fn every_control_can_be_set_to_what_it_shows() {
    let case = Case::river(r#"duty.max_errors.PH=0.1 radio.model="lorawan""#);
    let controls: Vec<_> =
        case.duty.outline().sections.into_iter().flat_map(|one| one.controls).collect();
    assert!(controls.iter().any(|control| case.scenario.value_at(&control.key) == 0.1));
    for control in controls {
        let same = case.scenario.with([(&control.key[..], &case.scenario.value_at(&control.key))]);
        assert_eq!(Case::sampled(same.unwrap()).run("hold"), case.run("hold"));
    }
}

#[test]
fn the_opening_shows_a_missed_spill_and_has_a_short_link() {
    let case = Case::sampled((Lab::Duty.profile().opening)());
    assert_eq!(case.panel("picture", "gm").ticks, [case.duty.outline().timeline.start]);
    assert!(case.scenario.link().len() < 250);
}
