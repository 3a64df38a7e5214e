//! A mark for each violation, whose shape is its kind.

use quietmote_lab::{Violation, ViolationKind};

use super::WindowsChart;
use super::beliefs::draw_overlap;
use crate::axis::Plot;
use crate::pen::{Pen, Text, Xy};

/// More marks than this shrink, or they would bury the lines.
const CROWD: f64 = 50.0;

impl WindowsChart<'_> {
    pub(super) fn draw_violations(&self, pen: &mut Pen, plot: &Plot) {
        let (scene, size) = (self.scene, (plot.x.pixel(1.0) - plot.x.pixel(0.0)).clamp(2.0, 4.5));
        let count: usize = scene.frames.iter().map(|frame| frame.violations.len()).sum();
        let past_size = (size * (CROWD / count.max(1) as f64).sqrt()).clamp(size.min(2.2), size);
        for frame in &scene.frames {
            let is_now = frame.epoch == scene.now().epoch;
            let size = if is_now { size } else { past_size };
            let violations = if is_now { scene.violations() } else { &frame.violations };
            for &Violation { reading, filter, kind, .. } in violations {
                if reading < self.values.start {
                    continue;
                }
                let (x, y) = plot.at(frame.epoch as f64, reading);
                let bound = plot.y.pixel(filter.nearest(reading));
                pen.line([(x, bound), (x, y)], pen.theme.alarm, 1.0);
                if kind == ViolationKind::Outside {
                    pen.line(
                        [(x - 3.0 * size, bound), (x + 3.0 * size, bound)],
                        pen.theme.alarm,
                        1.0,
                    );
                }
                if is_now {
                    pen.disc((x, y), 11.0, pen.theme.alarm.faded(0.22));
                }
                draw_mark(pen, (x, y), size, kind);
            }
        }
    }

    /// Above the plot, from the right.
    pub(super) fn draw_legend(&self, pen: &mut Pen, plot: &Plot) {
        use ViolationKind::{Internal, Join, Leave, Outside};
        let (frames, muted, y) = (&self.scene.frames, pen.theme.muted, 8.0);
        let mut right = plot.x.pixels.end;
        let mut entry = |pen: &mut Pen, name: &str| {
            right -= 0.9 * Text::width(name) + 22.0;
            pen.text(name, (right + 22.0, y), Text::left(muted));
            (right + 14.0, y)
        };
        if self.scene.knows && !self.scene.doubts().is_empty() {
            let (x, y) = entry(pen, "overlap");
            draw_overlap(pen, (x - 6.0, y - 4.0), (x + 4.0, y + 4.0));
        }
        if frames.iter().any(|frame| frame.uses_filters()) {
            let violations = frames.iter().flat_map(|frame| &frame.violations);
            let outside = violations.map(|violation| violation.kind).find(|&kind| kind == Outside);
            for kind in outside.into_iter().chain([Leave, Join, Internal]) {
                let at = entry(pen, kind.name());
                draw_mark(pen, at, 4.5, kind);
            }
        }
        if self.scene.knows {
            let at = entry(pen, "heard");
            pen.disc(at, 3.0, muted);
        } else if frames.iter().any(|frame| !frame.filled.is_empty()) {
            let at = entry(pen, "filled in");
            pen.ring(at, 3.0, muted, 1.5);
        }
    }
}

fn draw_mark(pen: &mut Pen, (x, y): Xy, size: f64, kind: ViolationKind) {
    let corners: &[Xy] = match kind {
        ViolationKind::Internal => &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)],
        ViolationKind::Join => &[(0.0, -1.1), (1.0, 0.75), (-1.0, 0.75)],
        ViolationKind::Leave => &[(0.0, 1.1), (1.0, -0.75), (-1.0, -0.75)],
        ViolationKind::Outside => &[(-0.6, -0.6), (0.6, -0.6), (0.6, 0.6), (-0.6, 0.6)],
    };
    for (size, colour) in [(size * 1.4, pen.theme.surface), (size, pen.theme.alarm)] {
        pen.polygon(corners.iter().map(|(dx, dy)| (x + dx * size, y + dy * size)), colour);
    }
}
