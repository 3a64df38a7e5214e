//! A message's bits, as `specification.txt` gives them.

use super::bits::{Reader, Tally, Writer};
use super::curve::{Curve, PACE_BITS, TERMS};
use super::daily::Daily;
use super::lattice::Lattice;

/// The first byte of a message that is only a reading. No level is wide enough to start so.
pub const PLAIN: u8 = 0xFF;
/// Levels up to this size are exact in a double.
pub const MAX_LEVEL: f64 = (1_u64 << 52) as f64;
const FORM_BITS: u32 = 2;
/// How many of a level's low bits each form sends. The remaining form sends them all.
const LOW_BITS: [u32; 3] = [6, 8, 10];
const WIDTH_BITS: u32 = 6;
const TERM_ORDERS: [u32; TERMS] = [1, 1, 0, 0, 0, 0, 0];

/// What a message replaces of the sink's lasting knowledge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct News {
    pub lattice: Option<Lattice>,
    pub daily: Option<Daily>,
}

/// How a message gives its level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// By its low bits. The sink takes the rest from the last level that it heard.
    Near(usize),
    Whole(News),
}

impl Form {
    /// The shortest form for a level that is at most `distance` from the sink's last.
    pub fn reaching(distance: u64) -> Self {
        let near = LOW_BITS.iter().position(|bits| distance < 1 << (bits - 1));
        near.map_or(Self::Whole(News::default()), Self::Near)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message {
    pub form: Form,
    pub level: i64,
    pub curve: Curve,
}

impl Message {
    pub fn news(&self) -> News {
        if let Form::Whole(news) = self.form { news } else { News::default() }
    }

    pub fn bytes(&self) -> u32 {
        Tally::of(|tally| self.write(tally)).bytes()
    }

    /// All but the curve.
    pub fn head_bits(&self) -> u32 {
        Tally::of(|tally| self.write_head(tally)).bits
    }

    pub fn write(&self, writer: &mut impl Writer) {
        self.write_head(writer);
        if let Some(last) = self.curve.terms.iter().rposition(|&term| term != 0) {
            writer.put(self.curve.pace as u64, PACE_BITS);
            for (&term, order) in self.curve.terms[..=last].iter().zip(TERM_ORDERS) {
                writer.put_signed(term, order);
            }
        }
    }

    fn write_head(&self, writer: &mut impl Writer) {
        match &self.form {
            &Form::Near(form) => {
                writer.put(form as u64, FORM_BITS);
                writer.put(self.level as u64, LOW_BITS[form]);
            }
            Form::Whole(News { lattice, daily }) => {
                let size = self.level.unsigned_abs();
                let width = u64::BITS - size.leading_zeros();
                writer.put(LOW_BITS.len() as u64, FORM_BITS);
                writer.put(width.into(), WIDTH_BITS);
                writer.put(size, width);
                writer.put((self.level < 0).into(), 1);
                writer.put(lattice.is_some().into(), 1);
                lattice.iter().for_each(|lattice| lattice.write(writer));
                writer.put(daily.is_some().into(), 1);
                daily.iter().for_each(|daily| daily.write(writer));
            }
        }
    }

    /// None if the message needs a last level and there is none.
    pub fn read(bytes: &[u8], last_level: Option<i64>) -> Option<Self> {
        let mut reader = Reader::new(bytes);
        let form = reader.take(FORM_BITS) as usize;
        let (form, level) = if let Some(&bits) = LOW_BITS.get(form) {
            let least = last_level?.wrapping_sub(1 << (bits - 1));
            let above = (reader.take(bits) as i64).wrapping_sub(least) & ((1 << bits) - 1);
            (Form::Near(form), least.wrapping_add(above))
        } else {
            let width = reader.take(WIDTH_BITS) as u32;
            let size = reader.take(width) as i64;
            let level = if reader.take(1) == 1 { -size } else { size };
            let lattice = (reader.take(1) == 1).then(|| Lattice::read(&mut reader));
            let daily = (reader.take(1) == 1).then(|| Daily::read(&mut reader));
            (Form::Whole(News { lattice, daily }), level)
        };
        let pace = reader.take(PACE_BITS) as usize;
        let terms = TERM_ORDERS.map(|order| reader.take_signed(order));
        Some(Self { form, level, curve: Curve { pace, terms } })
    }
}
