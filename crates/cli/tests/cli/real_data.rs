//! The 30 cases of the top-k suite, against independent prototypes' joules.

use std::path::PathBuf;

use rayon::prelude::*;

use crate::harness::{audit, folder, runs};

#[test]
#[ignore = "needs QUIETMOTE_DATA"]
fn the_suite_is_exact_fully_paid_for_and_as_cheap_as_the_reference() {
    let data = PathBuf::from(std::env::var("QUIETMOTE_DATA").unwrap());
    let reference = std::fs::read_to_string(data.join("../design/topk-reference.csv")).unwrap();
    let cases: Vec<Vec<&str>> =
        reference.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(cases.len(), 30);
    let log_ratio = |case: &Vec<&str>| {
        let (scratch, name, k) = (folder(&[]), case[0], case[1]);
        let file = |extension| data.join(format!("topk/{name}.{extension}"));
        let runs = runs(
            scratch.path(),
            &[file("toml").to_str().unwrap(), "--set", &format!("topk.k={k}"), "--events", "log"],
        );
        audit(&scratch.path().join("log"), &file("csv"), k.parse().unwrap(), 100, &runs);

        let joules =
            |method| runs.iter().find(|run| run.method == method).unwrap().energy_mj / 1000.0;
        assert_eq!(format!("{:.3}", joules("tag")), case[2], "{name}, k = {k}");
        for (method, reference) in
            ["range-caching", "fila-eager", "fila-lazy"].into_iter().zip(&case[3..])
        {
            assert!(
                joules(method) <= 1.1 * reference.parse::<f64>().unwrap(),
                "{method} on {name}, k = {k}"
            );
        }
        (joules("fugpr") / joules("fila-lazy")).ln()
    };
    let against_lazy = (cases.par_iter().map(log_ratio).sum::<f64>() / 30.0).exp();
    assert!(against_lazy < 1.0, "FUGPR spends {against_lazy} times what lazy FILA does");
}
