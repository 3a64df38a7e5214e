use crate::harness::{HEAD, folder, quietmote};

const READINGS: &str = "epoch,a,b\n0,1,2\n1,2,1\n";

#[test]
fn each_bad_input_gets_one_message_that_names_its_cause() {
    let folder = folder(&[
        ("s.toml", &format!("{HEAD}[trace]\nfile = \"ok.csv\"\n[topk]\nk = 1\nhistory = 0")),
        ("ok.csv", READINGS),
        ("word.csv", "epoch,a,b\n0,1,warm\n1,2,3\n"),
        ("base.csv", "epoch,a,base\n0,1,2\n"),
        ("far.txt", "a 0 0\nb 90 0\n"),
        ("half.txt", "a 0 0\n"),
    ]);
    let cases: [(&[&str], &str); 16] = [
        (&["topk.k=3"], "k must be from 1 to 2"),
        (&["topk.k=0"], "k must be from 1 to 2"),
        (&["topk.k=-1"], "topk.k: invalid value"),
        (&["topk.history=2"], "only 2 epochs, so a history of 2"),
        (&["topk.kay=1"], "unknown field `kay`"),
        (&["topk.methods=['flia']"], "unknown variant `flia`"),
        (&["topk.methods=[]"], "at least one method"),
        (&["topk.range_width=nan"], "topk.range_width"),
        (&["version=2"], "reads version 1, not 2"),
        (&["trace.sample=white-noise"], "a file or a sample, not both"),
        (&["trace.file=gone.csv"], "cannot read gone.csv"),
        (&["trace.file=word.csv"], "word.csv: line 2, column \"b\": \"warm\" is not a number"),
        (&["trace.file=base.csv"], "names the base station"),
        (&["network.positions=half.txt"], "does not list node b"),
        (
            &["network.positions=far.txt", "network.base=[0,0]", "network.range_m=5"],
            "disconnected: with a range of 5 m, node b cannot reach the base station; 90 m",
        ),
        (&["trace={nodes=5000,epochs=9000000000}"], "there must be 1 to 6000 epochs"),
    ];
    for (settings, cause) in cases {
        let arguments: Vec<&str> = ["run", "s.toml"]
            .into_iter()
            .chain(settings.iter().flat_map(|set| ["--set", set]))
            .collect();
        let message = quietmote(folder.path(), &arguments).unwrap_err();
        assert!(message.contains(cause) && message.lines().count() == 1, "{settings:?}: {message}");
    }
    assert!(
        quietmote(folder.path(), &["run", "s.toml", "--events", "./ok.csv"])
            .unwrap_err()
            .contains("is an input")
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("ok.csv")).unwrap(), READINGS);
}
