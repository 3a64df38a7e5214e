use quietmote_lab::{Course, Lab, Lesson, Link, LinkError, REVISIONS, Release, Revision};
use quietmote_lab::{Scenario, Step};
use quietmote_sim::topk::Method;

const OLD: Release = Release(0, 0, 9);
const SENTENCE: &str = "TAG packs its reports.";
const TAG_CHANGED: &[Revision] =
    &[Revision { release: Release::FIRST, lab: Lab::Topk, methods: &["tag"], sentence: SENTENCE }];

fn link(release: Release, method: Method) -> Link {
    let mut link = Link { release, ..Link::default() };
    link.scenario.topk.methods = vec![method];
    link
}

#[test]
fn a_link_names_its_release_unless_it_is_from_the_first() {
    let fragment = Scenario::default().link();
    let (bare, release) = fragment.split_once("&by=").unwrap();
    assert_eq!(Release::parse(release), Some(Release::current()));
    assert_eq!(Link::parse(bare).unwrap().release, Release::FIRST);
    assert_eq!(Link::parse(&format!("{bare}&by=0.")), Err(LinkError::Damaged("its release")));
}

#[test]
fn only_an_older_link_that_runs_a_changed_method_gets_a_notice() {
    let notice = link(OLD, Method::Tag).notice(TAG_CHANGED).unwrap();
    assert!(notice.contains("0.0.9") && notice.ends_with(". TAG packs its reports"), "{notice}");
    assert_eq!(link(Release::FIRST, Method::Tag).notice(TAG_CHANGED), None);
    assert_eq!(link(OLD, Method::Naive).notice(TAG_CHANGED), None);
    let mut elsewhere = link(OLD, Method::Tag);
    elsewhere.scenario.lab = Lab::Duty;
    assert_eq!(elsewhere.notice(TAG_CHANGED), None);
}

#[test]
fn a_later_step_of_the_links_own_lesson_counts() {
    let lesson = Lesson { steps: vec![Step::default()], ..Lesson::default() };
    let course = Some(Course { lesson, ..Course::default() });
    assert!(Link { course, ..link(OLD, Method::Naive) }.notice(TAG_CHANGED).is_some());
}

#[test]
fn a_newer_link_is_not_vouched_for() {
    let notice = link(Release(10, 0, 0), Method::Tag).notice(&[]).unwrap();
    assert!(notice.contains("10.0.0, which is newer"), "{notice}");
    let unknown = Link::pack(br#"{"scenario":{"version":1,"lab":"topk","topk":{"kk":1}}}"#);
    let error = Link::parse(&format!("#v1={unknown}&by=10.0.0")).unwrap_err().to_string();
    assert!(error.contains("needs Quietmote 10.0.0") && error.contains("`kk`"), "{error}");
}

#[test]
fn every_revision_names_real_methods_of_a_release_that_exists() {
    for Revision { release, lab, methods, sentence } in REVISIONS {
        assert!(*release <= Release::current() && sentence.ends_with('.'), "{sentence}");
        assert!(methods.iter().all(|id| lab.method(id).is_some()), "{sentence}");
    }
}
