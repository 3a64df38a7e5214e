//! What the nodes' colours and rings mean.

use super::nodes::draw_battery;
use super::{NetworkChart, Tint};
use crate::format;
use crate::map::LEGEND_PX;
use crate::pen::{Pen, Text};

impl NetworkChart<'_> {
    pub(super) fn draw_legend(&self, pen: &mut Pen, low: f64, high: f64) {
        const STEPS: usize = 16;
        let (y, muted) = (pen.size.height - LEGEND_PX / 2.0, pen.theme.muted);
        let units = self.scene.units();
        let lowest = match self.tint {
            Tint::Readings => units.number(low),
            Tint::Spent(_) => format::number(low),
            Tint::Lifetimes(_) => format!("Dies after {}", format::days(Some(low.exp()))),
        };
        let left = 8.0 + 6.6 * lowest.chars().count() as f64;
        pen.text(&lowest, (left - 5.0, y), Text::right(muted));
        for step in 0..STEPS {
            let x = left.round() + 3.0 * step as f64;
            pen.rectangle(
                (x, y - 4.0),
                (x + 3.0, y + 4.0),
                self.shade(pen, step as f64 / (STEPS - 1) as f64),
            );
        }
        let highest = match self.tint {
            Tint::Spent(_) => format!("{} spent so far", format::energy(high)),
            Tint::Lifetimes(_) => format::days(Some(high.exp())),
            Tint::Readings if self.scene.knows => format!("{} last heard", units.quantity(high)),
            Tint::Readings => units.quantity(high),
        };
        pen.text(&highest, (left + 3.0 * STEPS as f64 + 5.0, y), Text::left(muted));
        let right = pen.size.width - 4.0;
        if pen.size.width < 380.0 {
            return;
        }
        if self.scene.knows {
            pen.text("silent", (right - 17.0, y), Text::right(muted));
            return pen.ring((right - 6.0, y), 4.5, pen.theme.reading(0.7), 2.5);
        }
        let battery = format!("charge left of {}", format::energy(self.battery_mj));
        pen.text(&battery, (right - 17.0, y), Text::right(muted));
        draw_battery(pen, (right - 6.0, y), 5.5, 0.7);
    }
}
