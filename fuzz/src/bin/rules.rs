//! A rule of the mobile lab, read and then followed in a small world.

#![no_main]

use std::sync::LazyLock;

use quietmote_fuzz::in_proportion;
use quietmote_lab::{Cell, Lab, Materials, Scenario, Study};
use quietmote_mobile::Mobile;

static MATERIALS: Materials = Materials { traces: Vec::new(), movements: None, seconds: || 0.0 };

/// Every rule shares its world.
static FIRST: LazyLock<Mobile> = LazyLock::new(|| {
    Mobile::prepare(&with_rule("flood"), &MATERIALS, None).expect("the small world is valid")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let scenario = with_rule(&String::from_utf8_lossy(input));
    in_proportion(input, || {
        let Ok(study) = Mobile::prepare(&scenario, &MATERIALS, Some(&FIRST)) else { return };
        study.outline();
        let cells = study.run("rule", &mut |_, _| {}).row.cells;
        let is_wild = |cell: &Cell| matches!(cell, Cell::Number(number) if !number.is_finite());
        assert!(!cells.iter().any(is_wild), "{cells:?}");
    });
});

fn with_rule(rule: &str) -> Scenario {
    let mut scenario = Scenario { lab: Lab::Mobile, ..Scenario::default() };
    let mobile = &mut scenario.mobile;
    (mobile.nodes, mobile.duration_s, mobile.rule) = (5, Some(60.0), rule.to_owned());
    scenario
}
