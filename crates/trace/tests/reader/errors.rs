use quietmote_trace::{DecimalMark, ReadOptions, Separator};

use crate::harness::{error, lines, series, try_read};

#[test]
fn errors_name_the_line_and_the_cause() {
    for (file, cause) in [
        (
            "epoch,a,b\r\n\r\n0,1,2\r\n\r\n1,3,warm\r\n",
            r#"line 5, column "b": "warm" is not a number"#,
        ),
        ("epoch,a,b\n0,1,2\n1,3,4\n2,3", "line 4 has 2 cells where 3 are expected"),
        ("epoch,a,a\n0,1,2\n", r#"line 1: the node "a" is named twice"#),
        ("epoch,a,b\n0,1,inf\n1,2,3\n", r#"line 2, column "b": "inf" is not a number"#),
        ("epoch,a,b\n0,1.5,2\n1,1.5,2\n1,2.5,3\n", "line 4 repeats epoch 1"),
        ("time,a\n10:00,1.5\n10:01,\"2\n10:02,3\n", "line 3 opens a quote that is never closed"),
        ("\n\n", "the file is empty"),
        ("epoch,a,b\n", "no column of readings"),
        ("Dear reader,\nthere are no numbers here.\n", "no column of readings"),
        ("a,b\n1,2\n\u{1}\0\0\u{2}", "line 3 holds binary data"),
        (
            "[\n{\"a\": 1},\n{\"a\": 2",
            "JSON file is cut short or damaged (EOF while parsing an object at line 3",
        ),
    ] {
        assert!(error(file).contains(cause), "{file}: {}", error(file));
    }
}

#[test]
fn what_could_be_read_two_ways_is_asked_and_can_be_answered() {
    let answer = |file: &str, options| {
        series(&try_read(&[("file", file.as_bytes())], &options).unwrap().inspect())
    };
    let thousands = "time\tx\n10:00\t1,234\n10:01\t1,250\n";
    assert!(
        error(thousands)
            .starts_with("line 2: the comma in \"1,234\" could mark decimals or thousands")
    );
    assert_eq!(
        answer(thousands, ReadOptions { decimal: Some(DecimalMark::Point), ..Default::default() }),
        ["x: 2 1234..1250"]
    );
    let pairs = "21,5\n20,75\n21,0\n";
    assert!(error(pairs).starts_with("line 1: \"21,5\" could be one number or two"));
    assert_eq!(
        answer(pairs, ReadOptions { separator: Some(Separator::None), ..Default::default() }),
        ["column 1: 3 20.75..21.5"]
    );
}

#[test]
fn too_many_columns_nodes_or_keys_are_refused() {
    assert!(
        error(lines("", 5000, |row| format!("{{\"key{row}\":1}}"))).contains("share so few keys")
    );
    assert!(
        error(format!("epoch{}\n0{}\n", ",n".repeat(6001), ",1".repeat(6001)))
            .contains("more than 6000 columns")
    );
    assert!(
        error(lines("time,node,x", 6000, |row| format!("10:00,n{row},1.5")))
            .contains("more than 5000 nodes")
    );
}
