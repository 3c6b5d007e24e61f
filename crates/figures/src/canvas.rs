//! Shapes and text in CSS pixels, drawn with plotters.

use crate::encode_text;
use induction::Kind;
use induction::digits::rounded;
use plotters::coord::Shift;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::{Figure, Mark, Table, Target};

/// Plotters works in whole units, so curves are drawn on a finer grid than pixels.
const UNITS_PER_PIXEL: f64 = 4.0;
/// Plotters divides a font's size by this when it writes SVG.
const FONT_SCALE: f64 = 1.24;
const FONT: &str = "system-ui, -apple-system, Segoe UI, Roboto, Helvetica, Arial, sans-serif";
pub const FONT_SIZE: f64 = 13.0;
pub const LINE: f64 = 17.0;

pub type Xy = (f64, f64);

/// The palette. The site's stylesheet recolours each by its class.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Text,
    Muted,
    Grid,
    Paper,
    Of(Kind),
    /// One of several classes in a plot. These colours suit both themes, and readers who confuse red and green.
    Class(usize),
}

impl Ink {
    const ALL: [Self; 7] = [
        Self::Text,
        Self::Muted,
        Self::Grid,
        Self::Paper,
        Self::Of(Kind::People),
        Self::Of(Kind::Cognitive),
        Self::Of(Kind::Language),
    ];

    fn colour(self) -> (RGBColor, &'static str) {
        match self {
            Self::Class(at) => {
                const COLOURS: [u32; 5] = [0x2B83C6, 0xD55E00, 0x009E73, 0xB8609A, 0x9A8400];
                let [_, red, green, blue] = COLOURS[at % COLOURS.len()].to_be_bytes();
                (RGBColor(red, green, blue), "class")
            }
            Self::Text => (RGBColor(0x1D, 0x21, 0x29), "text"),
            Self::Muted => (RGBColor(0x5A, 0x61, 0x6E), "muted"),
            Self::Grid => (RGBColor(0xE2, 0xE0, 0xDA), "grid"),
            Self::Paper => (RGBColor(0xFF, 0xFF, 0xFF), "paper"),
            Self::Of(Kind::People) => (RGBColor(0x00, 0x73, 0x5C), "people"),
            Self::Of(Kind::Cognitive) => (RGBColor(0x44, 0x4B, 0xD0), "cognitive"),
            Self::Of(Kind::Language) => (RGBColor(0xB0, 0x4E, 0x00), "language"),
        }
    }

    fn mix(self, opacity: f64) -> RGBAColor {
        self.colour().0.mix(opacity)
    }
}

/// A reasoner's dot: its kind gives the colour and the shape. A hollow one is someone else's result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Glyph {
    pub kind: Kind,
    pub hollow: bool,
}

impl Glyph {
    pub fn solid(kind: Kind) -> Self {
        Self { kind, hollow: false }
    }

    pub fn hollow(kind: Kind) -> Self {
        Self { kind, hollow: true }
    }
}

/// An entry in a legend.
#[derive(Debug, Clone)]
pub enum Key {
    Dot(Glyph, String),
    Area(Ink, String),
    Class(usize, String),
}

#[derive(Clone, Copy)]
pub struct Type {
    pub ink: Ink,
    pub align: HPos,
    pub bold: bool,
}

impl Type {
    pub const LABEL: Self = Self { ink: Ink::Text, align: HPos::Left, bold: false };
    pub const TITLE: Self = Self { bold: true, ..Self::LABEL };
    pub const NOTE: Self = Self { ink: Ink::Muted, ..Self::LABEL };

    pub fn centred(self) -> Self {
        Self { align: HPos::Center, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: HPos::Right, ..self }
    }
}

/// There are no font files to measure with, so this errs on the wide side.
pub fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * FONT_SIZE * 0.56
}

pub fn wrap(text: &str, width: f64) -> Vec<String> {
    textwrap::wrap(text, ((width / text_width("n")) as usize).max(8)).into_iter().map(String::from).collect()
}

/// Maps data to pixels along one direction.
#[derive(Debug, Clone, Copy)]
pub struct Axis {
    pub domain: Xy,
    pub pixels: Xy,
}

impl Axis {
    /// The values' range with some room at each end.
    pub fn padded(values: impl IntoIterator<Item = f64>) -> Xy {
        let (low, high) = values
            .into_iter()
            .map(|value| (value, value))
            .reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
            .unwrap_or((0.0, 1.0));
        let room = if high - low > 1e-9 { 0.07 * (high - low) } else { 0.05 };
        (low - room, high + room)
    }

    /// A value beyond the domain is drawn at its edge.
    pub fn at(&self, value: f64) -> f64 {
        let share = ((value - self.domain.0) / (self.domain.1 - self.domain.0)).clamp(0.0, 1.0);
        self.pixels.0 + share * (self.pixels.1 - self.pixels.0)
    }

    /// Round values about `spacing` pixels apart, with their labels.
    pub fn ticks(&self, spacing: f64) -> Vec<(f64, String)> {
        let most = (((self.pixels.1 - self.pixels.0).abs() / spacing) as usize + 1).max(4);
        let values = RangedCoordf64::from(self.domain.0..self.domain.1).key_points(most);
        let is_exact = |decimals: &i32| {
            values
                .iter()
                .map(|value| value * 10_f64.powi(*decimals))
                .all(|scaled| (scaled - scaled.round()).abs() < 1e-4)
        };
        let decimals = (0..6).find(is_exact).unwrap_or(6) as usize;
        values.iter().map(|&value| (self.at(value), rounded(value, decimals))).collect()
    }
}

pub struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    pub width: f64,
    marks: Vec<Mark>,
}

fn units((x, y): Xy) -> (i32, i32) {
    ((x * UNITS_PER_PIXEL).round() as i32, (y * UNITS_PER_PIXEL).round() as i32)
}

fn stroke(ink: Ink, width: f64) -> ShapeStyle {
    ink.mix(1.0).stroke_width((width * UNITS_PER_PIXEL) as u32)
}

fn drawn<E: std::fmt::Debug>(result: Result<(), E>) {
    result.expect("drawing into a string cannot fail");
}

impl Canvas<'_> {
    pub fn line(&self, points: &[Xy], ink: Ink, width: f64) {
        drawn(
            self.area
                .draw(&PathElement::new(points.iter().copied().map(units).collect::<Vec<_>>(), stroke(ink, width))),
        );
    }

    /// A dashed vertical line.
    pub fn dashes(&self, x: f64, (top, bottom): Xy) {
        let starts = (0..).map(|dash| top + 9.0 * f64::from(dash)).take_while(|&y| y < bottom);
        starts.for_each(|y| self.line(&[(x, y), (x, (y + 5.0).min(bottom))], Ink::Muted, 1.25));
    }

    pub fn area(&self, points: &[Xy], ink: Ink, opacity: f64) {
        drawn(
            self.area
                .draw(&Polygon::new(points.iter().copied().map(units).collect::<Vec<_>>(), ink.mix(opacity).filled())),
        );
    }

    pub fn block(&self, (left, right): Xy, (top, bottom): Xy, ink: Ink, opacity: f64) {
        self.area(&[(left, top), (right, top), (right, bottom), (left, bottom)], ink, opacity);
    }

    /// A circle for people, a square for a cognitive model, a diamond for a language model.
    pub fn dot(&self, (x, y): Xy, glyph: Glyph, radius: f64, opacity: f64) {
        self.shape((x, y), glyph, Ink::Of(glyph.kind), radius, opacity);
    }

    /// Each class has a colour and a shape, so that it shows in grey too.
    pub fn class_dot(&self, at: Xy, class: usize, radius: f64, opacity: f64) {
        self.shape(at, Glyph::solid(Kind::ALL[class % Kind::ALL.len()]), Ink::Class(class), radius, opacity);
    }

    fn shape(&self, (x, y): Xy, glyph: Glyph, ink: Ink, radius: f64, opacity: f64) {
        let (fill, edge) = if glyph.hollow {
            (Ink::Paper.mix(1.0), stroke(ink, 1.75))
        } else {
            (ink.mix(opacity), stroke(Ink::Paper, 1.0))
        };
        let has_edge = glyph.hollow || opacity >= 1.0;
        let (side, reach) = (0.9 * radius, 1.3 * radius);
        let corners = match glyph.kind {
            Kind::Cognitive => [(x - side, y - side), (x + side, y - side), (x + side, y + side), (x - side, y + side)],
            Kind::Language => [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)],
            Kind::People => {
                let styles = [fill.filled()].into_iter().chain(has_edge.then_some(edge));
                return styles.for_each(|style| {
                    drawn(self.area.draw(&Circle::new(units((x, y)), radius * UNITS_PER_PIXEL, style)))
                });
            }
        };
        drawn(self.area.draw(&Polygon::new(corners.map(units), fill.filled())));
        if has_edge {
            drawn(
                self.area
                    .draw(&PathElement::new(corners.into_iter().cycle().take(6).map(units).collect::<Vec<_>>(), edge)),
            );
        }
    }

    /// One line of text, centred on `y`.
    pub fn text(&self, text: &str, at: Xy, style: Type) {
        let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
        let font = FontDesc::new(FontFamily::SansSerif, FONT_SIZE * UNITS_PER_PIXEL * FONT_SCALE, weight);
        drawn(self.area.draw_text(
            text,
            &font.color(&style.ink.mix(1.0)).pos(Pos::new(style.align, VPos::Center)),
            units(at),
        ));
    }

    /// Text wrapped to `width`, from `top` down. Returns where it ends.
    pub fn paragraph(&self, text: &str, (x, top): Xy, width: f64, style: Type) -> f64 {
        wrap(text, width).iter().fold(top, |y, line| {
            self.text(line, (x, y + LINE / 2.0), style);
            y + LINE
        })
    }

    /// Keys in rows across the top. Returns where they end.
    pub fn legend(&self, keys: &[Key]) -> f64 {
        if keys.is_empty() { 0.0 } else { self.legend_from((0.0, 0.0), self.width, keys) + 12.0 }
    }

    pub fn legend_from(&self, (left, mut top): Xy, width: f64, keys: &[Key]) -> f64 {
        let (mut x, mut bottom) = (left, top);
        for key in keys {
            let (Key::Dot(_, label) | Key::Area(_, label) | Key::Class(_, label)) = key;
            if x > left && x + 22.0 + text_width(label) > left + width {
                (x, top) = (left, bottom + 3.0);
            }
            match *key {
                Key::Dot(glyph, _) => self.dot((x + 9.0, top + LINE / 2.0), glyph, 5.5, 1.0),
                Key::Class(class, _) => self.class_dot((x + 9.0, top + LINE / 2.0), class, 4.5, 1.0),
                Key::Area(ink, _) => self.block((x + 1.0, x + 17.0), (top + 3.0, top + LINE - 3.0), ink, 0.25),
            }
            bottom = self.paragraph(label, (x + 22.0, top), width - 22.0, Type::LABEL);
            x += 36.0 + text_width(label);
        }
        bottom
    }

    pub fn mark(&mut self, (x, y): Xy, label: String, target: Option<Target>) {
        self.marks.push(Mark { x: x.round() as f32, y: y.round() as f32, label, target });
    }
}

/// Draws a figure `width` pixels wide. `draw` returns the height that it used.
pub fn render(table: Table, description: String, width: u32, draw: impl FnOnce(&mut Canvas) -> f64) -> Figure {
    let width = width.clamp(240, 2_000);
    let mut raw = String::new();
    let (height, marks) = {
        let area = SVGBackend::with_string(&mut raw, (width * UNITS_PER_PIXEL as u32, 1 << 24)).into_drawing_area();
        let mut canvas = Canvas { area, width: width.into(), marks: Vec::new() };
        let height = draw(&mut canvas).ceil() as u32 + 4;
        drawn(canvas.area.present());
        (height, canvas.marks)
    };

    // Plotters writes no classes and no ARIA, and wants the height before anything is drawn.
    let (box_width, box_height) = units((width.into(), height.into()));
    let mut body = format!(
        "<rect width=\"100%\" height=\"100%\" fill=\"#FFFFFF\"/>{}",
        raw.split_once('>').map_or("", |(_, body)| body)
    );
    for (RGBColor(red, green, blue), class) in Ink::ALL.map(Ink::colour) {
        for paint in ["fill", "stroke"] {
            let attribute = format!("{paint}=\"#{red:02X}{green:02X}{blue:02X}\"");
            body = body.replace(&attribute, &format!("{attribute} class=\"{paint}-{class}\""));
        }
    }
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {box_width} {box_height}\" \
         role=\"img\" font-family=\"{FONT}\"><title>{}</title><desc>{}</desc>{}",
        encode_text(&table.title),
        encode_text(&description),
        body.replace(" font-family=\"sans-serif\"", "").replace(" opacity=\"1\"", "")
    );
    let whose: Vec<&str> = table.whose.iter().map(|(_, name)| name.as_str()).collect();
    let credit =
        format!("{}Drawn by Sesamoid.", if whose.is_empty() { String::new() } else { whose.join(" against ") + ". " });
    let (heading, file_size) = heading(&Frame { title: &table.title, credit: &credit, margin: 24 }, (width, height));
    Figure { description, svg, width, height, marks, table, heading, file_size }
}

/// What stands around a figure in its own file. Empty words take no room.
pub struct Frame<'a> {
    pub title: &'a str,
    pub credit: &'a str,
    pub margin: u32,
}

/// The start of a figure's own file, up to where the figure goes, and that file's size.
pub fn heading(&Frame { title, credit, margin }: &Frame, (width, height): (u32, u32)) -> (String, (u32, u32)) {
    const TITLE_LINE: u32 = 21;
    let (mut lines, mut y) = (String::new(), margin);
    for (text, size, style) in
        [(title, 16.0, "font-weight=\"bold\" fill=\"#1D2129\""), (credit, FONT_SIZE, "fill=\"#5A616E\"")]
    {
        for line in wrap(text, f64::from(width) * FONT_SIZE / size / 1.05).into_iter().filter(|line| !line.is_empty()) {
            y += TITLE_LINE;
            lines += &format!(
                "<text x=\"{margin}\" y=\"{}\" font-size=\"{size}\" {style}>{}</text>",
                y - 6,
                encode_text(&line)
            );
        }
    }
    let (top, file_width) = (if lines.is_empty() { y } else { y + 12 }, width + 2 * margin);
    let file_height = top + height + margin;
    let heading = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{file_width}\" height=\"{file_height}\" \
         viewBox=\"0 0 {file_width} {file_height}\" font-family=\"{FONT}\"><rect width=\"100%\" height=\"100%\" \
         fill=\"#FFFFFF\"/>{lines}<g transform=\"translate({margin} {top})\">"
    );
    (heading, (file_width, file_height))
}
