use quietmote_lab::duty::Method;
use quietmote_lab::{Gesture, Marks, Panel, Picture, Study, Words};

use crate::harness::{Case, GAP, series, trace};

fn press(picture: usize, lane: usize, from: (f64, f64)) -> Gesture {
    Gesture { picture, lane, from, to: None }
}

#[test]
fn no_panel_or_row_shows_nan_on_an_awkward_series() {
    let wild = series(60, |t| if t % 10.0 == 3.0 { 1e30 } else { 1e-30 * t });
    let holed = series(60, |t| if t % 10.0 < 4.0 { GAP } else { -t });
    let traces =
        [&[1.0, 2.0][..], &[0.0; 60], &wild, &holed].map(|readings| trace(&[("x", readings)]));
    let with_a_dead_channel = trace(&[("x", &[GAP; 60]), ("y", &wild)]);
    for trace in traces.into_iter().chain([with_a_dead_channel]) {
        for settings in [
            "",
            r#"duty.max_error=0 duty.predict=0 radio.model="lorawan""#,
            "duty.guard=false duty.predict=1000000 duty.tune_on=0",
            "faults.loss=1 duty.send=1 radio.send_mj=0 radio.send_mj_per_byte=0",
        ] {
            let case = Case::new(trace.clone(), settings);
            let tabs = case.duty.outline().tabs;
            for method in Method::ALL.iter().map(|method| method.card().id) {
                let mut text = format!("{:?}", case.duty.run(method, &mut |_, _| {}));
                for id in tabs.iter().map(|tab| &tab.id[..]).chain([Panel::PICTURE]) {
                    let mut panel = case.panel(id, method);
                    assert!(!panel.pictures.is_empty() || !panel.words.is_empty());
                    // In a graph NaN is a gap, and a specification may speak of it.
                    panel.pictures.retain(|picture| matches!(picture, Picture::Heat(_)));
                    text += &if id == "export" { String::new() } else { format!("{panel:?}") };
                }
                assert!(!text.contains("NaN") && !text.contains('∞'), "{settings}: {text}");
            }
        }
    }
}

#[test]
fn the_picture_covers_its_window_and_a_press_selects_a_lane() {
    let case = Case::river("");
    let look = quietmote_lab::Look { window: 100.0..120.0, ..case.look("gm") };
    let panel = case.duty.panel(Panel::PICTURE, &look, &mut |_, _| {});
    let [Picture::Graph(graph)] = &panel.pictures[..] else { panic!() };
    let marks =
        |name: &str| &graph.lanes[0].layers.iter().find(|one| one.name == name).unwrap().marks;
    assert_eq!(*marks("Asleep"), Marks::Spans(vec![103.5..109.5, 113.5..119.5]));
    assert!(matches!(marks("Truth"), Marks::Line(points) if points.len() == 21));
    let selected =
        |lane| case.duty.touch(Panel::PICTURE, &look, press(0, lane, (0.0, 0.0)))?.channel;
    assert_eq!([0, 2, 4].map(selected), [None, Some("ph".to_owned()), None]);
}

#[test]
fn a_pressed_point_of_the_frontier_gives_that_very_run() {
    let case = Case::river(r#"trace.channel="do" duty.methods=["gm","lms"]"#);
    let Picture::Graph(graph) = &case.panel("frontier", "gm").pictures[0] else { panic!() };
    for layer in &graph.lanes[0].layers[..2] {
        let Marks::Spots { spots, .. } = &layer.marks else { panic!() };
        let (rmse, joules, _) = spots[4];
        let change =
            case.duty.touch("frontier", &case.look("gm"), press(0, 0, (rmse, joules))).unwrap();
        let (after, method) = (Case::sampled(*change.scenario.unwrap()), change.method.unwrap());
        assert_eq!(
            (after.figure(&method, "rmse"), after.figure(&method, "energy_mj") / 1000.0),
            (rmse, joules)
        );
    }
}

#[test]
fn a_method_without_error_is_named_under_the_frontier() {
    let case =
        Case::river(r#"trace.channel="do" duty.max_error=1e-9 duty.methods=["gm","deadband"]"#);
    let panel = case.panel("frontier", "gm");
    assert!(matches!(&panel.words[0], Words::Text(text) if text.ends_with(": Deadband.")));
}

#[test]
fn the_papers_table_is_the_error_while_asleep_and_sets_the_schedule() {
    let case = Case::river(r#"trace.channel="temp" trace.epochs=1000"#);
    let change = case.duty.touch("paper", &case.look("gm"), press(0, 0, (1.0, 1.0))).unwrap();
    let after = Case::sampled(*change.scenario.unwrap());
    assert_eq!((after.scenario.duty.send, after.scenario.duty.predict), (6, 4));
    let Picture::Heat(heat) = &after.panel("paper", "gm").pictures[0] else { panic!() };
    assert_eq!(heat.marked, Some((1, 1)));
    crate::harness::assert_near(
        heat.cells[6].0.parse().unwrap(),
        after.figure("gm", "mape") / 0.4,
        0.001,
    );
}
