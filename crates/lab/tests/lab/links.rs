use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quietmote_lab::{Digest, LayoutKind, Link, LinkError, PredictorKind, Sample, Scenario, View};
use quietmote_lab::{Inspector, Lenses, Part, Release, Room, SweepView};
use quietmote_models::gp::Kernel;
use quietmote_sim::topk::{Method, Rule};

fn busy_link() -> Link {
    let mut scenario = Scenario { seed: u64::MAX, ..Scenario::default() };
    scenario.trace.file = Some("a&b #1 <é>.csv".into());
    scenario.network.layout = Some(LayoutKind::Random);
    scenario.network.range_m = Some(0.1 + 0.2);
    scenario.topk.methods = vec![Method::Fugpr, Method::Tag];
    let node = Some("a&b=c %é".to_owned());
    Link {
        digests: [(scenario.trace.file.clone().unwrap(), Digest::of(b"epoch,a\n0,1\n"))].into(),
        scenario,
        release: Release(0, 12, 3),
        view: View {
            method: Some("tag"),
            tab: Some("a & b".into()),
            epoch: Some(312),
            phase: Some(2),
            node,
            paused: true,
            span: Some(20),
            lenses: Lenses {
                rival: Some(Method::Fugpr),
                knows: true,
                spent: true,
                kinds: true,
                lifetimes: true,
                inspector: Some(Inspector::Model),
            },
        },
        room: Room {
            presenting: true,
            hidden: [Part::Header, Part::Story].into(),
            sweep: Some(SweepView { across: Some("topk.k".into()), metric: None, is_linear: true }),
        },
        course: None,
        data: vec![Link::pack(b"epoch,a\n0,1\n")],
    }
}

#[test]
fn a_link_comes_back_whole() {
    let link = Link::parse(&busy_link().fragment()).unwrap();
    assert_eq!(link, busy_link());
    assert_eq!(Link::unpack(&link.data).unwrap(), [b"epoch,a\n0,1\n"]);
}

#[test]
fn a_link_to_a_sample_stays_short_with_many_settings_changed() {
    let mut link = Link { scenario: Scenario::opening(), ..Link::default() };
    link.view = View {
        node: Some("27".into()),
        method: Some("range-caching"),
        span: None,
        lenses: Lenses::default(),
        ..busy_link().view
    };
    link.scenario.trace.sample = Some(Sample::VlinderTemperature);
    link.scenario.network.layout = Some(LayoutKind::Random);
    let topk = &mut link.scenario.topk;
    (topk.rule, topk.predictor, topk.kernel) =
        (Rule::Literal, PredictorKind::LastValue, Kernel::Ard);
    assert!(link.fragment().len() < 300, "{}", link.fragment());
}

#[test]
fn links_that_cannot_be_used_say_why() {
    let error = |fragment: &str| Link::parse(fragment).unwrap_err().to_string();
    assert!(error("#v2=abc").contains("newer release"));
    assert!(error("#introduction").contains("damaged"));
    let misspelt = Link::pack(br#"{"scenario":{"version":1,"lab":"topk","topk":{"kk":1}}}"#);
    assert!(error(&format!("#v1={misspelt}")).contains("unknown field `kk`"));
    let bomb = Link::pack(&vec![b' '; 2 << 20]);
    assert_eq!(Link::parse(&format!("#v1={bomb}")), Err(LinkError::TooLarge(1 << 20)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), cases: 1000, ..Default::default() })]

    #[test]
    fn damage_never_yields_another_scenario(at in 1..400_usize, junk in "[ -~]{0,2}", cut in any::<bool>()) {
        let mut fragment = busy_link().fragment();
        let at = at % fragment.len();
        fragment.replace_range(at..if cut { fragment.len() } else { at + 1 }, &junk);
        if let Ok(link) = Link::parse(&fragment) {
            prop_assert_eq!(link.scenario, busy_link().scenario);
        }
    }
}

#[test]
fn an_open_range_survives_a_link_and_nan_is_refused() {
    let parse = |line: &str| {
        quietmote_lab::ScenarioFile::parse(&format!("version = 1\nlab = 'topk'\n{line}"), &[])
    };
    let scenario =
        parse("trace.align.valid = [0, inf]\ntrace.read.missing = [nan, -1]").unwrap().scenario;
    assert_eq!(scenario.trace.read.missing, Some(vec![-1.0]));
    assert_eq!(Link::parse(&scenario.link()).unwrap().scenario, scenario);
    assert_eq!(parse("mobile.leak_speed_mps = nan").unwrap_err().key, "mobile.leak_speed_mps");
}

#[test]
fn a_link_with_two_lessons_is_shared_as_it_opens() {
    let own = Link::pack(br#"{"title":"Mine","summary":"","steps":[]}"#);
    let link =
        Link::parse(&format!("{}&lesson=tag&own={own}", Scenario::default().link())).unwrap();
    assert_eq!(Link::parse(&link.fragment()), Ok(link));
}
