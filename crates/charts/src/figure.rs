//! A chart on its own, to be saved as a picture or read as a table.

use plotters::prelude::SVGBackend;
use quietmote_lab::{RELEASE, Table};

use crate::Theme;
use crate::pen::{Chart, Pen, SUBPIXELS, Size, Text};

const TITLE_PX: f64 = 30.0;
const MARGIN_PX: f64 = 10.0;
/// plotters writes an SVG font this many times smaller than it is asked to.
const SVG_FONT_SHRINK: f64 = 1.24;

/// A chart with a background, a margin and a title.
pub struct Figure<'a> {
    pub title: &'a str,
    pub chart: &'a dyn Chart,
    /// The chart's own.
    pub size: Size,
    /// The link of the scenario that it shows.
    pub link: &'a str,
}

impl Figure<'_> {
    /// Sharp enough for a slide or for print.
    pub const PNG_RATIO: f64 = 3.0;

    pub fn outer_size(&self) -> Size {
        let Size { width, height } = self.size;
        Size { width: width + 2.0 * MARGIN_PX, height: height + TITLE_PX + MARGIN_PX }
    }

    pub fn svg(&self, theme: &'static Theme) -> Result<String, String> {
        let (size, mut svg) = (self.outer_size(), String::new());
        let units = ((size.width * SUBPIXELS) as u32, (size.height * SUBPIXELS) as u32);
        let mut backend = SVGBackend::with_string(&mut svg, units);
        Pen::new(&mut backend, size, theme).with_font_scale(SVG_FONT_SHRINK).render(self)?;
        drop(backend);
        // The view box stays in units, and the picture gets its size in pixels.
        let sized = |width, height| format!("width=\"{width}\" height=\"{height}\"");
        let in_pixels = sized(size.width as u32, size.height as u32) + " stroke-linejoin=\"bevel\"";
        let svg = svg.replacen(&sized(units.0, units.1), &in_pixels, 1);
        let described =
            format!("><desc>{}</desc>", Self::provenance(self.link).replace('&', "&amp;"));
        Ok(svg.replacen('>', &described, 1))
    }

    /// A link's fragment is plain ASCII, with nothing else that XML minds.
    fn provenance(link: &str) -> String {
        format!("Quietmote {RELEASE}, scenario {link}")
    }

    /// Adds the same to a figure's picture, as a text chunk before the last one.
    pub fn sign_png(link: &str, png: &mut Vec<u8>) {
        const END_BYTES: usize = 12;
        let chunk = format!("tEXtDescription\0{}", Self::provenance(link)).into_bytes();
        let (length, checksum) = (chunk.len() as u32 - 4, crc32fast::hash(&chunk));
        let end = png.len().saturating_sub(END_BYTES);
        png.splice(end..end, [&length.to_be_bytes()[..], &chunk, &checksum.to_be_bytes()].concat());
    }
}

impl Chart for Figure<'_> {
    fn draw(&self, pen: &mut Pen) {
        let (Size { width, height }, surface) = (self.outer_size(), pen.theme.surface);
        pen.rectangle((0.0, 0.0), (width, height), surface);
        pen.within((MARGIN_PX, TITLE_PX), self.size, |pen| self.chart.draw(pen));
        // Lines that leave a chart are cut off by a canvas's edge, and here by these.
        pen.rectangle((0.0, 0.0), (width, TITLE_PX), surface);
        pen.rectangle((0.0, height - MARGIN_PX), (width, height), surface);
        pen.rectangle((0.0, 0.0), (MARGIN_PX, height), surface);
        pen.rectangle((width - MARGIN_PX, 0.0), (width, height), surface);
        let style = Text::left(pen.theme.ink).bold(true).sized(13.0);
        pen.text(self.title, (MARGIN_PX, TITLE_PX / 2.0), style);
    }

    fn table(&self) -> Table {
        self.chart.table()
    }
}
