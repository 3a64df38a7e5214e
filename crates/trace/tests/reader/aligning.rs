use quietmote_trace::{AlignOptions, Gaps};

use crate::harness::{align, lane, lines, read};

/// Rows at these seconds past ten o'clock.
fn log(header: &str, rows: &[(u32, &str)]) -> String {
    lines(header, rows.len(), |row| {
        format!("2024-03-01T10:{:02}:{:02}Z,{}", rows[row].0 / 60, rows[row].0 % 60, rows[row].1)
    })
}

#[test]
fn jitter_is_absorbed_duplicates_are_averaged_and_only_short_gaps_are_filled() {
    let rows = [
        (0, "1"),
        (11, "2"),
        (20, "2"),
        (21, "4"),
        (30, "4"),
        (50, "8"),
        (60, "9"),
        (70, "9"),
        (200, "5"),
        (210, "6"),
        (220, "7"),
    ];
    let (trace, alignment) = align(&log("time,x", &rows), &AlignOptions::default());
    assert_eq!(lane(&trace, 0), format!("1 2 3 4 6* 8 9 9 {}5 6 7", "- ".repeat(12)));
    let coverage = &alignment.coverage[0];
    assert_eq!((coverage.measured, coverage.filled, coverage.absent), (10, 1, 12));
    assert!(trace.notes.contains(&"Values interpolated across short gaps: 1.".to_owned()));
}

#[test]
fn a_node_that_starts_late_or_dies_is_absent_then() {
    let rows = [(0, "1,,7"), (10, "2,,7"), (20, "3,5,7"), (30, ",6,7"), (40, ",7,7")];
    let (trace, _) = align(&log("time,a,b,c", &rows), &AlignOptions::default());
    assert_eq!([lane(&trace, 0), lane(&trace, 1)], ["1 2 3 - -", "- - 5 6 7"]);
}

#[test]
fn a_log_of_changes_holds_its_value_until_it_is_unavailable() {
    let rows = [
        (0, "a,100"),
        (10, "a,0"),
        (20, "a,50"),
        (60, "a,unavailable"),
        (80, "a,7"),
        (90, "a,8"),
        (100, "a,9"),
    ];
    let (trace, alignment) =
        align(&log("last_changed,entity_id,state", &rows), &AlignOptions::default());
    assert_eq!(
        (alignment.gaps, &lane(&trace, 0)[..]),
        (Gaps::Hold, "100 0 50 50* 50* 50* - - 7 8 9")
    );

    let unnamed = lines("ts,x", 60, |row| {
        format!("{},{}", 1_709_287_200 + row * 10 + row / 4 * 95, 20 + row % 3)
    });
    assert_eq!(align(&unnamed, &AlignOptions::default()).1.gaps, Gaps::Hold);
}

#[test]
fn stray_rows_do_not_stretch_the_span_unless_asked() {
    let mut file = lines("time,node,x", 90, |row| {
        format!("2024-03-01 10:{:02},n{},{}.5", row / 3, row % 3, row % 7)
    });
    file += "1970-01-01 00:00,n0,3\n2099-01-01 00:00,n1,3\n";
    let (trace, _) = align(&file, &AlignOptions::default());
    assert_eq!(trace.epochs(), 30);
    assert!(trace.notes.iter().any(|note| note.ends_with("where few nodes report: 2.")));
    assert_eq!(
        align(
            "time,x\n2024-03-01 10:00,1\n2024-03-01 10:01,2\n2024-03-01 10:02,2\n9024-03-01 \
             10:03,3\n",
            &AlignOptions::default()
        )
        .0
        .epochs(),
        3
    );

    let everything = AlignOptions { start: Some("1970-01-01".into()), ..Default::default() };
    let error = read(&file).align(None, &everything).unwrap_err().to_string();
    assert!(error.contains("more than the limit of 30 million readings"), "{error}");
}

#[test]
fn the_span_the_epoch_and_the_gaps_can_be_set() {
    let file = log(
        "time,x",
        &[(0, "9"), (10, "1"), (20, "3"), (30, "5"), (40, "7"), (70, "2"), (80, "4"), (90, "9")],
    );
    let (start, end) =
        (Some("2024-03-01 11:00:10+01:00".into()), Some("2024-03-01 10:01:20".into()));
    let options = AlignOptions {
        start,
        end,
        epoch_seconds: Some(20.0),
        gaps: Some(Gaps::Absent),
        ..Default::default()
    };
    assert_eq!(lane(&align(&file, &options).0, 0), "2 6 - 3");
}

#[test]
fn bursts_become_one_epoch_each() {
    let file = lines("ts,x", 100, |row| {
        format!("{},{}", 1_709_287_200 + row / 5 * 900 + row % 5, row / 5 * 2)
    });
    let (trace, alignment) = align(&file, &AlignOptions::default());
    assert_eq!((trace.epochs(), trace.row(19)[0]), (20, 38.0));
    assert_eq!(alignment.epoch_seconds, 900.0);
}

#[test]
fn impossible_readings_are_pointed_out_and_go_only_when_excluded() {
    let file = log("time,temp", &[(0, "20"), (10, "21"), (20, "122.15"), (30, "22"), (40, "21")]);
    let (trace, alignment) = align(&file, &AlignOptions::default());
    let suspects = alignment.suspects.unwrap();
    assert_eq!((suspects.count, suspects.worst, trace.row(2)[0]), (1, 122.15, 122.15));
    let (trace, _) =
        align(&file, &AlignOptions { valid: Some(suspects.valid), ..Default::default() });
    assert_eq!(lane(&trace, 0), "20 21 21.5* 22 21");
}

#[test]
fn successive_slices_are_neighbours_on_the_grid() {
    let file = lines("x", 100, |row| format!("{row}.5"));
    for slices in 2..30 {
        let (trace, _) = align(&file, &AlignOptions { slices: Some(slices), ..Default::default() });
        let side = (slices as f64).sqrt().ceil() as usize;
        let cell =
            |slice: usize| trace.nodes().iter().position(|id| *id == slice.to_string()).unwrap();
        for slice in 1..slices {
            let (here, next) = (cell(slice), cell(slice + 1));
            assert_eq!(
                (here / side).abs_diff(next / side) + (here % side).abs_diff(next % side),
                1,
                "{slices} slices"
            );
            assert_eq!(trace.row(0)[next], trace.row(trace.epochs() - 1)[here] + 1.0);
        }
    }
}

#[test]
fn nodes_that_take_turns_lose_nothing_to_jitter() {
    let line = |row: usize| {
        format!("{},n{},{}.5", 1_709_287_200 + row * 150 + row * row % 7, row % 4, row % 5)
    };
    let (_, alignment) = align(&lines("ts,node,x", 200, line), &AlignOptions::default());
    assert!(
        alignment
            .coverage
            .iter()
            .all(|node| (node.measured, node.filled, node.absent) == (50, 0, 0)),
        "{alignment:?}"
    );
}
