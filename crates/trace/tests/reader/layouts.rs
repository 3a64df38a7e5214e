//! Which columns are nodes, channels, readings, or none of these.

use quietmote_trace::{AlignOptions, ReadOptions, Role};

use crate::harness::{assert_series, lines, read, series, try_read};

fn minute(row: usize) -> String {
    format!("2024-03-01 {:02}:{:02}", row / 60, row % 60)
}

fn wobble(row: usize) -> usize {
    row * row * 7 % 11
}

#[test]
fn a_node_column_is_known_by_its_name_or_by_its_rhythm() {
    for header in ["time,node_id,x", "time,Vlinder,x"] {
        let file =
            lines(header, 40, |row| format!("{},n{},{}.5", minute(row / 2), row % 2, row % 2));
        assert_series(&file, &["n0/x: 20 0.5..0.5", "n1/x: 20 1.5..1.5"]);
    }
    let by_blocks = lines("", 60, |row| {
        format!(
            "{} {} {} {}",
            1_709_287_200 + row % 20 * 30,
            row % 20,
            row / 20 + 1,
            20 + wobble(row)
        )
    });
    assert_series(
        &by_blocks,
        &["1/column 4: 20 20..30", "2/column 4: 20 20..30", "3/column 4: 20 20..30"],
    );
    assert_series(
        "time,station,x\n10:00,007,1.5\n10:00,1E5,2\n10:01,007,2\n10:01,1E5,3\n",
        &["007/x: 2 1.5..2", "1E5/x: 2 2..3"],
    );
}

#[test]
fn statuses_counters_ids_and_flags_are_neither_nodes_nor_channels() {
    let header = "time,weather,seq,packet,logger_sn,x_flag,lat,x,sensor";
    let line = |row| {
        format!(
            "{},{},{},{},8551,0,51.2,{},{}",
            minute(row),
            ["sun", "rain"][row / 7 % 2],
            row * 2,
            row + 5,
            wobble(row),
            500 + wobble(row + 1)
        )
    };
    let found = series(&read(lines(header, 60, line)).inspect()).join(", ").replace("8551/", "");
    assert_eq!(found, "x: 60 0..10, sensor: 60 500..510");
}

#[test]
fn a_short_ramp_is_a_reading_and_t_is_a_temperature() {
    let file = lines("time,a,T", 8, |row| format!("{},{row},{}", minute(row), 20 + row));
    assert_series(&file, &["a: 8 0..7", "T: 8 20..27"]);
}

#[test]
fn a_table_can_be_long_by_node_and_by_channel() {
    let line = |row: usize| {
        format!(
            "{},d{},{},{},{}",
            minute(row / 4),
            row % 2,
            ["temp", "rh"][row / 2 % 2],
            row % 4,
            ["°C", "%"][row / 2 % 2]
        )
    };
    for header in ["time,device,variable,value,unit", "time,device,sensor,value,unit"] {
        let file = lines(header, 24, line);
        assert_series(
            &file,
            &["d0/temp: 6 0..0", "d1/temp: 6 1..1", "d0/rh: 6 2..2", "d1/rh: 6 3..3"],
        );
        let (trace, _) = read(&file).align(Some("humidity"), &AlignOptions::default()).unwrap();
        assert_eq!((trace.row(0), &trace.unit[..]), (&[2.0, 3.0][..], "%"));
    }
}

#[test]
fn columns_of_one_quantity_are_nodes_and_unlike_ones_are_channels() {
    let nodes = |header: &str| {
        let file =
            lines(header, 5, |row| format!("{},1.{row},2.{row},3.{row},4.{row}", minute(row)));
        read(file).align(None, &AlignOptions::default()).unwrap().0.nodes().join(" ")
    };
    assert_eq!(nodes("time,hall,attic,porch,shed"), "hall attic porch shed");
    assert_eq!(nodes("time,hall,attic,porch,battery"), "hall attic porch");
    assert_eq!(nodes("time,hum1,temp1,hum2,temp2"), "temp1 temp2");
    assert_eq!(nodes("time,pH,temp,pressure,battery"), "temp");
}

#[test]
fn files_are_nodes_unless_they_follow_one_another() {
    let file = |header: &str, from: usize, value: f64| {
        lines(header, 5, |row| format!("{},{value}", minute(from + row)))
    };
    let read = |a: &str, b: &str| {
        series(
            &try_read(
                &[("x/hall.csv", a.as_bytes()), ("attic.csv", b.as_bytes())],
                &ReadOptions::default(),
            )
            .unwrap()
            .inspect(),
        )
    };
    let (early, same, late) = (
        file("time,t (SN 1)", 0, 1.5),
        file("time,t (SN 2)", 1, 2.5),
        file("time,t (SN 1)", 5, 2.5),
    );
    assert_eq!(read(&early, &same), ["hall/t (SN 1): 5 1.5..1.5", "attic/t (SN 1): 5 2.5..2.5"]);
    assert_eq!(read(&late, &early), ["t (SN 1): 10 1.5..2.5"]);
}

#[test]
fn any_role_can_be_overridden() {
    let file = lines("time,clock,seq,kind,x", 6, |row| {
        format!("{},{},{row},{},1.5", minute(0), row / 2 * 10, row % 2)
    });
    let roles = [
        ("time", Role::Ignore),
        ("clock", Role::Time),
        ("seq", Role::Value),
        ("kind", Role::Node),
        ("x", Role::Ignore),
    ];
    let options = ReadOptions {
        columns: roles.map(|(name, role)| (name.to_owned(), role)).into(),
        ..Default::default()
    };
    let recording = try_read(&[("file", file.as_bytes())], &options).unwrap();
    assert_eq!(series(&recording.inspect()), ["0/seq: 3 0..4", "1/seq: 3 1..5"]);
    assert_eq!(recording.align(None, &AlignOptions::default()).unwrap().1.epoch_seconds, 10.0);
}

#[test]
fn codes_are_never_readings_and_real_negatives_always_are() {
    let valid = |name: &str, values: &str| {
        let cells: Vec<&str> = values.split(' ').collect();
        read(lines(&format!("time,{name}"), cells.len(), |row| {
            format!("{},{}", minute(row), cells[row])
        }))
        .inspect()
        .series[0]
            .valid
    };
    assert_eq!(valid("temp", "-3.5 -9999 -4 -99 -4.5 -200 NAN MM unavailable -127 -5"), 4);
    assert_eq!(valid("wind", "3.5 99.0 4 99.0 99.0 5"), 3);
    assert_eq!(valid("rssi", "-60 -62 -99 -61"), 4);
    assert_eq!(valid("flux", "-150 -180 -200 -210 -190"), 5);
    assert_eq!(valid("level", "0 -50 -100 -150 -200"), 5);
    assert_eq!(valid("rh", "80 85 99 99 99 90"), 6);
    assert_series("epoch,a\n0,1.5\n1,-9999\n", &["a: 2 -9999..1.5"]);
}

#[test]
fn an_id_can_take_two_columns() {
    let line = |row: usize| {
        format!(
            "{},{},0{},{}.5",
            minute(row / 3),
            [3, 73, 89][row % 3],
            [10, 23, 10][row % 3],
            row % 3
        )
    };
    let file = lines("time,County Code,Site Num,x", 30, line);
    assert_series(
        &file,
        &["010-3/x: 10 0.5..0.5", "023-73/x: 10 1.5..1.5", "010-89/x: 10 2.5..2.5"],
    );
}
