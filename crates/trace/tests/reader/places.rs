use quietmote_trace::{Contents, Document, Point, ReadOptions};

fn open(text: &str) -> Document {
    Document::open("file", text.as_bytes(), &ReadOptions::default(), &mut |_| {}).unwrap()
}

#[test]
fn positions_read_with_or_without_a_header() {
    for text in [
        "a 1.5 2\nb 3 -4\n",
        "Floor plan\nY (m);Node;X (m)\n2;a;1,5\n-4;b;3\n",
        r#"[{"id":"a","x":1.5,"y":2},{"id":"b","x":3,"y":-4}]"#,
    ] {
        assert!(open(text).holds(Contents::Positions), "{text}");
        let positions = open(text).positions().unwrap();
        assert_eq!(
            (positions["a"], positions["b"]),
            (Point { x: 1.5, y: 2.0 }, Point { x: 3.0, y: -4.0 })
        );
    }
    for readings in [
        "epoch,1,2\n0,3,4\n",
        "epoch,x,y\n0,3,4\n",
        "x,y,z\n0.1,0.2,9.8\n",
        "10:00 1 2\n10:01 2 3\n",
    ] {
        assert!(open(readings).holds(Contents::Readings), "{readings}");
    }
}

#[test]
fn degrees_become_metres_even_across_the_date_line() {
    // By the haversine formula, these pairs are 1,284.5 m and 2,223.9 m apart.
    for (rows, metres) in
        [("a,51.05,3.72\nb,51.06,3.7292", 1284.5), ("a,0,179.99\nb,0,-179.99", 2223.9)]
    {
        let positions = open(&format!("station,lat,lon\n{rows}\n")).positions().unwrap();
        assert!((positions["a"].squared_distance(positions["b"]).sqrt() - metres).abs() < 1.0);
    }
}

#[test]
fn links_read_as_a_list_of_pairs() {
    for text in
        [" 1 0 0.75\n 1 2 0.5\n 2 1 0.25\n", "source,target,PDR (%)\n1,0,75\n1,2,50\n2,1,25\n"]
    {
        assert!(open(text).holds(Contents::Links), "{text}");
        let links = open(text).links().unwrap();
        assert_eq!((&links[2].from[..], &links[2].to[..], links[2].delivery), ("2", "1", 0.25));
    }
}
