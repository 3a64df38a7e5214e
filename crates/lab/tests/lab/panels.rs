use quietmote_lab::{Axis, Graph, Ink, Lane, Marks, Panel, Picture};

fn thinned(marks: Marks) -> Marks {
    let lane = Lane::new(Axis::default()).with("", Ink::Plain, marks);
    let mut panel = Panel::default().with(Picture::Graph(Graph::new(Axis::default(), vec![lane])));
    panel.thin();
    let Picture::Graph(mut graph) = panel.pictures.remove(0) else { panic!() };
    graph.lanes.remove(0).layers.remove(0).marks
}

#[test]
fn a_thinned_line_keeps_its_spikes_and_its_long_gaps() {
    let height = |x: i32| match x {
        31_337 => 9.0,
        31_338 => -9.0,
        60_000..61_000 => f64::NAN,
        _ => 0.0,
    };
    let points = (0..100_000).map(|x| (f64::from(x), height(x))).collect();
    let Marks::Line(kept) = thinned(Marks::Line(points)) else { panic!() };
    assert!(kept.len() < 2_500 && kept.is_sorted_by(|a, b| a.0 <= b.0));
    assert!(kept.contains(&(31_337.0, 9.0)) && kept.contains(&(31_338.0, -9.0)));
    let mut gaps = kept.iter().filter(|point| point.1.is_nan()).peekable();
    assert!(gaps.peek().is_some() && gaps.all(|point| (60_000.0..61_000.0).contains(&point.0)));
}

#[test]
fn a_thinned_band_holds_the_whole_one() {
    let width = |x: i32| if x == 7_777 { 5.0 } else { 1.0 };
    let points = (0..50_000).map(|x| (f64::from(x), -width(x), width(x))).collect();
    let Marks::Band(kept) = thinned(Marks::Band(points)) else { panic!() };
    assert!(kept.len() <= 1_200);
    assert_eq!(kept.iter().filter(|point| (point.1, point.2) == (-5.0, 5.0)).count(), 1);
}
