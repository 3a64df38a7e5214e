//! The lab's settings.

use quietmote_lab::mobile::Mobility;
use quietmote_lab::{Control, Entry, Section};

use crate::Mobile;

fn control(key: &str, label: &str, hint: &str, entry: Entry) -> Control {
    Control::new(&format!("mobile.{key}"), label, hint, entry)
}

fn number(key: &str, label: &str, hint: &str) -> Control {
    control(key, label, hint, Entry::Number)
}

fn optional(key: &str, label: &str, hint: &str, absent: &str) -> Control {
    control(key, label, hint, Entry::Optional(absent.to_owned()))
}

fn choice<const N: usize>(
    key: &str,
    label: &str,
    hint: &str,
    options: [(&str, &str); N],
) -> Control {
    control(key, label, hint, Entry::choice(options))
}

pub fn sections(lab: &Mobile) -> Vec<Section> {
    let file = control(
        "movements",
        "File of movements",
        "ns-2, BonnMotion, or a table of time, node, x and y.",
        Entry::Movements,
    );
    let mut first = vec![
        number(
            "alpha",
            "Price of energy (alpha)",
            "The freshness that Learned would give to save all of flooding's energy.",
        ),
        number(
            "speed",
            "Nodes' speed",
            "Times their own, until you change it under the timeline. At 0 they stand still.",
        ),
        control(
            "rule",
            "Rule",
            "One line for usual times, and others with “while”. Each can flood, sample, forward or ask.",
            Entry::Lines,
        ),
    ];
    // A file that is in use stays in sight.
    let mut movement = movement(lab);
    let section = if lab.scenario.mobile.movements.is_some() { &mut first } else { &mut movement };
    section.insert(0, file);
    vec![
        Section::new("", first),
        Section::new("Movement", movement),
        Section::new("Links", links()),
        Section::new("Field and leaks", field(lab)),
        Section::new("Fixed methods", fixed()),
        Section::new("Learner", learner()),
    ]
}

fn movement(lab: &Mobile) -> Vec<Control> {
    let (spec, has_trace) = (&lab.scenario.mobile, lab.world.setting.readings.is_some());
    let mut controls = vec![optional(
        "duration_s",
        "Length (s)",
        "Left empty, an hour or the length of the files.",
        "auto",
    )];
    if spec.movements.is_some() {
        return controls;
    }
    controls.extend(
        (!has_trace).then(|| control("nodes", "Nodes", "Beside the querier.", Entry::Whole)),
    );
    controls.extend([
        optional(
            "side_m",
            "Side of the site (m)",
            "Left empty, it fits 100 nodes to the square kilometre.",
            "auto",
        ),
        choice(
            "mobility",
            "Nodes move",
            "Straight to one random place after another.",
            [("waypoint", "Alone"), ("group", "In groups")],
        ),
        number("slowest_mps", "Slowest (m/s)", "Each walk has a speed from this."),
        number("fastest_mps", "Fastest (m/s)", "Up to this."),
    ]);
    if spec.mobility == Mobility::Group {
        controls.extend([
            control("groups", "Groups", "The nodes are dealt among them.", Entry::Whole),
            number("group_radius_m", "Group radius (m)", "How far a member strays."),
        ]);
    }
    controls
}

fn links() -> Vec<Control> {
    vec![
        number("range_m", "Range (m)", "Nodes this close hear each other."),
        number(
            "hop_delay_s",
            "Hop delay (s)",
            "The longer it is, the more routes break under a reply.",
        ),
        number("reply_loss", "Reply loss", "The share lost on each hop, such as 0.02."),
        number("query_loss", "Query loss", "The share of neighbours who miss a query."),
        number("beacon_s", "Beacon period (s)", "How often neighbours are discovered."),
        control(
            "querier",
            "Querier's place (m)",
            "Its x and y.",
            Entry::Numbers("the middle".into()),
        ),
        optional(
            "querier_capacity_j",
            "Querier's battery (J)",
            "When it is flat, the queries stop.",
            "mains",
        ),
        optional("querier_dies_s", "Querier dies at (s)", "Whatever its battery holds.", "never"),
    ]
}

fn field(lab: &Mobile) -> Vec<Control> {
    let source = match &lab.world.setting.readings {
        Some(_) => Control::new(
            "battery.epoch_seconds",
            "Seconds a row",
            "Fewer play the readings faster.",
            Entry::Optional("the file's".into()),
        ),
        None => control(
            "seeded_leaks",
            "Leaks start",
            "By themselves, after calm spells of 8 to 16 minutes.",
            Entry::choice([(true, "By themselves too"), (false, "Only by hand")]),
        ),
    };
    vec![
        number("tolerance", "Tolerance", "A value further than this from the truth is stale."),
        source,
        number("leak_height", "Leak height", "What it adds to a reading at its centre."),
        number("leak_sigma_m", "Leak width (m)", "The plume's standard deviation."),
        number("leak_speed_mps", "Leak speed (m/s)", "How fast the plume drifts."),
    ]
}

fn fixed() -> Vec<Control> {
    vec![
        number(
            "period_s",
            "Period (s)",
            "Between queries. A rule's lines use these settings too, unless they give their own.",
        ),
        number("probability", "Probabilistic: chance", "That each neighbour is handed the query."),
        number("sample_share", "Sampling: share", "Of the nodes that reply."),
        number("region_radius_m", "Location: radius (m)", "Only nodes in this circle reply."),
        choice(
            "region_around",
            "Location: around",
            "The circle's centre.",
            [("querier", "The querier"), ("peak", "The highest reading")],
        ),
        control(
            "region_centre",
            "Location: or around (m)",
            "An x and a y of your own.",
            Entry::Numbers("none".into()),
        ),
    ]
}

fn learner() -> Vec<Control> {
    vec![
        choice(
            "target",
            "It aims at",
            "F counts replies, and not how old they are.",
            [("freshness", "Freshness"), ("quality", "The paper's F")],
        ),
        choice(
            "features",
            "It looks at",
            "The paper's are variances of what changed between two queries.",
            [("rates", "Rates of change"), ("paper", "The paper's features"), ("both", "Both")],
        ),
    ]
}
