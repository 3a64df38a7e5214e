//! The maps show the run that was scored, and presses change it.

use quietmote_lab::mobile::Mobility;
use quietmote_lab::{Entry, Gesture, Ink, Lab, Panel, Shape, Study, Terrain};
use serde_json::Value;

use crate::harness::{Case, assert_near, log, look, maps, number, press, results};

fn places(map: &Terrain) -> Vec<(f64, f64)> {
    let place = |shape: &Shape| match shape {
        Shape::Node { at, about, .. } if about.starts_with("Node") => Some(*at),
        _ => None,
    };
    map.shapes.iter().filter_map(place).collect()
}

#[test]
fn the_replayed_pictures_average_to_the_runs_freshness() {
    let mut case = Case::small().with(|spec| {
        (spec.tolerance, spec.reply_loss, spec.hop_delay_s, spec.range_m) = (0.1, 0.2, 0.9, 130.0);
    });
    case.scenario.battery.capacity_j = Some(0.2);
    let study = case.study();
    let share = |sample: u8| {
        let [_, held] = maps(&study, "probabilistic", 5.0 * f64::from(sample) + 2.5);
        let count =
            |at: usize| held.legend[at].0.split(' ').next().unwrap().parse::<f64>().unwrap();
        Some(count(0) / (count(0) + count(1))).filter(|share| !share.is_nan())
    };
    let (shares, run): (Vec<f64>, _) =
        ((0..60).filter_map(share).collect(), results(&study, "probabilistic"));
    assert_near(shares.iter().sum::<f64>() / shares.len() as f64, number(&run, "freshness"), 1e-12);
    assert!((0.2..0.9).contains(&number(&run, "freshness")) && run["remark"].is_string(), "{run}");
}

#[test]
fn a_reply_is_drawn_on_its_way_and_a_loss_where_it_happened() {
    let case = Case::standing([(80.0, 0.0), (-500.0, 0.0)]);
    let marks = |case: &Case, cursor| -> Vec<(bool, (f64, f64))> {
        let mark = |shape: &Shape| match *shape {
            Shape::Node { at, rim: Ink::Hue(_), .. } => Some((true, at)),
            Shape::Cross { at, .. } => Some((false, at)),
            _ => None,
        };
        maps(&case.study(), "flooding", cursor)[0].shapes.iter().filter_map(mark).collect()
    };
    assert_eq!(marks(&case, 11.75), [(true, (20.0, 0.0))]);
    assert_eq!(marks(&case, 18.0), []);
    assert_eq!(marks(&case.with(|spec| spec.reply_loss = 1.0), 11.75), [(false, (40.0, 0.0))]);
}

#[test]
fn a_press_on_the_map_starts_a_leak_that_a_button_clears() {
    let case = Case::small();
    let touch = |from| {
        let gesture = Gesture { picture: 1, lane: 0, from, to: None };
        case.study().touch(Panel::PICTURE, &look("flooding", 70.6), gesture)
    };
    assert_eq!(touch((-5.0, 20.0)), None);
    let scenario = *touch((100.4, 20.0)).unwrap().scenario.unwrap();
    let leak = scenario.mobile.leaks[0];
    assert_eq!([leak.at_s, leak.x, leak.y], [70.0, 100.0, 20.0]);
    assert!(scenario.link().len() < 300);
    assert_eq!(press(&case.study(), "Clear my leaks", 0.0), None);
    let leaking = Case { scenario, ..case.clone() }.study();
    assert!(number(&results(&leaking, "flooding"), "leak_freshness") < 0.95);
    assert_eq!(press(&leaking, "Clear my leaks", 0.0), Some(case.scenario));
}

#[test]
fn a_change_of_speed_keeps_the_past_and_hurries_the_future() {
    let steady = Case::small().study();
    let scenario = press(&steady, "Faster from here", 100.0).unwrap();
    let faster = Case { scenario, ..Case::small() }.study();
    let past = |study| log(study, "flooding").into_iter().filter(|line| line.time_s < 100.0);
    assert!(past(&steady).eq(past(&faster)));
    assert_eq!(
        places(&maps(&faster, "flooding", 130.0)[0]),
        places(&maps(&steady, "flooding", 220.0)[0])
    );
}

#[test]
fn every_control_and_usual_sweep_is_a_key_of_the_scenario() {
    let case = Case::usual().with(|spec| spec.mobility = Mobility::Group);
    for control in case.study().outline().sections.into_iter().flat_map(|section| section.controls)
    {
        let values: Vec<Value> = match control.entry {
            Entry::Choice(all) => all.iter().map(|(json, _)| json.parse().unwrap()).collect(),
            _ => vec![case.scenario.value_at(&control.key)],
        };
        for value in &values {
            case.scenario.with([(&control.key[..], value)]).unwrap();
        }
    }
    assert!(
        Lab::Mobile
            .profile()
            .sweeps
            .iter()
            .all(|(key, ..)| case.scenario.value_at(key).is_number())
    );
}
