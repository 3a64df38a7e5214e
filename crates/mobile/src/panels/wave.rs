//! A query and its replies as shapes, slowed down so that the eye can follow them.

use std::collections::BTreeMap;
use std::ops::Range;

use quietmote_lab::{Ink, Shape};
use quietmote_trace::Point;

use crate::network::{Kind, Transmission};

pub const QUERY_INK: Ink = Ink::Hue(0);
pub const REPLY_INK: Ink = Ink::Hue(2);
/// How long a hop is drawn for, if the next query leaves the time.
const DRAWN_HOP_S: f64 = 1.0;
/// The routes and the losses linger for this many hops.
const LINGER_HOPS: f64 = 1.0;

/// A hop's number, its sender and its receiver.
type Edge = (usize, usize, usize);

pub struct Wave {
    /// From its issue to the next.
    during_s: Range<f64>,
    hop_delay_s: f64,
    hops: usize,
    queries: Vec<Edge>,
    /// How many set out, and how many of them are lost.
    replies: BTreeMap<Edge, (u32, u32)>,
}

impl Wave {
    pub fn new(during_s: Range<f64>, hop_delay_s: f64) -> Self {
        Self { during_s, hop_delay_s, hops: 0, queries: Vec::new(), replies: BTreeMap::new() }
    }

    pub fn record(&mut self, sent: &Transmission) {
        let hop = ((sent.time_s - self.during_s.start) / self.hop_delay_s).round() as usize;
        match (sent.kind, sent.to.iter().chain(sent.gone).next()) {
            (Kind::Query, _) => {
                self.queries.extend(sent.joined.iter().map(|&to| (hop, sent.from, to)))
            }
            (Kind::Reply, Some(&to)) => {
                let (all, lost) = self.replies.entry((hop, sent.from, to)).or_default();
                *all += 1;
                *lost += u32::from(!(sent.lost.is_empty() && sent.gone.is_empty()));
            }
            _ => return,
        }
        self.hops = hop + 1;
    }

    /// `shown` gives an address's place, if that is on the map.
    pub fn shapes(&self, time_s: f64, shown: impl Fn(usize) -> Option<Point>) -> Vec<Shape> {
        let length = self.hops as f64 + LINGER_HOPS;
        let room_s = (self.during_s.end - self.during_s.start) / length;
        let now = (time_s - self.during_s.start) / room_s.min(DRAWN_HOP_S).max(self.hop_delay_s);
        if now >= length {
            return Vec::new();
        }
        let along = |(_, from, to): Edge, share: f64| {
            let (from, to) = (shown(from)?, shown(to)?);
            Some((from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)))
        };
        let stretches = |is_under_way: bool| {
            let stretch = |&edge: &Edge| {
                let share = Some(now - edge.0 as f64).filter(|share| *share > 0.0)?;
                let ends = [along(edge, 0.0)?, along(edge, share.min(1.0))?];
                ((share < 1.0) == is_under_way).then_some(ends)
            };
            self.queries.iter().filter_map(stretch).collect()
        };
        let fading = (length - now).min(1.0);
        let mut shapes = vec![
            Shape::Segments {
                ends: stretches(false),
                ink: QUERY_INK,
                width: 1.2,
                opacity: 0.55 * fading,
            },
            Shape::Segments { ends: stretches(true), ink: QUERY_INK, width: 2.4, opacity: 1.0 },
        ];
        for (&edge, &(all, lost)) in &self.replies {
            let share = now - edge.0 as f64;
            let going = if share < 0.5 { all } else { all - lost };
            if let Some(at) =
                along(edge, share).filter(|_| (0.0..1.0).contains(&share) && going > 0)
            {
                let radius = (1.2 + 0.7 * f64::from(going).sqrt()).min(6.0);
                let about = String::new();
                shapes.push(Shape::Node {
                    at,
                    radius,
                    fill: Some(REPLY_INK),
                    rim: REPLY_INK,
                    about,
                });
            }
            if let Some(at) = along(edge, 0.5).filter(|_| lost > 0 && share >= 0.5) {
                shapes.push(Shape::Cross { at, ink: Ink::Alarm });
            }
        }
        shapes
    }
}
