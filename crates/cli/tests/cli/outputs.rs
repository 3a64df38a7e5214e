use std::path::Path;

use quietmote_lab::{Digest, Link, Sample};

use crate::harness::{HEAD, ROOT, audit, folder, quietmote, runs, small};

#[test]
fn the_event_log_accounts_for_every_joule_and_every_answer() {
    let folder = folder(&[("s.toml", &format!("{HEAD}[trace]\nsample = \"vlinder-temperature\""))]);
    let runs = runs(
        folder.path(),
        &["s.toml", "--set", "topk.k=4", "--set", "network.layout=random", "--events", "log"],
    );
    let methods: Vec<&str> = runs.iter().map(|run| &run.method[..]).collect();
    assert_eq!(
        methods,
        ["naive", "tag", "range-caching", "fila-eager", "fila-lazy", "dafm", "fugpr", "hush"]
    );
    let trace = Path::new(ROOT).join("assets/samples/vlinder-temperature.csv");
    audit(&folder.path().join("log"), &trace, 4, 100, &runs);
}

#[test]
fn every_sample_and_every_example_runs() {
    let folder = folder(&[("s.toml", HEAD)]);
    for sample in Sample::of(quietmote_lab::Lab::Topk) {
        let choice = format!("trace.sample={}", serde_json::to_string(&sample).unwrap());
        let runs = runs(folder.path(), &["s.toml", "--set", &choice, "--set", "trace.nodes=9"]);
        assert!(runs.iter().all(|run| run.wrong_epochs == 0 && run.energy_mj > 0.0));
    }
    for example in ["examples/opening.toml", "examples/office.toml"] {
        let table = quietmote(Path::new(ROOT), &["run", example]).unwrap();
        assert!(table.contains("energy (J)") && table.contains("fugpr"), "{table}");
    }
}

#[test]
fn a_link_carries_its_files_under_their_bare_names() {
    let link = Link::parse(
        quietmote(
            Path::new(ROOT),
            &["link", "examples/office.toml", "--set", "trace.file=../examples/office.csv"],
        )
        .unwrap()
        .trim(),
    )
    .unwrap();
    assert_eq!(link.scenario.trace.file.as_deref(), Some("office.csv"));
    let readings = std::fs::read(Path::new(ROOT).join("examples/office.csv")).unwrap();
    assert_eq!(link.digests["office.csv"], Digest::of(&readings));
    assert_eq!((link.data.len(), &Link::unpack(&link.data).unwrap()[0]), (2, &readings));
}

#[test]
fn inspect_says_how_a_log_is_read_and_takes_overrides() {
    let inspect = |more: &[&str]| {
        quietmote(Path::new(ROOT), &[&["inspect", "examples/greenhouse.csv"], more].concat())
            .unwrap()
    };
    let text = inspect(&[]);
    assert!(
        text.contains("decimal commas")
            && text.contains("ignore (a counter)")
            && text.contains("-9999"),
        "{text}"
    );
    let json: serde_json::Value =
        serde_json::from_str(&inspect(&["--json", "--set", "trace.read.missing=[]"])).unwrap();
    let north = &json["series"][0];
    assert_eq!(
        (&north["node"], &north["channel"], &north["min"]),
        (&"north".into(), &"Temp (°C)".into(), &(-9999.0).into())
    );
    assert_eq!(json["first_time"].as_str().unwrap()[..16], *"2024-06-13T06:00");
}

#[test]
fn the_table_names_its_query_and_shows_small_energies_in_millijoules() {
    let folder = small("radio.model = 'nrf52'\ntopk.ordered = false\ntopk.tolerance = 0.5");
    let table = quietmote(folder.path(), &["run", "s.toml"]).unwrap();
    assert!(table.starts_with("Top 3 of 9 nodes, in any order, to within 0.5;"), "{table}");
    assert!(table.contains("energy (mJ)"), "{table}");
}
