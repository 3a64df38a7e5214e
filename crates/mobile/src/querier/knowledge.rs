//! The persistent query's result: the replies so far, coalesced.

use quietmote_trace::Point;

use super::{Around, Features, Mode, Query, Region, Reply};

/// A reading this much older than the newest no longer says where the field peaks.
const RECENT_S: f64 = 60.0;

#[derive(Clone)]
pub struct Knowledge {
    place: Point,
    tolerance: f64,
    /// By node.
    pub held: Vec<Option<Held>>,
    /// How many replied to the query before the latest.
    pub earlier_replies: usize,
    /// Between those two queries.
    pub waited_s: f64,
}

#[derive(Clone, Copy)]
pub struct Held {
    pub reply: Reply,
    /// From its query to the latest one.
    pub age_s: f64,
    /// The node's reply before it, and how many seconds before.
    pub before: Option<(Reply, f64)>,
    /// Whether those answered consecutive queries.
    pub is_matched: bool,
}

impl Held {
    pub fn is_latest(&self) -> bool {
        self.age_s == 0.0
    }

    /// How fast its value last changed, a second.
    pub fn rate(&self) -> Option<f64> {
        self.before.map(|(before, gap_s)| (self.reply.value - before.value).abs() / gap_s)
    }
}

impl Knowledge {
    pub fn new(nodes: usize, place: Point, tolerance: f64) -> Self {
        Self { place, tolerance, held: vec![None; nodes], earlier_replies: 0, waited_s: 0.0 }
    }

    /// Takes the replies to a query that was issued `waited_s` after the one before.
    pub fn coalesce(&mut self, waited_s: f64, replies: impl Iterator<Item = Reply>) {
        (self.earlier_replies, self.waited_s) = (self.latest().count(), waited_s);
        self.held.iter_mut().flatten().for_each(|held| held.age_s += waited_s);
        for reply in replies {
            let before = self.held[reply.node].map(|held| (held.reply, held.age_s));
            let is_matched = before.is_some_and(|(_, gap_s)| gap_s == waited_s);
            self.held[reply.node] = Some(Held { reply, age_s: 0.0, before, is_matched });
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Held> + Clone {
        self.held.iter().flatten()
    }

    pub fn latest(&self) -> impl Iterator<Item = &Held> + Clone {
        self.all().filter(|held| held.is_latest())
    }

    pub fn recent(&self) -> impl Iterator<Item = &Held> + Clone {
        let newest_s = self.all().map(|held| held.age_s).fold(f64::INFINITY, f64::min);
        self.all().filter(move |held| held.age_s <= newest_s + RECENT_S)
    }

    pub fn features(&self) -> Features {
        Features::of(self, self.tolerance)
    }

    pub fn aim(&self, mode: Mode) -> Query {
        let centre = match mode {
            Mode::Location(Region { around: Around::Point(centre), .. }) => centre,
            Mode::Location(Region { around: Around::Peak, .. }) => {
                let peak = self.recent().max_by(|a, b| a.reply.value.total_cmp(&b.reply.value));
                peak.map_or(self.place, |held| held.reply.place)
            }
            _ => self.place,
        };
        Query { mode, centre }
    }
}
