use quietmote_lab::{Change, Words};
use quietmote_trace::Trace;

use crate::harness::{Case, prose, series};

fn advised(case: &Case) -> Change {
    let button = |words| if let Words::Button(_, change) = words { Some(change) } else { None };
    case.panel("advice", "gm").words.into_iter().find_map(button).unwrap()
}

fn applied(case: &Case) -> (Case, String) {
    let change = advised(case);
    (Case::prepare(*change.scenario.unwrap(), case.trace.clone()).unwrap(), change.method.unwrap())
}

fn temperature() -> Vec<f64> {
    Trace::river(1000, 2).series(0).collect()
}

#[test]
fn the_second_half_scores_the_advice_but_does_not_choose_it() {
    let settings = r#"duty.max_error=0.2 duty.methods=["hold","deadband","lms"]"#;
    let mut noisy = temperature();
    (500..1000).for_each(|epoch| noisy[epoch] += libm::sin((epoch * epoch) as f64));
    let [calm, rough] = [temperature(), noisy].map(|readings| Case::of(&readings, settings));
    let [calm, rough] = [&calm, &rough].map(|case| prose(&case.panel("advice", "gm")));
    assert!(calm.contains("Use *LMS*") && calm != rough);
    assert_eq!(calm.split("It speaks").next(), rough.split("It speaks").next());
}

#[test]
fn the_button_gives_the_run_that_was_scored() {
    let case = Case::of(&temperature(), r#"duty.max_error=0.05 duty.methods=["deadband","lms"]"#);
    let (after, method) = applied(&case);
    let later = after.sent(&method).into_iter().filter(|&epoch| epoch >= 500).count();
    let text = prose(&case.panel("advice", "gm"));
    assert!(text.contains(&format!("speaks in {:.0}%", later as f64 / 5.0)), "{later}: {text}");
    assert!(text.contains(after.run(&method)["channels"]["x"]["settings"].as_str().unwrap()));
}

#[test]
fn a_costly_sensor_makes_it_advise_sleep() {
    let readings = series(400, |t| 50.0 + t / 100.0);
    let method = |sensing| {
        applied(&Case::of(&readings, &format!("duty.max_error=0.5 battery.sense_mj={sensing}"))).1
    };
    assert!(["deadband", "lms", "dbp", "hush"].contains(&&method(0)[..]));
    assert!(["gm", "arima", "hold"].contains(&&method(50)[..]));
}

#[test]
fn it_keeps_to_the_airtime_and_admits_what_that_costs() {
    let link = r#"radio.model="lorawan" radio.spreading_factor=12 battery.epoch_seconds=900"#;
    let case = Case::of(
        &temperature(),
        &format!(r#"{link} duty.max_error=0.02 duty.methods=["deadband"]"#),
    );
    assert_ne!(case.run("deadband")["days_over_budget"], 0);
    assert_eq!(applied(&case).0.run("deadband")["days_over_budget"], 0);
    assert!(prose(&case.panel("advice", "gm")).contains("would break LoRaWAN's airtime budget"));
}

#[test]
fn on_a_lossy_link_it_adds_a_heartbeat() {
    let budget = r#"duty.max_error=0.3 duty.allowed_share=0.05 duty.methods=["lms"]"#;
    let case = Case::of(&temperature(), &format!("{budget} faults.loss=0.2"));
    let (after, _) = applied(&case);
    assert!(after.scenario.duty.heartbeat_epochs > 0);
    assert!(after.figure("lms", "out_of_bounds") < case.figure("lms", "out_of_bounds") / 2.0);
}

#[test]
fn with_losses_and_no_share_allowed_it_does_not_send_everything() {
    let case = Case::of(&temperature(), "duty.max_error=0.3 faults.loss=0.1");
    let (after, method) = applied(&case);
    assert!(after.figure(&method, "sent") < 300.0);
    assert!(prose(&case.panel("advice", "gm")).contains("10% of the readings may be outside"));
}
