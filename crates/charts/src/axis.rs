//! Scales, and the frame of ticks around a plot.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::Ranged;

use crate::format::number;
use crate::pen::{Pen, Size, Text, Xy};

/// A map from values to pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub values: Range<f64>,
    pub pixels: Range<f64>,
    is_logarithmic: bool,
}

impl Scale {
    pub fn new(values: Range<f64>, pixels: Range<f64>) -> Self {
        Self { values, pixels, is_logarithmic: false }
    }

    pub fn logarithmic(values: Range<f64>, pixels: Range<f64>) -> Self {
        Self { values, pixels, is_logarithmic: true }
    }

    pub fn pixel(&self, value: f64) -> f64 {
        let Range { start, end } = self.values;
        let share = match self.is_logarithmic {
            true => (value / start).ln() / (end / start).ln(),
            false => (value - start) / (end - start),
        };
        self.pixels.start + share * (self.pixels.end - self.pixels.start)
    }

    /// As near to `value` as the scale goes.
    pub fn pixel_within(&self, value: f64) -> f64 {
        self.pixel(value.max(self.values.start).min(self.values.end))
    }

    pub fn value(&self, pixel: f64) -> f64 {
        let Range { start, end } = self.values;
        let along = |values| Self::new(self.pixels.clone(), values).pixel(pixel);
        if self.is_logarithmic { along(start.ln()..end.ln()).exp() } else { along(start..end) }
    }

    pub fn ticks(&self, pixels_apart: f64) -> Vec<f64> {
        let most = ((self.pixels.end - self.pixels.start).abs() / pixels_apart).max(2.0);
        let decades = (self.values.end / self.values.start).log10();
        if self.is_logarithmic && decades > 0.8 {
            let steps: &[f64] = if 3.0 * decades <= most { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let powers = self.values.start.log10().floor() as i32..=self.values.end.log10() as i32;
            let powers = powers.step_by((decades / most).ceil() as usize);
            let ticks =
                powers.flat_map(|power| steps.iter().map(move |step| step * 10_f64.powi(power)));
            return ticks.filter(|tick| self.values.contains(tick)).collect();
        }
        // plotters takes small ranges for empty ones, so it is shown one of about unit size.
        let unit = 10_f64.powf((self.values.end - self.values.start).log10().floor());
        let scaled = RangedCoordf64::from(self.values.start / unit..self.values.end / unit);
        // Its steps add up to almost zero where they should be zero.
        let exact = |tick: f64| if tick.abs() < 1e-9 { 0.0 } else { tick * unit };
        scaled.key_points(most as usize).into_iter().map(exact).collect()
    }
}

/// Epochs across, and values up.
pub struct Plot {
    pub x: Scale,
    pub y: Scale,
    /// Whether the values are labelled with their sign changed.
    pub is_negated: bool,
}

impl Plot {
    pub fn new(size: Size, across: Range<f64>, values: Range<f64>, right_margin: f64) -> Self {
        Self::around(size, across, Scale::new(values, Self::heights(size)), right_margin)
    }

    pub fn logarithmic(
        size: Size,
        across: Range<f64>,
        values: Range<f64>,
        right_margin: f64,
    ) -> Self {
        Self::around(size, across, Scale::logarithmic(values, Self::heights(size)), right_margin)
    }

    fn heights(size: Size) -> Range<f64> {
        (size.height - 22.0).max(23.0)..22.0
    }

    fn around(size: Size, across: Range<f64>, y: Scale, right_margin: f64) -> Self {
        let longest = y.ticks(34.0).into_iter().map(|tick| number(tick).chars().count()).max();
        let left = 10.0 + 7.0 * longest.unwrap_or(0).clamp(5, 12) as f64;
        Self {
            x: Scale::new(across, left..(size.width - right_margin).max(left + 1.0)),
            y,
            is_negated: false,
        }
    }

    pub fn at(&self, epoch: f64, value: f64) -> Xy {
        (self.x.pixel(epoch), self.y.pixel(value))
    }

    pub fn draw_grid(&self, pen: &mut Pen) {
        for tick in self.y.ticks(34.0) {
            let y = self.y.pixel(tick).round() + 0.5;
            pen.line([(self.x.pixels.start, y), (self.x.pixels.end, y)], pen.theme.grid, 1.0);
        }
    }

    /// [`Self::draw_axes`] with a tick only where there is an epoch.
    pub fn draw_frame(&self, pen: &mut Pen, unit: &str, epochs: &Range<usize>) {
        let is_epoch = |tick: &f64| {
            (tick - tick.round()).abs() < 1e-6
                && (epochs.start as f64..epochs.end as f64).contains(&tick.round())
        };
        self.draw_axes(pen, unit, "epoch", &is_epoch);
    }

    /// Paints over whatever ran outside the plot, since plotters cannot clip, and adds the ticks.
    pub fn draw_axes(
        &self,
        pen: &mut Pen,
        unit: &str,
        across: &str,
        has_tick: &dyn Fn(&f64) -> bool,
    ) {
        let Size { width, height } = pen.size;
        let (Range { start: left, end: right }, Range { start: bottom, end: top }) =
            (&self.x.pixels, &self.y.pixels);
        let margins = [
            (0.0, 0.0, *left, height),
            (*right, 0.0, width, height),
            (0.0, 0.0, width, *top),
            (0.0, *bottom, width, height),
        ];
        for (x0, y0, x1, y1) in margins {
            pen.rectangle((x0, y0), (x1, y1), pen.theme.surface);
        }
        let baseline = bottom.round() + 0.5;
        pen.line([(*left, baseline), (*right, baseline)], pen.theme.link, 1.0);
        let muted = pen.theme.muted;
        for tick in self.y.ticks(34.0) {
            let label = number(if self.is_negated { -tick } else { tick });
            pen.text(&label, (left - 6.0, self.y.pixel(tick)), Text::right(muted));
        }
        pen.text(unit, (left - 6.0, 6.0), Text::right(muted));
        pen.text(across, (left - 6.0, bottom + 13.0), Text::right(muted));
        for tick in self
            .x
            .ticks(if self.x.values.end < 100.0 { 44.0 } else { 56.0 })
            .into_iter()
            .filter(has_tick)
        {
            let x = self.x.pixel(tick);
            pen.line([(x, *bottom), (x, bottom + 4.0)], pen.theme.link, 1.0);
            if x > left + 14.0 && x < width - 12.0 {
                pen.text(&number(tick), (x, bottom + 13.0), Text::centred(muted));
            }
        }
    }

    /// Heights for labels, in their given order from the top, moved apart as little as possible.
    pub fn spread(&self, wanted: impl Iterator<Item = f64>, apart: f64) -> Vec<f64> {
        let mut heights: Vec<f64> = wanted.collect();
        let mut limit = self.y.pixels.end - apart / 2.0;
        for height in &mut heights {
            *height = height.max(limit);
            limit = *height + apart;
        }
        limit = self.y.pixels.start - apart / 2.0;
        for height in heights.iter_mut().rev() {
            *height = height.min(limit);
            limit = *height - apart;
        }
        heights
    }
}
