use std::io::Write;

use flate2::write::GzEncoder;
use proptest::prelude::*;
use quietmote_trace::Movements;

use crate::harness::lines;

const TABLE: &str = "time,node,x,y\n0,a,1.5,2\n0,b,5,6\n10,a,3,4\n10,b,7,8\n";
const TABLE_TRACKS: [&str; 2] = ["a: 0 (1.5, 2), 10 (3, 4)", "b: 0 (5, 6), 10 (7, 8)"];

#[track_caller]
fn tracks(name: &str, file: impl AsRef<[u8]>) -> Vec<String> {
    let Movements { ids, waypoints, .. } = Movements::read(name, file.as_ref()).unwrap();
    let tell = |(id, track): (String, Vec<(f64, quietmote_trace::Point)>)| {
        let stops: Vec<_> =
            track.iter().map(|(time, at)| format!("{time} ({}, {})", at.x, at.y)).collect();
        format!("{id}: {}", stops.join(", "))
    };
    ids.into_iter().zip(waypoints).map(tell).collect()
}

#[test]
fn an_ns2_order_interrupts_the_one_under_way() {
    let script = "# made by hand\n$node_(10) set X_ 0\n$node_(10) set Y_ 0\n$node_(10) set Z_ 0\n\
                  $god_ set-dist 2 10 1\n$ns_ at 6 \"$node_(10) setdest 8 3 1\"\n\
                  $ns_ at 2.0 \"$node_(10) setdest 100 0 2\"\n$ns_ at 20 \"$node_(10) set X_ 1\"\n\
                  $node_(2) set Y_ 7\n$node_(2) set X_ 5\n$ns_ at 1 \"$node_(2) setdest 9 9 0\"\n";
    assert_eq!(
        tracks("scene.tcl", script),
        [
            "2: 0 (5, 7), 1 (5, 7)",
            "10: 0 (0, 0), 2 (0, 0), 6 (8, 0), 9 (8, 3), 20 (8, 3), 20 (1, 3)"
        ]
    );
}

#[test]
fn bonnmotion_is_read_flat_with_heights_or_packed() {
    let (flat, expected) = ("0 1 2 5 3 4\r\n0 7 8\r\n", ["0: 0 (1, 2), 5 (3, 4)", "1: 0 (7, 8)"]);
    assert_eq!(tracks("a.txt", flat), expected);
    assert_eq!(tracks("a.movements", "#3D\n0 1 2 9 5 3 4 9\n0 7 8 9\n"), expected);
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(flat.as_bytes()).unwrap();
    assert_eq!(tracks("a.movements.gz", packed.finish().unwrap()), expected);
}

#[test]
fn a_table_is_read_however_it_is_spelled() {
    for table in [
        TABLE,
        "time,node,x,y\n45376.5,a,1.5,2\n45376.5,b,5,6\n45376.5001157,a,3,4\n45376.5001157,b,7,8\n",
        "0,a,1.5,2\n0,b,5,6\n10,a,3,4\n10,b,7,8\n",
        "Y;X;Node ID;T\n4;3;a;110\n2;1,5;a;100\n6;5;b;100\n8;7;b;110\n8;7;b;110\n",
        "vehicle\ttime (ms)\tx (km)\ty (m)\na\t0\t0.0015\t2\nb\t0\t0.005\t6\na\t10000\t0.003\t4\n\
         b\t10000\t0.007\t8\n",
        "date,time,node,x,y\n31/01/2024,23:59:55,a,1.5,2\n31/01/2024,23:59:55,b,5,6\n\
         01/02/2024,00:00:05,a,3,4\n01/02/2024,00:00:05,b,7,8\n01/02/2024,00:00:09,b,,\n",
    ] {
        assert_eq!(tracks("a.csv", table), TABLE_TRACKS, "{table}");
    }
}

#[test]
fn degrees_become_metres() {
    let table = "time,id,lat,lon\n0,a,60,10\n60,a,60.001,10.002\n";
    let track = &Movements::read("a.csv", table.as_bytes()).unwrap().waypoints[0];
    let (east, north) = (track[1].1.x - track[0].1.x, track[1].1.y - track[0].1.y);
    assert!((east - 111.2).abs() < 0.1 && (north - 111.2).abs() < 0.1, "{east}, {north}");
}

#[test]
fn a_fault_is_named_with_its_line() {
    let placed = |more: &str| format!("$node_(0) set X_ 1\n$node_(0) set Y_ 1\n{more}\n");
    for (file, expected) in [
        (placed("$ns_ at 1 \"$node_(0) setdest 5 five 1\""), "line 3: \"five\" is not a number"),
        (placed("$ns_ at 1 \"$node_(0) setdest 5 5\""), "line 3: expected \"set X_ x\""),
        (placed("$ns_ at 1 \"$node_(0) setdest 5 5 -1\""), "line 3: the speed is negative"),
        (placed("$ns_ at 1 \"$node_(0) setdest 5 5 1"), "line 3 opens a quote"),
        (placed("$ns_ at 1 \"$node_(1) setdest 5 5 1\""), "line 3: node 1 has no starting"),
        ("0 1 2\n0 1 2 5 3\n".into(), "line 2: its 5 numbers are not groups of time, x and y"),
        ("9 1 2 5 3 4\n".into(), "line 1: time goes back from 9 to 5"),
        ("0 1 2 5 NaN 4\n".into(), "line 1: \"NaN\" is not a number"),
        ("0 1 2 5 1e20 4\n".into(), "line 1: 1e20 is past the limit"),
        (format!("{TABLE}20,a,east,4\n"), "line 6, column \"x\": \"east\" is not a number"),
        (format!("{TABLE}soon,a,3,4\n"), "line 6: its time is missing or cannot be read"),
        (format!("{TABLE}10,a,9,9\n"), "line 6: line 4 has the node \"a\" elsewhere"),
        ("time,node,x,y\n0,,1,2\n5,,3,4\n".into(), "line 2: it names no node"),
        ("node,x,y\na,1,2\nb,3,4\n".into(), "movements must be in"),
        (lines("", 5001, |_| "0 1 2".to_owned()), "more than 5000 nodes"),
        (String::new(), "the file is empty"),
    ] {
        let error = Movements::read("a.movements", file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}, not {expected}");
    }
}

#[test]
fn readings_and_positions_are_not_taken_for_movements() {
    let is_claimed = |file: &str| Movements::are_in("a.txt", file.as_bytes());
    for movements in [TABLE, "$node_(0) set X_ 1\n", "0 1 2 5 3 4 9 1 1\n0 7 8 9 7 8\n"] {
        assert!(is_claimed(movements), "{movements}");
    }
    for other in [
        "node,x,y\na,1,2\nb,3,4\n",
        "1 21.5 23\n2 24.5 20\n",
        "installed date,node,x,y\n2024-01-01,a,1,2\n2024-01-02,b,3,4\n",
        "time,node,lat,lon,temp\n0,a,1,2,20\n1,a,1,2,21\n",
        "time,node,x,y,z\n0,a,0.1,0.2,9.8\n1,a,0.2,0.1,9.7\n",
        "time,node,accel_x,accel_y\n0,a,0.1,0.2\n1,a,0.2,0.1\n",
        "0 20 21 22 23 24 25 26 27\n1 20 21 22 23 24 25 26 27\n",
        "0,1,20.5,40\n1,1,20.6,41\n",
    ] {
        assert!(!is_claimed(other), "{other}");
    }
}

proptest! {
    #[test]
    fn a_damaged_file_gives_an_error_or_tracks_in_time_order(
        file in prop::sample::select(vec![
            TABLE,
            "0 1 2 5 3 4\n0 7 8\n",
            "$node_(0) set X_ 1\n$node_(0) set Y_ 1\n$ns_ at 1 \"$node_(0) setdest 5 5 1\"\n\
             $ns_ at 2 \"$node_(0) setdest 9 5 1\"\n",
        ]),
        at in any::<prop::sample::Index>(),
        damage in "[-0-9e.,\" \n$#]{0,4}",
    ) {
        let mut file = file.to_owned();
        let at = at.index(file.len());
        file.replace_range(at..=at, &damage);
        Movements::are_in("a", file.as_bytes());
        for track in Movements::read("a", file.as_bytes()).unwrap_or_default().waypoints {
            prop_assert!(!track.is_empty() && track.is_sorted_by(|a, b| a.0 <= b.0));
            prop_assert!(track.iter().all(|(time, at)| (time + at.x + at.y).is_finite()));
        }
    }
}
