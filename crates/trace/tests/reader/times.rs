use quietmote_trace::{AlignOptions, DateOrder, ReadOptions};

use crate::harness::{align, assert_series, error, lane, lines, read, series, try_read};

#[test]
fn every_spelling_of_one_moment_is_that_moment() {
    let local = "2024-03-21T14:05:00";
    let cases = [
        ("time", "2024-03-21 14:05", ""),
        ("time", "2024/3/21 14:05:00.000", ""),
        ("time", "21.03.2024 14:05", ""),
        ("time", "21/03/24 14.05.00", ""),
        ("time", "3/21/2024 2:05 PM", ""),
        ("time", "03/21/24 02:05:00 p.m.", ""),
        ("time", "21-Mar-2024 14:05:00", ""),
        ("time", "\"March 21, 2024 at 02:05PM\"", ""),
        ("time", "Thu Mar 21 14:05:00 2024", ""),
        ("time", "2024年3月21日 14:05", ""),
        ("time", "20240321T140500", ""),
        ("TIMESTAMP", "202403211405", ""),
        ("date", "45372.58680555556", ""),
        ("date,time", "45372,14:05", ""),
        ("date,time", "20240321,140500", ""),
        ("date,time", "21/03/2024,14:05:00", ""),
        ("Time,Date", "14.05.00,21/03/2024", ""),
        ("date,hour,minute", "2024-03-21,14,5", ""),
        ("year,month,day,hour,min", "2024,3,21,14,5", ""),
        ("Year,DOY,Hour", "2024,81,1405", ""),
        ("time", "2024-03-21T14:05:00Z", "+00:00"),
        ("time", "2024-03-21 14:05:00 UTC", "+00:00"),
        ("time", "\"Thu, 21 Mar 2024 14:05:00 -0330\"", "-03:30"),
        ("time", "2024-03-21T14:05+05:30", "+05:30"),
        ("Time (UTC+1)", "2024-03-21 14:05", "+01:00"),
        ("ts", "1711029900", "+00:00"),
        ("logged", "1711029900000", "+00:00"),
    ];
    for (header, cell, zone) in cases {
        let inspection = read(format!("{header},level\n{cell},7.5\n")).inspect();
        assert_eq!(inspection.first_time, Some(format!("{local}{zone}")), "{cell}");
        assert_eq!(series(&inspection), ["level: 1 7.5..7.5"], "{cell}");
    }
    assert_eq!(
        read("time,x\n3/21/2024 12:05 AM,1\n").inspect().first_time.unwrap(),
        "2024-03-21T00:05:00"
    );
}

#[test]
fn day_and_month_are_told_by_the_whole_column_or_else_asked() {
    let first = |file: &str| read(file).inspect().first_time.unwrap()[..10].to_owned();
    assert_eq!(first("date,x\n03/04/2024,1\n13/04/2024,2\n"), "2024-04-03");
    assert_eq!(first("Date (MM/DD/YYYY),x\n03/04/2024,1\n"), "2024-03-04");
    let overnight = lines("time,x", 8, |hour| {
        format!("0{}/04/2024 {}:00,{hour}.5", 3 + (20 + hour) / 24, (20 + hour) % 24)
    });
    assert_eq!(first(&overnight), "2024-04-03");

    let unclear = "date,x\n01/01/2024,1\n01/02/2024,2\n01/03/2024,3\n";
    assert!(
        error(unclear)
            .starts_with("line 3: the date 01/02/2024 could be \"day-first\" or \"month-first\"")
    );
    let options = ReadOptions { dates: Some(DateOrder::Day), ..Default::default() };
    let last = try_read(&[("file", unclear.as_bytes())], &options).unwrap().inspect().last_time;
    assert_eq!(last.unwrap(), "2024-03-01T00:00:00");
    assert!(
        error("date,x\n13/04/2024,1\n04/14/2024,2\n")
            .contains("line 3: \"04/14/2024\" is not a date")
    );
}

#[test]
fn rows_come_out_in_time_order() {
    for file in [
        "time,x\n2024-03-01 10:02,3\n2024-03-01 10:01,2\n2024-03-01 10:00,1\n2024-03-01 09:59,7\n",
        "time,x\n2024-03-31T01:58+01:00,7\n2024-03-31T01:59+01:00,1\n2024-03-31T03:00+02:00,2\n\
         2024-03-31T03:01+02:00,3\n",
        "time,x\n23:58,7\n23:59,1\n00:00,2\n00:01,3\n",
        "x\n7\n1\n2\n3\n",
    ] {
        assert_eq!(lane(&align(file, &AlignOptions::default()).0, 0), "7 1 2 3", "{file}");
    }
}

#[test]
fn an_uptime_carries_on_after_a_reset() {
    let file = lines("millis,x", 20, |row| format!("{},{}", 1000 * (row % 12), row * 3));
    let (trace, alignment) = align(&file, &AlignOptions::default());
    assert_eq!((trace.epochs(), trace.row(19)[0], alignment.epoch_seconds), (20, 57.0, 1.0));
}

#[test]
fn a_lone_column_is_readings_though_it_rises_or_stands_still() {
    assert_series("2.874\n3.278\n3.337\n", &["column 1: 3 2.874..3.337"]);
    assert_series("21.5\n21.5\n21.5\n", &["column 1: 3 21.5..21.5"]);
    assert_series("1\n2\n3\n", &["column 1: 3 1..3"]);
    assert_series("count\n1\n2\n3\n5\n8\n", &["count: 5 1..8"]);
    assert_series(
        &lines("time,pulses", 40, |row| format!("10:{row:02},{row}")),
        &["pulses: 40 0..39"],
    );
    for clock in ["time\n1\n2\n3\n", "epoch\n0\n1\n2\n"] {
        assert_eq!(error(clock), "no column of readings was found");
    }
}

#[test]
fn a_column_that_stands_still_is_no_clock() {
    assert_series(
        "3.3 20.5\n3.3 19.5\n3.3 21\n",
        &["column 1: 3 3.3..3.3", "column 2: 3 19.5..21"],
    );
}
