//! Fields of any width, most significant bit first. A message reads as zeros past its end, so
//! trailing zeros are never sent.

/// Longer runs of ones come only from damaged messages.
const MAX_RUN: u32 = 24;
/// The largest signed field that is sent, whose run stays well within that.
const MAX_SIZE: f32 = 1e6;

/// Rounds with a lean towards zero, since smaller fields are shorter. NaN becomes zero.
pub fn thrifty_round(value: f32) -> i32 {
    (value + 0.4_f32.copysign(value)).clamp(-MAX_SIZE, MAX_SIZE) as i32
}

/// Where fields go: into bytes, or only into a count of them.
pub trait Writer {
    /// Appends the low `width` bits of `value`.
    fn put(&mut self, value: u64, width: u32);

    /// Exponential Golomb, with a run of ones so that zero is all zeros.
    fn put_count(&mut self, count: u32, order: u32) {
        let shifted = u64::from(count) + (1 << order);
        let width = shifted.ilog2();
        self.put(!1, width - order + 1);
        self.put(shifted, width);
    }

    fn put_signed(&mut self, value: i32, order: u32) {
        self.put_count(value.unsigned_abs(), order);
        self.put(u64::from(value < 0), u32::from(value != 0));
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub bits: u32,
    up_to_last_one: u32,
}

impl Tally {
    pub fn of(write: impl FnOnce(&mut Self)) -> Self {
        let mut tally = Self::default();
        write(&mut tally);
        tally
    }

    pub fn bytes(self) -> u32 {
        self.up_to_last_one.div_ceil(8).max(1)
    }
}

impl Writer for Tally {
    fn put(&mut self, value: u64, width: u32) {
        self.bits += width;
        if value.trailing_zeros() < width {
            self.up_to_last_one = self.bits - value.trailing_zeros();
        }
    }
}

pub struct Packer<'a> {
    bytes: &'a mut Vec<u8>,
    written: usize,
}

impl<'a> Packer<'a> {
    /// `bytes` must be empty, and gets at least one.
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        bytes.push(0);
        Self { bytes, written: 0 }
    }
}

impl Writer for Packer<'_> {
    fn put(&mut self, value: u64, width: u32) {
        for bit in (0..width).rev() {
            if value >> bit & 1 == 1 {
                self.bytes.resize(self.written / 8 + 1, 0);
                self.bytes[self.written / 8] |= 0x80 >> (self.written % 8);
            }
            self.written += 1;
        }
    }
}

pub struct Reader<'a> {
    bytes: &'a [u8],
    read: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, read: 0 }
    }

    pub fn take(&mut self, width: u32) -> u64 {
        (0..width).fold(0, |value, _| {
            let byte = self.bytes.get(self.read / 8).copied().unwrap_or(0);
            let bit = byte >> (7 - self.read % 8) & 1;
            self.read += 1;
            value << 1 | u64::from(bit)
        })
    }

    pub fn take_count(&mut self, order: u32) -> u32 {
        let mut width = order;
        while width < MAX_RUN && self.take(1) == 1 {
            width += 1;
        }
        (1 << width) + self.take(width) as u32 - (1 << order)
    }

    pub fn take_signed(&mut self, order: u32) -> i32 {
        let size = self.take_count(order) as i32;
        if size != 0 && self.take(1) == 1 { -size } else { size }
    }
}
