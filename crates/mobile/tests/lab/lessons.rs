//! Each caption's numbers and claims, against its step's own run.

use quietmote_lab::format::{energy, percent};
use quietmote_lab::{Heat, Ink, Lesson, Panel, Picture, Shape, Step, Study, Words};
use quietmote_mobile::Mobile;

use crate::harness::{Case, assert_near, log, maps, number, panel, results};

struct Shown {
    step: Step,
    study: Mobile,
}

fn lesson<const STEPS: usize>(name: &str) -> [Shown; STEPS] {
    let path = format!("{}/../../assets/lessons/mobile-{name}.json", env!("CARGO_MANIFEST_DIR"));
    let mut all: Vec<Shown> = Vec::new();
    for step in Lesson::from_json(&std::fs::read(path).unwrap()).unwrap().steps {
        let case = Case { scenario: step.scenario.clone(), ..Case::usual() };
        let study = case.prepare(all.last().map(|before| &before.study)).unwrap();
        assert!(study.outline().tabs.iter().any(|tab| Some(&tab.id) == step.view.tab.as_ref()));
        assert!(step.scenario.methods().contains(&step.view.method.unwrap()));
        all.push(Shown { step, study });
    }
    all.try_into().ok().unwrap()
}

impl Shown {
    #[track_caller]
    fn stresses(&self, words: &[String]) {
        let words: Vec<String> = words.iter().map(|one| one.replace('\u{a0}', " ")).collect();
        let starred = self.step.caption.split('*').skip(1).step_by(2);
        let figures: Vec<&str> = starred.filter(|one| one.starts_with(char::is_numeric)).collect();
        assert_eq!(figures, words);
    }

    fn answer(&self) -> &str {
        &self.step.choices[self.step.answer.unwrap()]
    }

    /// The watched method's.
    fn figure(&self, field: &str) -> f64 {
        number(&results(&self.study, self.step.view.method.unwrap()), field)
    }

    fn share(&self, field: &str) -> String {
        percent(self.figure(field))
    }

    fn saving(&self) -> String {
        percent(1.0 - self.figure("cost"))
    }

    fn quality(&self) -> String {
        format!("{:.2}", self.figure("quality"))
    }

    fn floodings(&self, field: &str) -> String {
        percent(number(&results(&self.study, "flooding"), field))
    }

    fn tab(&self) -> Panel {
        let view = &self.step.view;
        panel(
            &self.study,
            view.tab.as_ref().unwrap(),
            view.method.unwrap(),
            view.epoch.unwrap() as f64,
        )
    }

    fn heat(&self) -> Heat {
        let Some(Picture::Heat(heat)) = self.tab().pictures.pop() else { panic!("no table") };
        heat
    }

    /// The times of the queries that the next followed after `period_s`.
    fn waits(&self, period_s: f64) -> Vec<f64> {
        let lines = log(&self.study, self.step.view.method.unwrap());
        let queries = lines.iter().filter(|line| line.kind == "query" && line.from == "base");
        let times: Vec<f64> = queries.map(|line| line.time_s).collect();
        times.windows(2).filter(|pair| pair[1] - pair[0] == period_s).map(|pair| pair[0]).collect()
    }

    fn is_leaking(&self) -> bool {
        let [truth, _] = maps(&self.study, "flooding", self.step.view.epoch.unwrap() as f64);
        truth.field.unwrap().shares.iter().any(|share| *share > 0.5)
    }
}

#[test]
fn a_leak_on_a_construction_site() {
    let [flood, sample, alarm, question, nervous] = lesson("site");
    flood.stresses(&[flood.share("freshness"), energy(flood.figure("energy_mj"))]);
    sample.stresses(&[sample.share("cost"), sample.share("leak_freshness")]);
    assert!(!flood.is_leaking() && sample.is_leaking());
    assert_eq!(sample.step.scenario.mobile.leaks[0].at_s, 600.0);
    assert_eq!(alarm.waits(10.0)[0], 660.0);
    let leaks = "leak_freshness";
    alarm.stresses(&[
        "11:00".into(),
        alarm.share(leaks),
        alarm.floodings(leaks),
        alarm.share("cost"),
    ]);
    assert_eq!(question.answer(), "The energy spent");
    nervous.stresses(&[nervous.share("cost"), nervous.share(leaks)]);
    assert!(nervous.figure("cost") > 1.5 * alarm.figure("cost"));
    assert_near(nervous.figure(leaks), alarm.figure(leaks), 0.02);
    assert!(nervous.waits(10.0).iter().filter(|at_s| !(600.0..960.0).contains(*at_s)).count() > 20);
}

#[test]
fn four_ways_to_ask() {
    let [flood, question, sampling, chance, location, rare] = lesson("modes");
    let leaks = "leak_freshness";
    flood.stresses(&[flood.share("quality")]);
    let [truth, _] = maps(&flood.study, "flooding", 906.0);
    assert!(truth.shapes.iter().any(|shape| matches!(shape, Shape::Cross { ink: Ink::Alarm, .. })));
    assert_eq!(question.answer(), "About a fifth");
    sampling.stresses(&[sampling.saving(), sampling.floodings(leaks), sampling.share(leaks)]);
    chance.stresses(&[chance.saving(), chance.share(leaks)]);
    assert!(chance.figure("replies") > 0.9 * flood.figure("replies"));
    location.stresses(&[location.saving(), location.quality(), location.share("freshness")]);
    assert!(location.figure("quality") > flood.figure("quality"));
    rare.stresses(&[rare.quality(), rare.share("freshness")]);
}

#[test]
fn a_query_that_learns() {
    let [calm, leak, estimate, question, papers, dear] = lesson("learner");
    let wait = |heat: Heat| format!("{} s", heat.columns[heat.marked.unwrap().0]);
    assert!(!calm.is_leaking() && leak.is_leaking());
    calm.stresses(&[calm.heat().cells.len().to_string(), wait(calm.heat())]);
    let fresh = "freshness";
    leak.stresses(&[
        wait(leak.heat()),
        leak.share(fresh),
        leak.floodings(fresh),
        leak.share("cost"),
    ]);
    let cells = estimate.heat().cells;
    estimate.stresses(&[10, 7].map(|at| format!("{:.2}", cells[at].0.parse::<f64>().unwrap())));
    assert_eq!(question.answer(), "As seldom as it can");
    assert_eq!(papers.waits(320.0).len() as f64, papers.figure("queries") - 1.0);
    papers.stresses(&["320 s".into(), papers.quality(), papers.share("leak_freshness")]);
    dear.stresses(&[dear.share("cost"), dear.share(fresh)]);
    let Words::Text(verdict) = &dear.tab().words[0] else { panic!("no verdict") };
    let scores: Vec<f64> = verdict.split('*').filter_map(|part| part.parse().ok()).collect();
    assert!(scores[0] <= scores[1] && dear.figure("leak_freshness") < 0.5, "{verdict}");
}
