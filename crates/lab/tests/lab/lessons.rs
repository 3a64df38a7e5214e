use std::path::Path;

use quietmote_lab::{Course, Homework, Lab, Lesson, Link, LinkError, Scenario, Step, View};

use crate::harness::{blackboard, prepare};

#[test]
fn every_bundled_lesson_is_listed_runs_and_asks_a_question() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/lessons");
    let read = |name: &str| std::fs::read(folder.join(format!("{name}.json"))).unwrap();
    let ids: Vec<String> = serde_json::from_slice(&read("index")).unwrap();
    assert_eq!(ids.len() + 1, folder.read_dir().unwrap().count());
    for id in ids {
        let Lesson { steps, homework, .. } = Lesson::from_json(&read(&id)).unwrap();
        assert!(homework.is_some() || steps.iter().any(|step| step.answer.is_some()), "{id}");
        assert!(steps.last().unwrap().choices.is_empty(), "{id} never reveals its last answer");
        for Step { scenario, view, .. } in steps {
            let mut shown =
                view.method.into_iter().chain(view.lenses.rival.map(|rival| rival.id()));
            assert!(shown.all(|method| scenario.methods().contains(&method)), "{id}");
            // The other labs' crates run their own lessons.
            if scenario.lab == Lab::Topk {
                assert!(prepare(&scenario).setup.epochs.contains(&view.epoch.unwrap()), "{id}");
            }
        }
    }
}

fn own_lesson() -> Link {
    let view = View { epoch: Some(1), node: Some("a&b=c".into()), paused: true, ..View::default() };
    let asking = Step {
        caption: "<b>Who</b> & why?".into(),
        scenario: blackboard("A 1 2\nB 3 4", 1, ""),
        view,
        choices: vec!["A".into(), "B".into()],
        answer: Some(1),
        ..Step::default()
    };
    let steps =
        vec![asking.clone(), asking, Step { scenario: Scenario::opening(), ..Step::default() }];
    let homework =
        Some(Homework { seed: 7, nodes: 6, k: 3, lazy: true, relays: false, practice: true });
    let lesson = Lesson { title: "Été #1".into(), summary: String::new(), steps, homework };
    let answers = vec![String::new(), "30, 41".into()];
    let course =
        Course { bundled: None, lesson, page: 3, is_writing: true, student: "a 1".into(), answers };
    Link { course: Some(course), ..Link::default() }
}

#[test]
fn a_written_lesson_comes_back_whole() {
    assert_eq!(Link::parse(&own_lesson().fragment()).unwrap(), own_lesson());
}

#[test]
fn a_lesson_that_is_cut_short_or_too_long_is_refused() {
    let whole = own_lesson().fragment();
    assert_eq!(Link::parse(&whole[..whole.len() - 7]), Err(LinkError::Damaged("its lesson")));
    let mut long = own_lesson();
    long.course.as_mut().unwrap().lesson.steps = vec![Step::default(); 201];
    assert_eq!(Link::parse(&long.fragment()), Err(LinkError::TooManySteps));
}
