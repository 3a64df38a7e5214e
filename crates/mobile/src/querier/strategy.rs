//! The paper's inquiry strategy: a mode, its parameters and a frequency.

use std::fmt;

use quietmote_lab::format::{number, roughly};
use quietmote_lab::mobile::Method;
use quietmote_trace::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strategy {
    pub mode: Mode,
    pub period_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Flooding,
    Location(Region),
    /// The chance that a sender includes each neighbour.
    Probabilistic(f64),
    /// The chance that a node replies.
    Sampling(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub around: Around,
    pub radius_m: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Around {
    Querier,
    Peak,
    Point(Point),
}

/// A mode as it goes on the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    pub mode: Mode,
    /// Of its region, if it has one.
    pub centre: Point,
}

impl Strategy {
    pub const LEAST_PERIOD_S: f64 = 1.0;
    /// The cost C is a share of this one's energy.
    pub const REFERENCE: Self = Self { mode: Mode::Flooding, period_s: 10.0 };
}

impl Mode {
    /// The fixed method that uses it.
    pub fn method(self) -> Method {
        match self {
            Self::Flooding => Method::Flooding,
            Self::Location(_) => Method::Location,
            Self::Probabilistic(_) => Method::Probabilistic,
            Self::Sampling(_) => Method::Sampling,
        }
    }
}

impl Query {
    /// Whether a node there may reply.
    #[inline]
    pub fn covers(&self, place: Point) -> bool {
        let Mode::Location(Region { radius_m, .. }) = self.mode else { return true };
        place.squared_distance(self.centre) <= radius_m * radius_m
    }

    /// Whether a node there passes it on. To reach a region that the querier is not in, so do the
    /// nodes within radio range of the straight way there.
    #[inline]
    pub fn concerns(&self, place: Point, querier: Point, range_m: f64) -> bool {
        if self.covers(place) || self.covers(querier) {
            return self.covers(place);
        }
        let (east, north) = (self.centre.x - querier.x, self.centre.y - querier.y);
        let along = (place.x - querier.x) * east + (place.y - querier.y) * north;
        let share = (along / (east * east + north * north)).clamp(0.0, 1.0);
        let nearest = Point { x: querier.x + share * east, y: querier.y + share * north };
        place.squared_distance(nearest) <= range_m * range_m
    }
}

/// As a rule spells it.
impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Flooding => write!(out, "flood"),
            Self::Probabilistic(chance) => write!(out, "forward {}%", roughly(100.0 * chance)),
            Self::Sampling(share) => write!(out, "sample {}%", roughly(100.0 * share)),
            Self::Location(Region { around, radius_m }) => {
                write!(out, "ask within {} m of ", number(radius_m))?;
                match around {
                    Around::Querier => write!(out, "the querier"),
                    Around::Peak => write!(out, "the peak"),
                    Around::Point(Point { x, y }) => write!(out, "({x}, {y})"),
                }
            }
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} every {} s", self.mode, number(self.period_s))
    }
}
