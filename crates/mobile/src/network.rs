//! The radio's side: beacons, one-time queries, and who pays for them.

mod discovery;
mod meter;
mod wave;

pub use self::discovery::{discover, tables_s};
pub use self::meter::{Meter, Prices};
pub use self::wave::{Outcome, ask};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Query,
    Reply,
    Beacon,
}

/// One hop. Addresses count the nodes, and then the querier.
pub struct Transmission<'a> {
    pub time_s: f64,
    pub kind: Kind,
    pub from: usize,
    /// Those that listened, and paid.
    pub to: &'a [usize],
    /// Those of them that it did not reach intact.
    pub lost: &'a [usize],
    /// It was meant for these too, but they had moved out of range or died.
    pub gone: &'a [usize],
    /// Those for whom a query was new, and who act on it.
    pub joined: &'a [usize],
}

/// Hears every transmission. Without one, none is spelled out.
pub type Listener<'a, 'b> = Option<&'a mut (dyn FnMut(&Transmission) + 'b)>;

impl Kind {
    pub const ALL: [Self; 3] = [Self::Query, Self::Reply, Self::Beacon];

    pub fn id(self) -> &'static str {
        ["query", "reply", "beacon"][self as usize]
    }
}
