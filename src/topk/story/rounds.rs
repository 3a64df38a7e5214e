//! The sentences for each kind of round, and for what goes wrong.

use quietmote_charts::{Mark, format};
use quietmote_lab::{Doubt, Phase, Violation, ViolationKind};
use quietmote_sim::topk::{Interval, Method, Order, Round, Verdict};

use super::text::{NAMED, Text};
use super::{Word, cost};

impl Text<'_> {
    pub fn round(&mut self, method: Method, index: usize) {
        let (frame, phase) = (self.frame, &self.frame.phases[index]);
        let is_answered =
            frame.phases.get(index + 1).is_some_and(|next| next.round == Round::Reply);
        match phase.round {
            Round::Repair => self.say("A node is gone, so all the others pass on a beacon and choose their parents afresh. "),
            _ if method == Method::External => self.say(format!("{} in its log. ", format::count(phase.messages, "message"))),
            Round::Report if matches!(method, Method::Naive | Method::Tag) => {
                self.say(format!("All nodes speak in every epoch. {} ", method.summary()))
            }
            Round::Report => self.reports(method, phase),
            Round::Probe => self.probes(phase, &frame.doubts(index), is_answered),
            Round::Reply => self.replies(method, phase),
            Round::Update if method == Method::Hush => self.windows(phase, &frame.doubts(index), is_answered),
            Round::Update => self.updates(phase),
        }
        let misses: usize = phase.hops.iter().map(|hop| hop.misses).sum();
        match (misses, phase.hops.iter().filter(|hop| hop.is_lost).count()) {
            (0, _) => {}
            (_, 0) => self.say(format!(
                " Retries make up for {}.",
                format::count(misses, "missed transmission")
            )),
            (_, lost) => self.say(format!(
                " Even with retries, {} {} lost.",
                format::count(lost, "hop"),
                if lost == 1 { "is" } else { "are" }
            )),
        }
        if self.words.is_empty() {
            self.say("It does not reach its nodes.");
        }
    }

    pub fn deaths(&mut self) {
        let died = |is_crash: bool| -> Vec<usize> {
            let dead =
                self.frame.dead.iter().filter(|(_, death)| {
                    death.epoch == self.frame.epoch && death.is_crash == is_crash
                });
            dead.map(|(node, _)| *node).collect()
        };
        let (flat, crashed) = (died(false), died(true));
        self.sentence_about(&flat, "has run flat, and says so.", "have run flat, and say so.");
        self.sentence_about(&crashed, "crashes without a word.", "crash without a word.");
    }

    pub fn mistake(&mut self) {
        let readings = &self.frame.readings;
        let mut truth: Vec<usize> =
            (0..readings.len()).filter(|&node| !readings[node].is_nan()).collect();
        truth.sort_by(|&a, &b| readings[b].total_cmp(&readings[a]));
        truth.truncate(self.setup.k);
        self.say("The base station cannot know it, but the true answer is ");
        if truth.is_empty() {
            self.say("nobody");
        }
        self.list(&truth[..truth.len().min(12)], |text, &node| text.words.push(Word::Node(node)));
        self.say(if truth.len() > 12 { ", and so on." } else { "." });
    }

    fn violation(&mut self, Violation { node, reading, filter, kind }: Violation) {
        self.name(&[node], true);
        self.say(if (reading > filter.high) != self.units.is_negated {
            " rose to "
        } else {
            " fell to "
        });
        self.value(node, reading);
        // A midpoint's rounding can leave a reading outside a bound that prints the same.
        let is_hairline = format::number(reading) == format::number(filter.nearest(reading));
        self.say(if is_hairline { ", a rounding error" } else { "," });
        self.say(if filter.is_exact() { " off a filter of exactly " } else { " out of " });
        self.interval(node, filter);
        let (before, after) = match kind {
            ViolationKind::Internal => (": an ", " violation. "),
            ViolationKind::Join | ViolationKind::Leave => (": a ", ". "),
            ViolationKind::Outside => (", still ", " the top. "),
        };
        self.say(before);
        self.words.push(Word::Kind(kind.name(), node));
        self.say(after);
    }

    fn reports(&mut self, method: Method, phase: &Phase) {
        let (frame, violations) = (self.frame, &self.frame.violations);
        if frame.is_restart {
            return self.say(
                "Every node drops its filter and reports afresh, which corrects any mistake.",
            );
        } else if method == Method::Hush && !frame.uses_filters() {
            return self
                .say("Windows have cost more than TAG would, so for now the nodes run TAG.");
        }
        let (told, untold) = violations.split_at(violations.len().min(2));
        told.iter().for_each(|&violation| self.violation(violation));
        let untold: Vec<usize> = untold.iter().map(|violation| violation.node).collect();
        self.sentence_about(&untold, "also left its filter.", "also left their filters.");
        let violated = |node: usize| {
            violations.binary_search_by_key(&node, |violation| violation.node).is_ok()
        };
        let speakers = |present: bool| -> Vec<usize> {
            let speakers = phase
                .speakers
                .iter()
                .filter(|(node, said)| said.is_some() == present && !violated(*node));
            speakers.map(|(node, _)| *node).collect()
        };
        self.sentence_about(
            &speakers(true),
            "has no filter, so it reports.",
            "have no filter, so they report.",
        );
        self.sentence_about(
            &speakers(false),
            "says that its readings have stopped.",
            "say that their readings have stopped.",
        );
        if method == Method::Hush {
            let is_ordered = |node: usize| {
                frame.phases.iter().flat_map(|phase| &phase.orders).any(|(other, _)| *other == node)
            };
            let moved = told.iter().filter(|violation| !is_ordered(violation.node));
            let windows: Vec<_> = moved
                .filter_map(|violation| Some((violation.node, frame.next_filters[violation.node]?)))
                .collect();
            self.handouts(&windows, "moves its own window to", "move their own windows");
        }
    }

    fn probes(&mut self, phase: &Phase, doubts: &[Doubt], is_answered: bool) {
        let probed = addressees(phase, |order| matches!(order, Order::Probe));
        let threshold = phase.orders.iter().find_map(|(_, order)| {
            if let Order::Threshold(value) = order { Some(*value) } else { None }
        });
        if probed.is_empty() && threshold.is_none() {
            return self
                .say("The order is in doubt, but the base station's question reaches nobody.");
        }
        let telling = doubts
            .iter()
            .max_by_key(|doubt| (doubt.rival_known.is_exact(), probed.contains(&doubt.node)));
        match telling {
            Some(doubt) => self.doubt(doubt, !probed.contains(&doubt.node)),
            None => self.say("The order is in doubt"),
        }
        self.say(", so the base station ");
        if !probed.is_empty() {
            self.say("probes ");
            self.name(&probed, false);
        }
        if let Some(threshold) = threshold {
            self.say(if probed.is_empty() { "asks " } else { ", and asks " });
            self.name(&addressees(phase, |order| matches!(order, Order::Threshold(_))), false);
            let side = if self.units.is_negated { "below" } else { "above" };
            self.say(format!(" to speak if {side} {}", self.units.quantity(threshold)));
        }
        self.say(if is_answered { "." } else { ". Silence settles it." });
    }

    fn doubt(&mut self, &Doubt { node, known, rival, rival_known }: &Doubt, is_outsider: bool) {
        self.words.extend([
            Word::Plain("Node ".into()),
            Word::Owner(rival),
            Word::Plain(" ".into()),
        ]);
        self.interval(rival, rival_known);
        self.say(if rival_known.is_exact() { " lies inside " } else { " overlaps " });
        if is_outsider && known.low == f64::NEG_INFINITY {
            self.say("an outsider’s ");
            return self.words.push(Word::Marked(self.units.interval(known), Mark::Common));
        }
        self.words.extend([
            Word::Plain("node ".into()),
            Word::Owner(node),
            Word::Plain(" ".into()),
        ]);
        self.interval(node, known);
    }

    fn replies(&mut self, method: Method, phase: &Phase) {
        let nodes: Vec<usize> = phase.speakers.iter().map(|(node, _)| *node).collect();
        match method {
            Method::Hush => self.sentence_about(
                &nodes,
                "is outside its new window, so it replies",
                "are outside their new windows, so they reply",
            ),
            _ => self.sentence_about(&nodes, "replies", "reply"),
        }
        if nodes.len() > NAMED {
            return self.say("with their readings.");
        }
        self.list(&phase.speakers, |text, &(node, reading)| {
            text.value(node, reading.unwrap_or(f64::NAN))
        });
        self.say(".");
    }

    fn updates(&mut self, phase: &Phase) {
        self.handouts(&intervals(phase), "gets", "get new filters");
        if let Some(&(_, order @ Order::Ceiling(ceiling))) = phase.orders.first() {
            self.sentence_about(&addressees(phase, |other| other == order), "gets the", "get the");
            self.words.push(Word::Marked(
                format!("common bound, {}", self.units.quantity(ceiling)),
                Mark::Common,
            ));
            self.say(". ");
        }
        self.frame.decision.inspect(|&decision| self.comparison(decision));
    }

    /// Hush's one kind of order is a question and an update at once.
    fn windows(&mut self, phase: &Phase, doubts: &[Doubt], is_answered: bool) {
        if let Some((_, Order::Tag(epochs))) = phase.orders.first() {
            return self.say(format!("Windows have cost more than TAG would, so every node is told to run TAG for {epochs} epochs."));
        }
        let telling = doubts.iter().max_by_key(|doubt| doubt.rival_known.is_exact());
        if let Some(doubt) = telling {
            self.doubt(doubt, false);
            self.say(". ");
        }
        self.handouts(&intervals(phase), "is sent the window", "are sent new windows");
        if !is_answered && !phase.orders.is_empty() {
            self.say(if telling.is_some() {
                "Silence proves the order."
            } else {
                "That should keep it quiet for longer."
            });
        }
    }

    pub fn comparison(&mut self, decision: Verdict) {
        let (old, new) = (cost(decision, decision.cost_old), cost(decision, decision.cost_new));
        let (chosen, other, otherwise) =
            if decision.updates() { (new, old, "without") } else { (old, new, "with new ones") };
        self.say(format!("Expected cost: {chosen}, against {other} {otherwise}. "));
        self.words.push(Word::Why);
    }
}

fn addressees(phase: &Phase, is_meant: impl Fn(Order) -> bool) -> Vec<usize> {
    phase.orders.iter().filter(|(_, order)| is_meant(*order)).map(|(node, _)| *node).collect()
}

fn intervals(phase: &Phase) -> Vec<(usize, Interval)> {
    let own = |&(node, order): &(usize, Order)| match order {
        Order::Filter(interval) | Order::Window(interval) => Some((node, interval)),
        _ => None,
    };
    phase.orders.iter().filter_map(own).collect()
}
