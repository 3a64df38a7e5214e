//! Drawing in fractions of a CSS pixel, on backends that know only whole coordinates.

use plotters::prelude::{DrawingBackend, FontDesc, FontStyle, RGBAColor, ShapeStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::strokes::{Backend, Stroke, Units};
use crate::{Colour, Table, Theme};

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

/// Anything that can be drawn with a [`Pen`], or read as a table.
pub trait Chart {
    fn draw(&self, pen: &mut Pen);
    fn table(&self) -> Table;
}

/// A chart with a layer above it.
impl<A: Chart, B: Chart> Chart for (A, B) {
    fn draw(&self, pen: &mut Pen) {
        self.0.draw(pen);
        self.1.draw(pen);
    }

    fn table(&self) -> Table {
        self.0.table()
    }
}

pub struct Pen<'a> {
    backend: &'a mut dyn Backend,
    pub size: Size,
    pub theme: &'static Theme,
    origin: Xy,
    font_scale: f64,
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
    /// About how wide it is at the usual size.
    pub fn width(text: &str) -> f64 {
        let width = |letter: char| match letter {
            ' ' | '\'' | '’' | '.' | ',' | ':' | 'I' | 'i' | 'j' | 'l' => 3.5,
            '(' | ')' | '-' | 'f' | 'r' | 't' => 4.6,
            '%' | 'M' | 'W' | 'm' | 'w' => 10.4,
            _ if letter.is_uppercase() => 8.0,
            _ => 7.1,
        };
        text.chars().map(width).sum()
    }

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

impl<'a> Pen<'a> {
    /// `backend` has [`SUBPIXELS`] units to each pixel of `size`.
    pub fn new(backend: &'a mut impl DrawingBackend, size: Size, theme: &'static Theme) -> Self {
        Self { backend, size, theme, origin: (0.0, 0.0), font_scale: 1.0, failure: None }
    }

    pub(crate) fn with_font_scale(self, font_scale: f64) -> Self {
        Self { font_scale, ..self }
    }

    pub fn render(mut self, chart: &dyn Chart) -> Result<(), String> {
        chart.draw(&mut self);
        self.attempt(Stroke::Finish);
        self.failure.map_or(Ok(()), Err)
    }

    /// Draws as if this part were the whole.
    pub(crate) fn within(&mut self, origin: Xy, size: Size, draw: impl FnOnce(&mut Self)) {
        let outer = (self.origin, self.size);
        (self.origin, self.size) = ((outer.0.0 + origin.0, outer.0.1 + origin.1), size);
        draw(self);
        (self.origin, self.size) = outer;
    }

    fn attempt(&mut self, stroke: Stroke) {
        if let Err(error) = self.backend.draw(stroke) {
            self.failure.get_or_insert(error);
        }
    }

    fn units(&self) -> impl Fn(Xy) -> Units + use<> {
        // Far enough out to keep a line's slope, and near enough to keep rasterizers quick.
        let unit = |value: f64| (value.clamp(-2e4, 2e4) * SUBPIXELS).round() as i32;
        let origin = self.origin;
        move |(x, y)| (unit(origin.0 + x), unit(origin.1 + y))
    }

    pub(crate) fn line(
        &mut self,
        points: impl IntoIterator<Item = Xy>,
        colour: Colour,
        width: f64,
    ) {
        self.attempt(Stroke::Path(
            &mut points.into_iter().map(self.units()),
            stroke(colour, width),
        ));
    }

    pub(crate) fn dashes(&mut self, from: Xy, to: Xy, colour: Colour, width: f64) {
        const PERIOD_PX: f64 = 6.0;
        let length = (to.0 - from.0).hypot(to.1 - from.1).min(4e3);
        let at = |px: f64| {
            let share = (px / length).min(1.0);
            (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
        };
        for dash in 0..(length / PERIOD_PX).ceil() as usize {
            let start = dash as f64 * PERIOD_PX;
            self.line([at(start), at(start + PERIOD_PX / 2.0)], colour, width);
        }
    }

    pub(crate) fn polygon(&mut self, points: impl IntoIterator<Item = Xy>, colour: Colour) {
        self.attempt(Stroke::Polygon(&mut points.into_iter().map(self.units()), rgba(colour)));
    }

    pub(crate) fn rectangle(&mut self, a: Xy, b: Xy, colour: Colour) {
        let (top_left, bottom_right) = ((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)));
        let units = self.units();
        self.attempt(Stroke::Rectangle(units(top_left), units(bottom_right), rgba(colour)));
    }

    pub(crate) fn disc(&mut self, centre: Xy, radius: f64, colour: Colour) {
        self.circle(centre, radius, stroke(colour, 0.0).filled());
    }

    pub(crate) fn ring(&mut self, centre: Xy, radius: f64, colour: Colour, width: f64) {
        self.circle(centre, radius, stroke(colour, width));
    }

    fn circle(&mut self, centre: Xy, radius: f64, style: ShapeStyle) {
        self.attempt(Stroke::Circle(self.units()(centre), (radius * SUBPIXELS) as u32, style));
    }

    /// Centred vertically on `at`.
    pub(crate) fn text(&mut self, text: &str, at: Xy, style: Text) {
        let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
        let font = FontDesc::new(FONT.into(), style.px * SUBPIXELS * self.font_scale, weight);
        let font = font.color(&rgba(style.colour)).pos(Pos::new(style.align, VPos::Center));
        // XML has no way to write these.
        let text =
            text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        self.attempt(Stroke::Text(&text, self.units()((at.0, at.1 + 0.5)), font));
    }
}
