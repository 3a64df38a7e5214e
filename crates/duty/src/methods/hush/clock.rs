//! The node's time of day.

/// One for each hour.
pub const MAX_KNOTS: usize = 24;
/// With fewer readings a day, the clock stands still and there is no profile.
const MIN_KNOTS: usize = 3;

/// It counts in the daily profile's knots, from whenever the node started.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub position: f64,
    pub knots_per_epoch: f64,
    pub days_per_epoch: f32,
    pub knots: u8,
}

impl Clock {
    pub fn new(day_epochs: f64) -> Self {
        let knots = (day_epochs as usize).clamp(MIN_KNOTS, MAX_KNOTS) as u8;
        let days_per_epoch = if day_epochs < MIN_KNOTS as f64 { 0.0 } else { 1.0 / day_epochs };
        let knots_per_epoch = f64::from(knots) * days_per_epoch;
        Self { position: 0.0, knots_per_epoch, days_per_epoch: days_per_epoch as f32, knots }
    }

    pub fn tick(&mut self) {
        self.position += self.knots_per_epoch;
        if self.position >= f64::from(self.knots) {
            self.position -= f64::from(self.knots);
        }
    }

    /// The last knot passed, and the share of the way to the next.
    pub fn place(&self) -> (usize, f32) {
        let knot = self.position as i32;
        (knot as usize, (self.position - f64::from(knot)) as f32)
    }

    pub fn after(&self, knot: usize) -> usize {
        if knot + 1 == usize::from(self.knots) { 0 } else { knot + 1 }
    }

    pub fn before(&self, knot: usize) -> usize {
        if knot == 0 { usize::from(self.knots) - 1 } else { knot - 1 }
    }
}
