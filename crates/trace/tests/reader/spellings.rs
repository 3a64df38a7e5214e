//! One table, however it was saved or typed.

use quietmote_trace::AlignOptions;

use crate::harness::{assert_series, lane, read};

#[test]
fn a_table_of_epochs_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}epoch\tBüro\t2\n0\t1.5\t-2\n1\t\t1200.25\n2\t3\t4\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let spellings: [&[u8]; 10] = [
        "epoch,Büro,2\n0,1.5,-2\n1,,1200.25\n2,3,4\n".as_bytes(),
        "\u{feff}Epoch;Büro;2\r\n0;1,5;-2\r\n1;;1.200,25\r\n2;3;4\r\n;;\r\n".as_bytes(),
        b"epoch,B\xfcro,2\n0,1.5,-2\n1,NaN,\"1,200.25\"\n2,3,4",
        &utf16,
        "Roof test,,\n,,\nepoch, Büro, 2,\n\n0, 1.5, \u{2212}2,\n1, N/A, 1200.25,\n2,3,4,\n"
            .as_bytes(),
        "# logged at the site\nepoch  Büro  2\n0  1.5  -2\n1  -  1200.25\n2  3  4\n".as_bytes(),
        "epoch,Büro,2\r2,3,4\r0,1.5,-2\r1,,1200.25\r".as_bytes(),
        "Büro,Remarks,2,epoch\n1.5,checked,-2,0\n,,1200.25,1\n3,ok,4,2\n".as_bytes(),
        "epoch,Büro,2\n-,°C,°C\n0,1.5,-2\n1,,1200.25\n2,3,4\nEnd of file\n".as_bytes(),
        "| epoch | Büro | 2 |\n|---|---|---|\n| 0 | 1.5 | -2 |\n| 1 | | 1200.25 |\n| 2 | 3 | 4 |\n"
            .as_bytes(),
    ];
    for bytes in spellings {
        let shown = String::from_utf8_lossy(bytes);
        let (trace, _) = read(bytes).align(None, &AlignOptions::default()).unwrap();
        assert_eq!(trace.nodes(), ["Büro", "2"], "{shown}");
        assert_eq!([lane(&trace, 0), lane(&trace, 1)], ["1.5 - 3", "-2 1200.25 4"], "{shown}");
    }
}

#[test]
fn headers_are_found_among_titles_comments_and_units() {
    let rows = "2024-03-01 10:00,21.5,40\n2024-03-01 10:10,22,41\n2024-03-01 10:20,22.5,45\n";
    for top in [
        "time,temp,rh\n",
        "Logger 7\nSerial:,8551\nStarted:,2024-03-01 09:58\n\ntime,temp,rh\n",
        "# time,temp,rh\n",
        "time,temp,rh\n,degC,%\n,Avg,Smp\n",
        ",[°C],[%]\ntime,temp,rh\n",
        "Model,Serial,Firmware\nX1,8551,2.04\ntime,temp,rh\n",
        "\"time\", \"temp\", \"rh\"\n",
    ] {
        assert_series(&format!("{top}{rows}"), &["temp: 3 21.5..22.5", "rh: 3 40..45"]);
    }
    assert_series(rows, &["column 2: 3 21.5..22.5", "column 3: 3 40..45"]);
    assert_series(
        &format!("time temp rh\n{}", rows.replace(',', " ")),
        &["temp: 3 21.5..22.5", "rh: 3 40..45"],
    );
    assert_eq!(read(format!(",[°C],[%]\ntime,temp,rh\n{rows}")).inspect().series[0].unit, "°C");
}

#[test]
fn quoted_decimal_commas_beside_clocks_are_no_log_of_pairs() {
    for file in [
        "Date,Time,x\n13/03/2004,18:00:00,\"2,6\"\n",
        "\"Date\";\"Time\";\"x\"\n\"13/03/2004\";\"18:00:00\";\"2,6\"\n",
    ] {
        assert_series(file, &["x: 1 2.6..2.6"]);
    }
}

#[test]
fn one_column_is_one_series() {
    assert_series("21.5\n22\n-3\n", &["column 1: 3 -3..22"]);
    assert_series("level\n21,5\n22,25\n21,0\n", &["level: 3 21..22.25"]);
    assert_series("Water level\n5\n7\n6\n", &["Water level: 3 5..7"]);
}

#[test]
fn units_in_cells_and_noise_between_rows_are_understood() {
    let file = "time,temp,rh\n10:00,21.5 °C,40%\nrebooting...\ntime,temp,rh\n10:01,22 \
                °C,ERR\n10:02,23 °C,42%\n10:0";
    assert_series(file, &["temp: 3 21.5..23", "rh: 2 40..42"]);
    let notes = read(file).inspect().notes.join("\n");
    assert!(notes.contains("line 5, column \"rh\": \"ERR\" is not a number"), "{notes}");
    assert!(
        notes.contains("Line 7 was left out: it has 1 of 3 cells, so the file seems cut short"),
        "{notes}"
    );
}

#[test]
fn logs_of_pairs_read_like_tables() {
    for file in [
        "t=1, temp=21.5, rh=40\nt=2, temp=22, rh=41\n",
        "10:00:01.250 -> temp: 21.5 C rh: 40 %\n10:00:02.250 -> temp: 22 C rh: 41 %\n",
        "Starting up\ntemp: 21.5\nrh: 40\ntemp: 22\nrh: 41\n",
        "[2024-03-01 10:00:00] temp=21,5; rh=40\n[2024-03-01 10:01:00] temp=22,0; rh=41\n",
        "temp:21.5,rh:40\ntemp:22,rh:41\n",
        "air temp=21.5,rh=40i 1709287200000000000\nair temp=22,rh=41i 1709287260000000000\n",
    ] {
        let found = crate::harness::series(&read(file).inspect()).join(", ").replace("air ", "");
        assert_eq!(found, "temp: 2 21.5..22, rh: 2 40..41", "in:\n{file}");
    }
}

#[test]
fn json_reads_flat_nested_and_in_columns() {
    let uplink = |minute, temp| {
        format!(
            r#"{{"result":{{"end_device_ids":{{"device_id":"eui-1","application_ids":{{"application_id":"farm"}},"dev_eui":"0004A30B001C0530"}},"received_at":"2024-03-01T10:0{minute}:00.5Z","uplink_message":{{"f_port":1,"f_cnt":{minute},"decoded_payload":{{"bytes":[],"temp":{temp}}},"rx_metadata":[{{"gateway_ids":{{"gateway_id":"a"}},"channel_index":3}},{{"gateway_ids":{{"gateway_id":"b"}}}}],"settings":{{"frequency":"868100000","spreading_factor":7}}}}}}}}"#
        )
    };
    assert_series(
        &format!("{}\n{}\n", uplink(1, 21.5), uplink(2, 22.0)),
        &["eui-1/temp: 2 21.5..22"],
    );
    for file in [
        r#"[{"ts":1709287200,"temp":21.5,"rh": NaN},{"ts":1709287260,"temp":"22"}]"#,
        "[\n  {\"ts\":1709287200,\"temp\":21.5},\n  {\"ts\":1709287260,\"temp\":22}\n]",
        r#"{"channel":{"id":9,"name":"x","field1":"Temp"},"feeds":[{"created_at":"2024-03-01T10:00:00Z","entry_id":1,"temp":"21.5"},{"created_at":"2024-03-01T10:01:00Z","entry_id":2,"temp":"22"}]}"#,
        r#"{"elevation":38,"hourly":{"time":["2024-03-01T10:00","2024-03-01T11:00"],"temp":[21.5,22]}}"#,
        r#"{"results":[{"series":[{"columns":["time","temp"],"values":[[1709287200000,21.5],[1709287260000,22]]}]}]}"#,
        "2024-03-01T10:00:00Z {\"temp\":21.5}\n2024-03-01T10:01:00Z {\"temp\":22}\n{\"temp\":2",
    ] {
        assert_series(file, &["temp: 2 21.5..22"]);
    }
    let by_key = r#"{"temp":[{"ts":1709287200000,"value":"21.5"}],"rh":[{"ts":1709287200000,"value":"40"}]}"#;
    assert_series(by_key, &["temp: 1 21.5..21.5", "rh: 1 40..40"]);
    let by_time =
        r#"{"1709287200":{"temp":21.5},"1709287260":{"temp":22},"1709287320":{"temp":23}}"#;
    assert_series(by_time, &["temp: 3 21.5..23"]);
}

#[test]
fn the_oddities_of_real_loggers_are_understood() {
    for (file, expected) in [
        (
            "Date/Time,Unit,Value\n06.03.24 04:50,C,11,25\n06.03.24 05:00,C,12\n06.03.24 \
             05:10,C,-1,5\n",
            "Value: 3 -1.5..12",
        ),
        ("time\u{a0}\u{a0}x\u{a0}y\n10:00 1.5 2\n", "x: 1 1.5..1.5, y: 1 2..2"),
        ("Time,Power\n10:00,900 W\n10:01,1.5 kW\n", "Power: 2 900..1500"),
        (
            "\t\tHi\tLow\nDate\tTime\tTemp\tTemp\n3/25/24\t9:00 a\t4.5\t3.5\n",
            "Hi Temp: 1 4.5..4.5, Low Temp: 1 3.5..3.5",
        ),
        (
            "\"time\" \"x\"\n\"1\" 2024-03-05 09:00:00 4.5\n\"2\" 2024-03-05 09:10:00 5.5\n",
            "x: 2 4.5..5.5",
        ),
        (
            "09:03:58.219 -> Temperature: 11.5°C 52.7°F\n09:03:59.219 -> Temperature: 12.5°C \
             54.5°F\n",
            "Temperature: 2 11.5..12.5",
        ),
        (
            "[2024-03-05 09:00:19] info: topic 'z/hall', payload '{\"x\":4.5}'\n[2024-03-05 \
             09:01:19] info: topic 'z/hall', payload '{\"x\":5}'\n",
            "x: 2 4.5..5",
        ),
    ] {
        assert_eq!(
            crate::harness::series(&read(file).inspect()).join(", "),
            expected,
            "in:\n{file}"
        );
    }
    let cooja = crate::harness::lines("", 8, |row| {
        format!("00:{:02}.100\tID:{}\t[INFO: App ] temp={row}.5", row * 5, row % 2)
    });
    assert_series(&cooja, &["0/temp: 4 0.5..6.5", "1/temp: 4 1.5..7.5"]);
    let frozen = crate::harness::lines("time,flow", 40, |row| {
        format!("10:{row:02},{}", if row < 25 { "Ice" } else { "7.5" })
    });
    assert_series(&frozen, &["flow: 15 7.5..7.5"]);
}
