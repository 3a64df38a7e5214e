//! Drawing in fractions of a CSS pixel, on backends that know only whole coordinates.

use plotters::prelude::{DrawingBackend, FontDesc, FontStyle, RGBAColor, ShapeStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::{Colour, Theme};

/// Backend units to one CSS pixel.
pub const SUBPIXELS: f64 = 8.0;
pub const TEXT_PX: f64 = 11.5;
const FONT: &str = "Inter, system-ui, sans-serif";

pub type Xy = (f64, f64);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

pub trait Chart {
    fn draw<B: DrawingBackend>(&self, pen: &mut Pen<B>);
}

pub struct Pen<B: DrawingBackend> {
    backend: B,
    pub size: Size,
    pub theme: &'static Theme,
    failure: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Text {
    pub colour: Colour,
    pub px: f64,
    pub bold: bool,
    pub align: HPos,
}

impl Text {
    pub fn left(colour: Colour) -> Self {
        Self { colour, px: TEXT_PX, bold: false, align: HPos::Left }
    }

    pub fn centred(colour: Colour) -> Self {
        Self { align: HPos::Center, ..Self::left(colour) }
    }

    pub fn right(colour: Colour) -> Self {
        Self { align: HPos::Right, ..Self::left(colour) }
    }

    pub fn bold(self, bold: bool) -> Self {
        Self { bold, ..self }
    }

    pub fn sized(self, px: f64) -> Self {
        Self { px, ..self }
    }
}

fn units((x, y): Xy) -> (i32, i32) {
    // Far enough out to keep a line's slope, and near enough to keep rasterizers quick.
    let unit = |value: f64| (value.clamp(-2e4, 2e4) * SUBPIXELS).round() as i32;
    (unit(x), unit(y))
}

fn rgba(colour: Colour) -> RGBAColor {
    let [_, red, green, blue] = colour.rgb.to_be_bytes();
    RGBAColor(red, green, blue, colour.alpha)
}

fn stroke(colour: Colour, width: f64) -> ShapeStyle {
    ShapeStyle {
        color: rgba(colour),
        filled: false,
        stroke_width: (width * SUBPIXELS).round() as u32,
    }
}

impl<B: DrawingBackend> Pen<B> {
    /// Draws `chart` on a backend that has [`SUBPIXELS`] units to each pixel of `size`.
    pub fn render(
        backend: B,
        size: Size,
        theme: &'static Theme,
        chart: &impl Chart,
    ) -> Result<(), String> {
        let mut pen = Self { backend, size, theme, failure: None };
        chart.draw(&mut pen);
        pen.attempt(B::present);
        pen.failure.map_or(Ok(()), Err)
    }

    fn attempt<E: ToString>(&mut self, draw: impl FnOnce(&mut B) -> Result<(), E>) {
        if let Err(error) = draw(&mut self.backend) {
            self.failure.get_or_insert(error.to_string());
        }
    }

    pub(crate) fn line(
        &mut self,
        points: impl IntoIterator<Item = Xy>,
        colour: Colour,
        width: f64,
    ) {
        self.attempt(|backend| {
            backend.draw_path(points.into_iter().map(units), &stroke(colour, width))
        });
    }

    pub(crate) fn polygon(&mut self, points: impl IntoIterator<Item = Xy>, colour: Colour) {
        self.attempt(|backend| backend.fill_polygon(points.into_iter().map(units), &rgba(colour)));
    }

    pub(crate) fn rectangle(&mut self, top_left: Xy, bottom_right: Xy, colour: Colour) {
        self.attempt(|backend| {
            backend.draw_rect(units(top_left), units(bottom_right), &rgba(colour), true)
        });
    }

    pub(crate) fn disc(&mut self, centre: Xy, radius: f64, colour: Colour) {
        let radius = (radius * SUBPIXELS) as u32;
        self.attempt(|backend| backend.draw_circle(units(centre), radius, &rgba(colour), true));
    }

    pub(crate) fn ring(&mut self, centre: Xy, radius: f64, colour: Colour, width: f64) {
        let radius = (radius * SUBPIXELS) as u32;
        self.attempt(|backend| {
            backend.draw_circle(units(centre), radius, &stroke(colour, width), false)
        });
    }

    /// Centred vertically on `at`.
    pub(crate) fn text(&mut self, text: &str, at: Xy, style: Text) {
        let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
        let font = FontDesc::new(FONT.into(), style.px * SUBPIXELS, weight);
        let font = font.color(&rgba(style.colour)).pos(Pos::new(style.align, VPos::Center));
        self.attempt(|backend| backend.draw_text(text, &font, units((at.0, at.1 + 0.5))));
    }
}
