use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quietmote_trace::{AlignOptions, Document, ReadOptions, Recording, Synthetic};

use crate::containers::{gzip, workbook, zip};
use crate::matlab::matlab;

/// Whatever comes out must be usable, and nothing may panic on the way.
fn check(bytes: &[u8]) -> Result<(), TestCaseError> {
    let options = ReadOptions::default();
    let Ok(document) = Document::open("file", bytes, &options, &mut |_| {}) else { return Ok(()) };
    let places = document.positions().unwrap_or_default();
    prop_assert!(places.values().all(|place| place.x.is_finite() && place.y.is_finite()));
    prop_assert!(document.links().unwrap_or_default().iter().all(|link| link.delivery <= 1.0));
    let Ok(recording) = Recording::new(vec![document], &options) else { return Ok(()) };
    prop_assert!(recording.inspect().series.iter().any(|series| series.valid > 0));
    if let Ok((trace, _)) = recording.align(None, &AlignOptions::default()) {
        prop_assert!(trace.epochs() > 0 && trace.series(0).all(|reading| !reading.is_infinite()));
    }
    Ok(())
}

fn samples() -> Vec<Vec<u8>> {
    let texts = [
        "Title\ntime,node,temp \
         (°C)\n,,avg\n2024-03-01T10:00:00+01:00,a,21.5\n2024-03-01T10:00:00+01:00,b,-9999\n\
         2024-03-01T10:01:00+01:00,a,22\n",
        "Date;Time;x;y\n13/03/2024;18.00.00;2,6;1 000\n13/03/2024;19.00.00;2;3\n",
        "#YY MM DD hh mm A\n2022 06 05 13 00 2.5\n2022 06 05 12 50 MM\n",
        "10:00:01.250 -> temp: 21.5 °C rh: 40 %\nt=2, temp=22\n",
        "{\"id\":\"a\",\"r\":[{\"ts\":1709287200,\"x\":1.5},{\"ts\":1709287260,\"x\":[1,2]}]}\n",
        "id,lat,lon\na,51.05,3.72\nb,51.06,3.73\n",
    ];
    let containers = [
        gzip(texts[0].as_bytes()),
        zip(&[("a.csv", texts[0]), ("b.csv", texts[1])]),
        workbook(),
        matlab(),
    ];
    texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(containers).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 4000, ..Default::default() })]

    #[test]
    fn any_text_gives_a_trace_or_a_message(text in r##"(epoch|time|node|x|é|1e9|2024-01-0|10:0|PM|[0-9]|[0-9]|[,;\t "#.:=/{}\[\]\r\n\n\n-]){0,60}"##) {
        check(text.as_bytes())?;
    }

    #[test]
    fn so_does_any_damage_to_a_good_file(
        mut bytes in prop::sample::select(samples()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[ -~\n]{0,3}|é|\u{a0}|9999999"), 1..4),
    ) {
        for (at, length, text) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + length).min(bytes.len()), text.bytes());
        }
        check(&bytes)?;
    }
}

#[test]
fn synthetic_traces_follow_their_seed() {
    for kind in [Synthetic::WarmPatches, Synthetic::RandomWalk, Synthetic::WhiteNoise] {
        let trace = kind.generate(5, 30, 7);
        assert_eq!(trace.row(19), kind.generate(5, 20, 7).row(19));
        assert_ne!(trace.row(19), kind.generate(5, 30, 8).row(19));
    }
}
