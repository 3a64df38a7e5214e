//! Colours. The hues follow Okabe and Ito's palette for colour-blind readers, adjusted so that
//! text in each has enough contrast.

use std::fmt;

use quietmote_lab::{Ink, MethodCard, NODE_COLOURS};
use quietmote_sim::topk::{Method, Round};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    pub rgb: u32,
    pub alpha: f64,
}

const fn solid(rgb: u32) -> Colour {
    Colour { rgb, alpha: 1.0 }
}

impl Colour {
    pub fn faded(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    fn mixed(self, other: Self, share: f64) -> Self {
        let (from, to) = (self.rgb.to_be_bytes(), other.rgb.to_be_bytes());
        let channel =
            |at: usize| (f64::from(from[at]) * (1.0 - share) + f64::from(to[at]) * share) as u8;
        solid(u32::from_be_bytes(std::array::from_fn(channel)))
    }

    /// Black or white, whichever reads better on this colour.
    pub fn legible(self) -> Self {
        let [_, red, green, blue] = self.rgb.to_be_bytes().map(f64::from);
        solid(if 0.299 * red + 0.587 * green + 0.114 * blue > 140.0 { 0x14181f } else { 0xffffff })
    }
}

/// As CSS, without the alpha.
impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.rgb)
    }
}

/// The colours of a light or a dark page.
#[derive(Debug, PartialEq)]
pub struct Theme {
    pub surface: Colour,
    pub ink: Colour,
    pub muted: Colour,
    pub grid: Colour,
    pub link: Colour,
    pub alarm: Colour,
    /// Blue, amber, green, pink, brown, violet, olive.
    hues: [u32; NODE_COLOURS],
    /// From the lowest reading to the highest.
    ramp: [u32; 3],
}

impl Theme {
    pub const LIGHT: Self = Self {
        surface: solid(0xffffff),
        ink: solid(0x1a2029),
        muted: solid(0x5d6877),
        grid: solid(0xe9ecf1),
        link: solid(0xc6cdd8),
        alarm: solid(0xcb3a12),
        hues: [0x0b68b8, 0xa86500, 0x00805e, 0xb5478b, 0x77483a, 0x6a4fc9, 0x6f7400],
        ramp: [0xe8eef6, 0xf7d79a, 0xe08a2e],
    };

    pub const DARK: Self = Self {
        surface: solid(0x171c24),
        ink: solid(0xe7ebf1),
        muted: solid(0x97a2b2),
        grid: solid(0x252c38),
        link: solid(0x3f4959),
        alarm: solid(0xff7a59),
        hues: [0x5aaef5, 0xeeb03c, 0x35c99b, 0xe68fc3, 0xd9bcab, 0xa996f7, 0xc8cf5a],
        ramp: [0x263244, 0x85683f, 0xf6bd60],
    };

    pub fn hue(&self, index: usize) -> Colour {
        solid(self.hues[index % NODE_COLOURS])
    }

    pub fn colour(&self, ink: Ink) -> Colour {
        match ink {
            Ink::Plain => self.ink,
            Ink::Muted => self.muted,
            Ink::Faint => self.link,
            Ink::Alarm => self.alarm,
            Ink::Hue(index) => self.hue(index),
            Ink::Ramp(share) => self.reading(share.clamp(0.0, 1.0)),
            Ink::Signed(share) => {
                self.grid.mixed(self.hue(usize::from(share < 0.0)), share.abs().min(1.0))
            }
        }
    }

    pub fn method(&self, method: Method) -> Colour {
        self.colour(MethodCard::from(method).ink)
    }

    pub fn round(&self, round: Round) -> Colour {
        match round {
            Round::Report => self.alarm,
            Round::Probe => self.hue(5),
            Round::Reply => self.hue(2),
            Round::Update => self.hue(0),
            Round::Repair => self.hue(4),
        }
    }

    /// `share` runs from 0 for no energy to 1 for the most.
    pub fn spending(&self, share: f64) -> Colour {
        solid(self.ramp[0]).mixed(self.hue(3), share.sqrt())
    }

    /// `share` runs from 0 at the lowest reading to 1 at the highest.
    pub fn reading(&self, share: f64) -> Colour {
        let [low, middle, high] = self.ramp.map(solid);
        if share < 0.5 {
            low.mixed(middle, 2.0 * share)
        } else {
            middle.mixed(high, 2.0 * share - 1.0)
        }
    }
}
