//! The rule language.

use proptest::prelude::*;

use crate::harness::{Case, log};

/// Node 0 reads 40, and node 1 reads 60 from 30 s until 60 s. Both stand still.
fn case(rule: &str) -> Case {
    let value =
        |node, time_s| if node == 1 && (30.0..60.0).contains(&time_s) { 60.0 } else { 40.0 };
    Case::chain(2)
        .reading(2, value)
        .with(|spec| (spec.rule, spec.sample_share) = (rule.into(), 1.0))
}

/// How often each strategy was chosen.
#[track_caller]
fn choices(rule: &str) -> String {
    case(rule).run("rule")["strategies"].to_string().replace(['{', '}', '"'], "")
}

#[test]
fn a_rule_is_followed_while_its_condition_holds() {
    let rule = "flood every 20 s\nflood every 5 s while any reading is above 50";
    let lines = log(&case(rule).study(), "rule");
    let queries = lines.iter().filter(|line| line.kind == "query" && line.from == "base");
    let times: Vec<f64> = queries.map(|line| line.time_s).collect();
    assert_eq!(times, [0.0, 20.0, 40.0, 45.0, 50.0, 55.0, 60.0, 80.0]);
}

#[test]
fn case_spacing_and_order_do_not_matter() {
    for rule in [
        "sample; flood while any reading is above 50",
        "  SAMPLE \r\n\r\n Flood   WHILE reading>50.  # a leak\n",
        "if the highest reading exceeds 50,5 then flood every 10s; otherwise sample 100 %",
        "Flooding when any value >= 5e1;sampling 1 every 10 seconds;",
    ] {
        assert_eq!(choices(rule), "flood every 10 s:3,sample 100% every 10 s:7", "{rule}");
    }
}

#[test]
fn each_subject_is_what_it_says() {
    for (condition, times) in [
        ("every reading is above 50", 0),
        ("every reading is below 50", 7),
        ("any reading is below 50", 10),
        ("the mean reading is at least 50", 3),
        ("the lowest reading is at most 40", 10),
        ("replies < 2", 0),
        ("any battery is below 100 J", 0),
        ("match is below 90%", 1),
        // One node's value jumps by 20 and the other's by 0, once up and once down.
        ("value variance > 99 and value variance < 101", 2),
        ("rate > 0.99 and rate < 1.01 and top rate >= 2", 2),
        ("spread > 9.9 and spread < 10.1", 3),
        ("location variance > 0 or velocity variance > 0 or speed > 0 m/s or age > 0 s", 0),
        ("energy variance > 0", 9),
        ("wait >= 10 s", 9),
        ("heard > 1 and heard < 3", 10),
        ("replies > 5 and replies > 6 or any reading > 50", 3),
    ] {
        let run = case(&format!("sample; flood while {condition}")).run("rule");
        assert_eq!(
            run["strategies"]["flood every 10 s"].as_u64().unwrap_or(0),
            times,
            "{condition}"
        );
    }
}

#[test]
fn the_first_condition_that_holds_wins() {
    let rule = "flood while reading > 50; forward 100% while reading > 30; ask";
    assert_eq!(choices(rule), "flood every 10 s:3,forward 100% every 10 s:7");
}

#[test]
fn a_strategy_is_spelled_as_a_rule_would_be() {
    for rule in [
        "forward 35% every 120 s",
        "ask within 250 m of the peak every 100 s",
        "ask within 1500 m of the querier every 100 s",
        "ask within 80 m of (-20, 3.5) every 100 s",
    ] {
        assert_eq!(choices(rule), format!("{rule}:1"));
    }
}

#[test]
fn a_bad_rule_names_its_line_and_cause() {
    for (rule, expected) in [
        ("sample\nflod", "line 2: expected “flood”, “sample”, “forward” or “ask”, not “flod”"),
        (
            "sample\n\nflood while any reading is above",
            "line 3: it ends where a number should follow",
        ),
        ("sample; flood while heat > 5", "line 1: expected one of: any reading"),
        ("sample; flood while reading = 5", "line 1: expected “above”"),
        ("sample 30", "line 1: a share must be from 0 to 100%"),
        ("flood every 0 s", "line 1: the period must be from 1 s"),
        ("flood every 5 ms", "not “ms”"),
        ("sample; flood", "line 1: only one statement can go without a condition"),
        ("flood while reading > 5", "say what to do when no condition holds"),
        ("", "say what to do"),
    ] {
        let refusal = case(rule).refusal();
        assert!(refusal.starts_with("mobile.rule: ") && refusal.contains(expected), "{refusal}");
    }
}

proptest! {
    #[test]
    fn any_words_give_a_run_or_a_message(
        rule in "(flood|sample|ask|forward|within|every|while|and|reading|rate|>|%|;|\n|e|-?[0-9.,]{1,3}| | |\\PC){0,12}",
    ) {
        let result = case(&rule).prepare(None).map(|study| log(&study, "rule").len());
        prop_assert!(result.as_ref().map_or_else(|error| error.key == "mobile.rule", |lines| *lines > 0));
    }
}
