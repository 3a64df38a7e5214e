//! The filters, as shaded bands.

use quietmote_lab::Frame;
use quietmote_sim::topk::Interval;

use super::WindowsChart;
use crate::axis::Plot;
use crate::pen::Pen;
use crate::{Colour, Mark};

/// An epoch, each node's filter in it, and its critical bound.
type Filters<'a> = (f64, &'a [Option<Interval>], f64);

impl WindowsChart<'_> {
    /// The filters in force at each epoch, then those left for the next once they are known.
    fn filters(&self) -> Vec<Filters<'_>> {
        let (scene, now) = (self.scene, self.scene.now());
        let held = scene
            .frames
            .iter()
            .map(|frame| (frame.epoch as f64, &frame.filters[..], frame.critical_bound));
        let next = (
            now.epoch as f64 + 1.0,
            &now.next_filters[..],
            Frame::critical_bound(&now.next_filters, scene.setup.k),
        );
        held.chain((scene.is_settled() && !scene.knows).then_some(next)).collect()
    }

    pub(super) fn draw_bands(&self, pen: &mut Pen, plot: &Plot) {
        let (scene, filters) = (self.scene, self.filters());
        // Lazy updates leave the outsiders with different bounds: the highest, and what most have.
        let alpha = if scene.lit == Some(Mark::Common) { 0.16 } else { 0.055 };
        for share in [1.0, 0.5] {
            let common =
                filters.iter().map(|&(epoch, filters, _)| (epoch, outsiders_bound(filters, share)));
            self.draw_band(pen, plot, pen.theme.muted.faded(alpha), &common.collect::<Vec<_>>());
        }
        let leads = |filter: &Interval, critical| filter.low.is_finite() && filter.low >= critical;
        let leaders = self.nodes_where(&filters, |&(_, filters, critical)| {
            filters.iter().map(move |filter| filter.is_some_and(|filter| leads(&filter, critical)))
        });
        for (node, is_leader) in leaders.into_iter().enumerate() {
            let is_lit = scene.lit == Some(Mark::Node(node));
            let is_singled_out = is_lit || scene.selected == Some(node);
            let bands = filters.iter().map(|&(epoch, filters, critical)| {
                (epoch, filters[node].filter(|filter| is_singled_out || leads(filter, critical)))
            });
            if is_leader || is_singled_out {
                let alpha = if is_lit {
                    0.34
                } else if is_singled_out {
                    0.2
                } else {
                    0.15
                };
                // An outsider shows only its bound, so that the shared band stays grey.
                let is_outsider = !scene.frames.iter().any(|frame| frame.answer.contains(&node));
                let colour = scene.colour(pen.theme, node).faded(if is_outsider && !is_lit {
                    0.0
                } else {
                    alpha
                });
                self.draw_band(pen, plot, colour, &bands.collect::<Vec<_>>());
            }
        }
    }

    fn draw_band(
        &self,
        pen: &mut Pen,
        plot: &Plot,
        colour: Colour,
        bands: &[(f64, Option<Interval>)],
    ) {
        let last = bands[bands.len() - 1].0;
        let far_end = if self.scene.knows { self.scene.time } else { self.horizon(plot) };
        for run in bands.chunk_by(|a, b| a.1 == b.1) {
            let ((first, band), (until, _)) = (run[0], run[run.len() - 1]);
            let Some(band) = band.filter(|_| first - 0.5 < far_end) else { continue };
            let end = if until == last { far_end } else { (until + 0.5).min(far_end) };
            let ((left, top), (right, bottom)) =
                (plot.at(first - 0.5, band.high), plot.at(end, band.low));
            pen.rectangle((left, top), (right, bottom), colour);
            for y in [top, bottom] {
                let (alpha, width) = if colour.alpha == 0.0 { (0.9, 1.5) } else { (0.45, 0.75) };
                pen.line([(left, y), (right, y)], colour.faded(alpha), width);
            }
        }
    }
}

/// The filter without a lower end that this share of such filters do not reach above.
fn outsiders_bound(filters: &[Option<Interval>], share: f64) -> Option<Interval> {
    let open_below = filters.iter().flatten().filter(|filter| filter.low == f64::NEG_INFINITY);
    let mut bounds: Vec<f64> = open_below.map(|filter| filter.high).collect();
    let rank = (bounds.len().checked_sub(1)? as f64 * share) as usize;
    Some(Interval::up_to(*bounds.select_nth_unstable_by(rank, f64::total_cmp).1))
}
