//! Each method's energy so far.

use std::ops::Range;

use quietmote_lab::{Report, Setup};
use quietmote_sim::topk::Method;

use crate::axis::Plot;
use crate::pen::{Chart, Pen, Size, Text, Xy};
use crate::{Table, format};

/// A narrower chart leaves the names to the table beside it.
const LABELLED_WIDTH_PX: f64 = 260.0;

/// Dearer methods leave through the top, or the others would be flat along the bottom.
pub(crate) const SHOWN_TIMES_BEST: f64 = 8.0;

/// Each top-k method's energy over time.
pub struct EnergyChart<'a> {
    pub setup: &'a Setup,
    pub reports: Vec<&'a Report>,
    /// One method, or two that are compared.
    pub watched: Vec<Method>,
    pub epoch: usize,
    /// The epochs in view.
    pub span: Range<f64>,
}

impl EnergyChart<'_> {
    pub fn spent_mj(&self, report: &Report, epoch: f64) -> f64 {
        let index = (epoch.round() as usize).saturating_sub(self.setup.epochs.start);
        report.cumulative_mj[index.min(report.cumulative_mj.len() - 1)]
    }

    pub fn epoch_at(&self, size: Size, x: f64) -> f64 {
        self.plot(size).x.value(x).max(self.span.start).min(self.span.end)
    }

    fn plot(&self, size: Size) -> Plot {
        let end_mj = |report: &&Report| self.spent_mj(report, self.span.end);
        let best_mj = self.reports.iter().map(end_mj).fold(f64::INFINITY, f64::min);
        let fits = |report: &&&Report| {
            self.watched.contains(&report.method) || end_mj(report) <= SHOWN_TIMES_BEST * best_mj
        };
        let top_mj = self.reports.iter().filter(fits).map(end_mj).fold(1.0, f64::max);
        let labels_px = if size.width < LABELLED_WIDTH_PX { 8.0 } else { 96.0 };
        Plot::new(size, self.span.clone(), 0.0..top_mj / self.unit().1 * 1.25, labels_px)
    }

    /// The axis's unit, and the mJ in it.
    fn unit(&self) -> (&'static str, f64) {
        let is_small = self.reports.iter().all(|report| report.energy_mj < 1000.0);
        if is_small { ("mJ", 1.0) } else { ("J", 1000.0) }
    }

    /// The curves only rise, so a point for every other pixel loses nothing that could be seen.
    fn curve(&self, plot: &Plot, report: &Report, epochs: Range<f64>) -> Vec<Xy> {
        let pixels = plot.x.pixel(epochs.end) - plot.x.pixel(epochs.start);
        let steps = (pixels / 2.0).min(epochs.end - epochs.start).ceil().max(1.0) as usize;
        let epoch = |step| epochs.start + (epochs.end - epochs.start) * step as f64 / steps as f64;
        (0..=steps)
            .map(epoch)
            .map(|epoch| plot.at(epoch, self.spent_mj(report, epoch) / self.unit().1))
            .collect()
    }
}

impl Chart for EnergyChart<'_> {
    fn draw(&self, pen: &mut Pen) {
        let plot = self.plot(pen.size);
        let now = (self.epoch as f64).max(self.span.start).min(self.span.end);
        let mut reports = self.reports.clone();
        reports.sort_by(|a, b| {
            self.spent_mj(b, self.span.end).total_cmp(&self.spent_mj(a, self.span.end))
        });
        let height =
            |report: &Report, epoch| plot.y.pixel(self.spent_mj(report, epoch) / self.unit().1);

        plot.draw_grid(pen);
        let x = plot.x.pixel(now);
        pen.line(
            [(x, plot.y.pixels.start), (x, plot.y.pixels.end)],
            pen.theme.muted.faded(0.6),
            1.0,
        );
        for report in &reports {
            let colour = pen.theme.method(report.method);
            let width = if self.watched.contains(&report.method) { 2.5 } else { 1.5 };
            pen.line(self.curve(&plot, report, now..self.span.end), colour.faded(0.45), width);
            pen.line(self.curve(&plot, report, self.span.start..now), colour, width);
            pen.disc((x, height(report, now)), width + 1.0, colour);
        }
        plot.draw_frame(pen, self.unit().0, &self.setup.epochs);

        if pen.size.width < LABELLED_WIDTH_PX {
            return;
        }
        let ends = reports.iter().map(|report| height(report, self.span.end));
        for (report, y) in reports.iter().zip(plot.spread(ends, 13.0)) {
            let off_scale = height(report, self.span.end) < plot.y.pixels.end;
            let label = format!("{}{}", format::label(report), if off_scale { " ↑" } else { "" });
            let style = Text::left(pen.theme.method(report.method))
                .bold(self.watched.contains(&report.method));
            pen.text(&label, (plot.x.pixels.end + 6.0, y), style);
        }
    }

    fn table(&self) -> Table {
        const ROWS: usize = 20;
        let Range { start, end } = self.span;
        let stride = ((end - start) as usize).div_ceil(ROWS).max(1);
        let last = (end as usize).min(self.setup.epochs.end - 1);
        let mut epochs: Vec<usize> =
            (start as usize..last).step_by(stride).chain([last, self.epoch]).collect();
        epochs.sort_unstable();
        epochs.dedup();
        let row = |epoch: usize| {
            let spent = |report: &&Report| format::energy(self.spent_mj(report, epoch as f64));
            [epoch.to_string()].into_iter().chain(self.reports.iter().map(spent)).collect()
        };
        let names = self.reports.iter().map(|report| format::method(report));
        Table::new(
            &["By epoch"].into_iter().chain(names).collect::<Vec<_>>(),
            epochs.into_iter().map(row),
        )
    }
}
