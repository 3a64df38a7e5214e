use quietmote_lab::{Case, Comparison, RELEASE};

/// The ratios are 1/2, 1/16, 1 and 2, whose geometric mean is 1/2. The last case has no pair.
fn comparison(metric: &'static str) -> Comparison {
    let own = [Some(4.0), Some(0.5), Some(8.0), Some(16.0), None];
    let case = |(name, own): (&str, _)| Case {
        name: name.into(),
        link: "#v1=x".into(),
        values: vec![own, Some(8.0)],
    };
    let cases = ["a_1", "=b", "50%", "d", "e"].into_iter().zip(own).map(case).collect();
    Comparison {
        metric,
        more_is_better: metric.ends_with("_days"),
        methods: vec!["mine".into(), "tag".into()],
        baseline: 1,
        cases,
    }
}

#[test]
fn a_method_has_its_geometric_mean_ratio_wins_ties_and_losses() {
    let standing = comparison("energy_mj").standing(0);
    assert!((standing.ratio.unwrap() - 0.5).abs() < 1e-12);
    assert_eq!((standing.wins, standing.ties, standing.losses), (2, 1, 1));
}

#[test]
fn a_longer_life_is_a_win() {
    let standing = comparison("first_death_days").standing(0);
    assert_eq!((standing.wins, standing.losses), (1, 2));
}

#[test]
fn the_csv_has_a_row_for_each_case_and_then_the_totals() {
    let csv = comparison("energy_mj").csv();
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(lines[0], "case,mine,tag,metric,quietmote,scenario");
    assert_eq!(lines[2], format!("'=b,0.5,8,energy_mj,{RELEASE},#v1=x"));
    assert_eq!(lines[7], format!("wins,2,0,,{RELEASE},"));
}

#[test]
fn the_latex_escapes_names_and_keeps_the_digits_that_its_metric_needs() {
    let latex = comparison("energy_mj").latex();
    for line in [
        r"\begin{tabular}{lrr}",
        r"a\_1 & 4.0 & 8.0 \\",
        r"50\% & 8.0 & 8.0 \\",
        r"e & -- & 8.0 \\",
        r"ratio to tag & 0.500 & 1.000 \\",
        r"losses & 1 & 0 \\",
    ] {
        assert!(latex.lines().any(|own| own == line), "{line} is not in {latex}");
    }
    assert!(comparison("mean_error").latex().contains("=b & 0.5000 &"));
}
