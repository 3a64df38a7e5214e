//! Each caption's numbers and claims, against its step's own run.

use quietmote_lab::format::{energy, percent};
use quietmote_lab::{Lesson, Step, Study};

use crate::harness::Case;

struct Shown {
    step: Step,
    case: Case,
}

fn lesson(name: &str) -> [Shown; 5] {
    let path = format!("{}/../../assets/lessons/duty-{name}.json", env!("CARGO_MANIFEST_DIR"));
    let steps = Lesson::from_json(&std::fs::read(path).unwrap()).unwrap().steps;
    let show = |step: Step| {
        let (case, view) = (Case::sampled(step.scenario.clone()), &step.view);
        let outline = case.duty.outline();
        assert!(outline.tabs.iter().any(|tab| Some(&tab.id) == view.tab.as_ref()));
        assert!(view.epoch.unwrap() < outline.timeline.steps);
        Shown { step, case }
    };
    <[Step; 5]>::try_from(steps).unwrap().map(show)
}

impl Shown {
    #[track_caller]
    fn says(&self, words: &str) {
        assert!(self.step.caption.contains(&words.replace('\u{a0}', " ")), "{words}");
    }

    fn answer(&self) -> &str {
        &self.step.choices[self.step.answer.unwrap()]
    }

    /// The watched method's.
    fn figure(&self, field: &str) -> f64 {
        self.case.figure(self.step.view.method.unwrap(), field)
    }

    fn ph(&self) -> Vec<f64> {
        self.case.trace.series(self.case.trace.column("ph").unwrap()).collect()
    }

    fn errors(&self, method: &str) -> Vec<f64> {
        let pairs = self.ph().into_iter().zip(self.case.estimates(method));
        pairs.map(|(reading, estimate)| (reading - estimate).abs()).collect()
    }
}

#[test]
fn the_saving_is_sixty_per_cent_of_the_radio_and_little_of_the_battery() {
    let [awake, first_question, asleep, second_question, whole] = lesson("saving");
    for shown in [&awake, &asleep] {
        shown.says(&format!("*{} messages*", shown.figure("sent")));
        shown.says(&format!("*{}*", energy(shown.figure("energy_mj"))));
    }
    let fewer = format!("{} fewer", percent(1.0 - asleep.figure("sent") / awake.figure("sent")));
    assert_eq!(first_question.answer(), fewer);
    asleep.says(&fewer);
    asleep.says(&format!("*{:.1} times*", asleep.figure("life_days") / awake.figure("life_days")));

    let mut scenario = whole.step.scenario.clone();
    scenario.duty.predict = 0;
    second_question.says(&format!("{} mW", scenario.battery.sleep_mw));
    let (before, after) =
        (Case::sampled(scenario).figure("gm", "life_days"), whole.figure("life_days"));
    whole.says(&format!("From *{:.1} years* to *{:.1} years*", before / 365.25, after / 365.25));
    whole.says(&format!("*{} longer*", percent(after / before - 1.0)));
    assert_eq!(
        second_question.answer(),
        format!("About {:.0}% longer", 100.0 * (after / before - 1.0))
    );
    let idle_mj = whole.figure("idle_energy_mj");
    whole.says(&format!("*{:.0}%*", 100.0 * idle_mj / (idle_mj + whole.figure("energy_mj"))));
}

#[test]
fn every_schedule_misses_the_spill_and_a_deadband_does_not() {
    let [rise, first_question, spill, second_question, deadband] = lesson("sleep");
    let ph = spill.ph();
    assert!(
        ph[529] > ph[510] + 0.1 && rise.errors("gm")[495..=535].iter().all(|&error| error <= 0.05)
    );
    assert!(ph[604] > 8.3 && ph[605] < 8.0 && ph[610] > 8.2);
    spill.says(&format!("*{}*", ph[606]));
    for method in ["gm", "arima", "hold"] {
        assert!(
            spill.errors(method)[606] > 0.45 && spill.case.figure(method, "missed_events") == 1.0
        );
    }
    assert_eq!(first_question.answer(), "None of them");
    second_question.says(&format!("*{} messages*", second_question.figure("sent")));
    assert!(second_question.answer() == "Under 100" && deadband.figure("sent") < 100.0);
    deadband.says(&format!("*{} messages*", deadband.figure("sent")));
    assert!(deadband.figure("max_abs_error") <= 0.05);
}

#[test]
fn a_loss_harms_lms_for_longer_than_a_deadband() {
    let [clean, question, deadband, lms, heartbeat] = lesson("loss");
    clean.says(&format!("*{} messages*", clean.case.figure("deadband", "sent")));
    clean.says(&format!("only *{}*", clean.figure("sent")));
    assert!(
        ["deadband", "lms"].iter().all(|method| clean.case.figure(method, "max_abs_error") <= 0.05)
    );
    for shown in [&deadband, &lms, &heartbeat] {
        shown.says(&format!("*{}*", percent(shown.figure("out_of_bounds"))));
    }
    assert!(
        question.answer() == "LMS"
            && lms.figure("out_of_bounds") > deadband.figure("out_of_bounds")
    );
    let errs_after_an_arrival = |method: &str| {
        let (events, errors) = (lms.case.events(method), lms.errors(method));
        let mut has_arrived = false;
        events.iter().any(|line| {
            has_arrived =
                if line["bytes"].is_null() { has_arrived } else { line["lost"].is_null() };
            has_arrived && errors[line["epoch"].as_u64().unwrap() as usize] > 0.05
        })
    };
    assert!(errs_after_an_arrival("lms") && !errs_after_an_arrival("deadband"));
    heartbeat.says(&format!("every {} epochs", heartbeat.step.scenario.duty.heartbeat_epochs));
    heartbeat.says(&format!("*{} messages*", heartbeat.figure("sent")));
    assert!(heartbeat.figure("sent") > deadband.figure("sent"));
}
