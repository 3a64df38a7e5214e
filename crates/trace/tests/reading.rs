use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quietmote_trace::{Point, Synthetic, Trace, holds_positions, read_positions, read_trace};

fn rows(trace: &Trace) -> Vec<Vec<Option<f64>>> {
    let present = |value: &f64| (!value.is_nan()).then_some(*value);
    (0..trace.epochs()).map(|epoch| trace.row(epoch).iter().map(present).collect()).collect()
}

fn error(text: &str) -> String {
    read_trace(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}epoch\tBüro\t2\n0\t1.5\t-2\n1\t\t1200.25\n2\t3\t4\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let spellings: [&[u8]; 11] = [
        "epoch,Büro,2\n0,1.5,-2\n1,,1200.25\n2,3,4\n".as_bytes(),
        "\u{feff}Epoch;Büro;2\r\n0;1,5;-2\r\n1;;1.200,25\r\n2;3;4\r\n;;\r\n".as_bytes(),
        b"epoch,B\xfcro,2\n0,1.5,-2\n1,NaN,\"1,200.25\"\n2,3,4",
        &utf16,
        "Roof test,,\n,,\nepoch, Büro, 2,\n\n0, 1.5, \u{2212}2,\n1, N/A, 1200.25,\n2,3,4,\n"
            .as_bytes(),
        "# logged by hand\nepoch  Büro  2\n0  1.5  -2\n1  -  1200.25\n2  3  4\n".as_bytes(),
        "epoch,Büro,2\r2,3,4\r0,1.5,-2\r1,,1200.25\r".as_bytes(),
        "Büro,2\n1.5,-2\n,1200.25\n3,4\n".as_bytes(),
        ",Büro,2\n0,1.5,-2\n1,,1200.25\n2,3,4\n".as_bytes(),
        "when,Büro,2\n2/3/24 10:02,3,4\n2/3/24 10:01,,1200.25\n2/3/24 10:00,1.5,-2\n".as_bytes(),
        "Time (s)|Büro|2\n0.5|1.5|-2\n1.0||1200.25\n1.5|3|4\n".as_bytes(),
    ];
    for bytes in spellings {
        let shown = String::from_utf8_lossy(bytes);
        let trace = read_trace(bytes).unwrap_or_else(|error| panic!("{shown}: {error}"));
        assert_eq!(trace.nodes(), ["Büro", "2"], "{shown}");
        let expected = [[Some(1.5), Some(-2.0)], [None, Some(1200.25)], [Some(3.0), Some(4.0)]];
        assert_eq!(rows(&trace), expected, "{shown}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    assert_eq!(
        error("epoch,a,b\r\n\r\n0,1,2\r\n\r\n1,3,warm\r\n"),
        r#"line 5, column "b": "warm" is not a number"#
    );
    assert_eq!(error("epoch,a,b\n0,1,2\n1,3,4\n2,3"), "line 4 has 2 cells where 3 are expected");
    assert_eq!(error("epoch,a,a\n0,1,2\n"), r#"line 1: the node "a" is named twice"#);
    assert_eq!(error("epoch,a,b\n0,1,inf\n"), r#"line 2, column "b": "inf" is not a number"#);
    assert_eq!(error("\n\n"), "the file is empty");
    assert!(error("epoch,a,b\n").contains("no readings"));
    assert!(error("0,1.5,2.5,7\n1,2,3,7\n").contains("no header"));
    assert!(error("PK\u{3}\u{4}\0\0").contains("binary"));
    assert!(error("time,node,value\n0,1,20\n0,2,21\n").starts_with("line 3 repeats the epoch"));
    assert!(error("epoch,a,b\n0,\"1,234\",2\n").contains("decimals or thousands"));
}

#[test]
fn too_many_nodes_are_refused() {
    let header: Vec<String> = (0..5001).map(|node| format!("n{node}")).collect();
    let text = format!("epoch,{}\n0{}\n", header.join(","), ",1".repeat(5001));
    assert_eq!(error(&text), "there are more than 5000 nodes, which is the limit");
}

#[test]
fn positions_read_with_or_without_a_header() {
    for text in ["a 1.5 2\nb 3 -4\n", "Floor plan\nY (m);Node;X (m)\n2;a;1,5\n-4;b;3\n"] {
        assert!(holds_positions(text.as_bytes()), "{text}");
        let positions = read_positions(text.as_bytes()).unwrap();
        assert_eq!(positions["a"], Point { x: 1.5, y: 2.0 });
        assert_eq!(positions["b"], Point { x: 3.0, y: -4.0 });
    }
    for readings in ["epoch,1,2\n0,3,4\n", "epoch,x,y\n0,3,4\n", "time,1,2\n0,3,4\n"] {
        assert!(!holds_positions(readings.as_bytes()), "{readings}");
    }
}

#[test]
fn synthetic_traces_follow_their_seed() {
    for kind in [Synthetic::WarmPatches, Synthetic::RandomWalk, Synthetic::WhiteNoise] {
        let trace = rows(&kind.generate(5, 30, 7));
        assert_eq!(trace[..20], rows(&kind.generate(5, 20, 7)));
        assert_ne!(trace, rows(&kind.generate(5, 30, 8)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn any_text_gives_a_trace_or_a_message(text in "(epoch|x|y|é|[0-9]|[,;\t \"#.\r\n-]){0,60}") {
        match read_trace(text.as_bytes()) {
            Ok(trace) => prop_assert!(trace.epochs() > 0),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
        if let Ok(positions) = read_positions(text.as_bytes()) {
            prop_assert!(positions.values().all(|point| point.x.is_finite() && point.y.is_finite()));
        }
    }
}
