//! Where in a run the violations are.

use std::ops::Range;

use plotters::prelude::DrawingBackend;

use crate::pen::{Chart, Pen};

pub struct TimelineChart<'a> {
    pub epochs: Range<usize>,
    pub violation_epochs: &'a [usize],
}

impl Chart for TimelineChart<'_> {
    fn draw<B: DrawingBackend>(&self, pen: &mut Pen<B>) {
        let (width, height) = (pen.size.width, pen.size.height);
        let bars = ((width / 3.0) as usize).clamp(1, self.epochs.len());
        let mut counts = vec![0_u32; bars];
        for epoch in self.violation_epochs {
            let share = (epoch - self.epochs.start) as f64 / self.epochs.len() as f64;
            counts[(share * bars as f64) as usize] += 1;
        }
        let tallest = f64::from(counts.iter().copied().max().unwrap_or(1));
        for (bar, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let x = ((bar as f64 + 0.5) / bars as f64 * width).round();
            let top = height * 0.8 * (1.0 - f64::from(count) / tallest);
            pen.rectangle((x - 1.0, top), (x + 1.0, height), pen.theme.alarm.faded(0.55));
        }
    }
}
