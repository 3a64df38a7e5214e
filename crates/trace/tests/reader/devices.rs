use quietmote_trace::{AlignOptions, Devices, ReadOptions, Recording, Trace};

use crate::harness::{lane, lines, read, try_read};

fn devices(recording: &Recording, wanted: Devices) -> Result<Vec<Trace>, String> {
    let found = recording.devices(wanted, &AlignOptions::default());
    found.map(|(traces, _)| traces).map_err(|error| error.to_string())
}

fn two_motes() -> Recording {
    read(lines("time,mote,temperature,humidity", 8, |row| {
        let (minute, mote) = (row / 2, [10, 9][row % 2]);
        format!("2024-05-01 10:0{minute},{mote},{mote}.{minute},{}", 40 + row)
    }))
}

#[test]
fn a_devices_gaps_stay_gaps_and_each_channel_keeps_its_unit() {
    let file = "time,temp (°C),pressure (hPa)\n2024-05-01 10:00,1,900\n2024-05-01 10:15,2,\n\
                2024-05-01 10:30,3,902\n2024-05-01 11:00,5,904\n2024-05-01 11:15,6,905\n";
    let [trace] = &devices(&read(file), Devices::default()).unwrap()[..] else { panic!() };
    assert_eq!([lane(trace, 0), lane(trace, 1)], ["1 2 3 - 5 6", "900 - 902 - 904 905"]);
    assert_eq!(trace.units, ["°C", "hPa"]);
    assert_eq!(trace.column("temperature"), Some(0));
}

#[test]
fn one_long_series_is_not_cut_into_nodes() {
    let file = lines("seconds,level", 1000, |row| format!("{},{}", 5 * row, row % 7));
    let traces = devices(&read(file), Devices::default()).unwrap();
    assert_eq!((traces[0].nodes().len(), traces[0].epochs()), (1, 1000));
}

#[test]
fn among_several_nodes_the_device_is_the_one_named_or_else_the_first() {
    let first = &devices(&two_motes(), Devices::default()).unwrap()[0];
    assert_eq!((&first.name[..], lane(first, 0)), ("9", "9 9.1 9.2 9.3".into()));
    assert!(first.notes.contains(&"The file has 2 nodes, and this is 9.".to_owned()));
    let named = |node| devices(&two_motes(), Devices { node: Some(node), ..Devices::default() });
    assert_eq!(lane(&named("10").unwrap()[0], 1), "40 42 44 46");
    assert_eq!(named("3").unwrap_err(), "there is no node \"3\", only 9, 10");
}

#[test]
fn one_channel_of_every_node_makes_a_device() {
    let wanted = Devices { across: Some("humidity"), ..Devices::default() };
    let trace = &devices(&two_motes(), wanted).unwrap()[0];
    assert_eq!(trace.nodes(), ["9", "10"]);
    assert_eq!(lane(trace, 0), "41 43 45 47");
}

#[test]
fn each_file_can_be_a_device_with_its_own_length() {
    let frame =
        |rows| lines("sample,a,b", rows, |row| format!("{row},{}.5,{}.25", row % 3, row % 2));
    let (long, short) = (frame(9), frame(6));
    let files = [("f10.csv", long.as_bytes()), ("f2.csv", short.as_bytes())];
    let recording = try_read(&files, &ReadOptions::default()).unwrap();
    let traces = devices(&recording, Devices { every_file: true, ..Devices::default() }).unwrap();
    let shapes: Vec<_> = traces.iter().map(|trace| (&trace.name[..], trace.epochs())).collect();
    assert_eq!(shapes, [("f2", 6), ("f10", 9)]);
}

#[test]
fn each_channel_is_judged_by_its_own_range() {
    let file = lines("seconds,temperature,pressure", 30, |row| {
        format!("{},{},{}", 5 * row, if row == 9 { 122 } else { 20 + row % 3 }, 1000 + row % 4)
    });
    let (_, alignment) = read(file).devices(Devices::default(), &AlignOptions::default()).unwrap();
    let unusual: Vec<_> = alignment.notes.iter().filter(|note| note.contains("outside")).collect();
    assert_eq!(
        unusual,
        ["Unusual readings of temperature, outside -35 to 70: 1, such as 122. They are kept."]
    );
    assert_eq!(alignment.suspects, None);
}
