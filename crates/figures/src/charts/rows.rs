//! One labelled row for each thing, along a shared horizontal axis: violins, dots, error bars and ranges.
//!
//! On a narrow screen each label moves above its row, so that the axis keeps the full width.

use induction::Kind;
use induction::stats::Interval;

use crate::canvas::{Axis, Canvas, Glyph, Ink, Key, LINE, Type, Xy, render, text_width, wrap};
use crate::{Figure, Table, Target};

const NARROW: f64 = 600.0;
/// Room for labels in a font that is wider than estimated.
const LABEL_SLACK: f64 = 14.0;

#[derive(Debug, Clone)]
pub struct Dot {
    pub value: f64,
    pub glyph: Glyph,
    pub error_bar: Option<Interval>,
    pub label: String,
    pub target: Option<Target>,
}

impl Dot {
    pub fn new(value: f64, glyph: Glyph, label: String, target: Option<Target>) -> Self {
        Self { value, glyph, error_bar: None, label, target }
    }

    #[must_use]
    pub fn with_bar(self, bar: Interval) -> Self {
        Self { error_bar: Some(bar), ..self }
    }
}

#[derive(Debug, Clone)]
pub struct Violin {
    pub kind: Kind,
    /// Values with relative widths.
    pub outline: Vec<Xy>,
    pub median: f64,
    pub label: String,
    pub target: Option<Target>,
}

#[derive(Debug, Clone, Default)]
pub struct ChartRow {
    /// A heading above this row.
    pub heading: Option<String>,
    pub label: String,
    /// A few words at the row's right.
    pub note: String,
    pub dots: Vec<Dot>,
    /// Small dots, spread across the row's height.
    pub swarm: Vec<Dot>,
    pub violin: Option<Violin>,
    /// A grey range behind the dots.
    pub band: Option<Interval>,
    /// Shaded, for the eye to go to first.
    pub is_picked_out: bool,
}

#[derive(Debug, Clone)]
pub struct RowChart {
    pub legend: Vec<Key>,
    pub domain: Xy,
    pub axis_title: String,
    /// Values to draw a dashed line at.
    pub references: Vec<f64>,
    pub rows: Vec<ChartRow>,
}

impl ChartRow {
    /// Dots with error bars each get a lane, so that the bars do not overlap.
    fn lanes(&self) -> usize {
        if self.dots.iter().any(|dot| dot.error_bar.is_some()) { self.dots.len() } else { 1 }
    }

    fn height(&self) -> f64 {
        match (&self.violin, self.swarm.is_empty()) {
            (_, false) => 130.0,
            (Some(_), true) => 42.0,
            (None, true) => 13.0 * self.lanes() as f64 + 13.0,
        }
    }
}

impl RowChart {
    pub fn draw(&self, table: Table, description: String, width: u32) -> Figure {
        render(table, description, width, |canvas| self.draw_on(canvas))
    }

    fn draw_on(&self, canvas: &mut Canvas) -> f64 {
        let is_narrow = canvas.width < NARROW;
        let column = |text: fn(&ChartRow) -> &str, most: f64| {
            let widest = self.rows.iter().map(|row| text_width(text(row))).fold(0.0, f64::max);
            if is_narrow { 0.0 } else { widest.min(most) }
        };
        let (label_width, note_width) =
            (column(|row| &row.label, 0.3 * canvas.width), 1.15 * column(|row| &row.note, 150.0));
        let axis = Axis {
            domain: self.domain,
            pixels: (label_width + if is_narrow { 14.0 } else { LABEL_SLACK + 14.0 }, canvas.width - note_width - 16.0),
        };
        let ticks = axis.ticks(48.0);
        let tick_labels = |canvas: &Canvas, top: f64| {
            ticks.iter().for_each(|(x, label)| canvas.text(label, (*x, top + LINE / 2.0), Type::NOTE.centred()));
            top + LINE + 2.0
        };
        let mut y = canvas.legend(&self.legend);
        if self.rows.len() > 6 {
            y = tick_labels(canvas, y);
        }
        for row in &self.rows {
            if let Some(heading) = &row.heading {
                y = canvas.paragraph(heading, (0.0, y + 10.0), canvas.width, Type::TITLE) + 4.0;
            }
            let mut height = row.height();
            if row.is_picked_out {
                let label_height = if is_narrow { 6.0 + LINE } else { 0.0 };
                canvas.block((0.0, canvas.width), (y + 1.0, y + label_height + height - 1.0), Ink::Muted, 0.12);
            }
            if is_narrow {
                canvas.text(&row.note, (canvas.width, y + 6.0 + LINE / 2.0), Type::NOTE.right());
                y = canvas.paragraph(
                    &row.label,
                    (0.0, y + 6.0),
                    canvas.width - 0.85 * text_width(&row.note),
                    Type::LABEL,
                );
            } else {
                let text_height = LINE * wrap(&row.label, label_width + 1.0).len() as f64;
                height = height.max(text_height + 4.0);
                canvas.paragraph(
                    &row.label,
                    (label_width + LABEL_SLACK, y + (height - text_height) / 2.0),
                    label_width + 1.0,
                    Type::LABEL.right(),
                );
                canvas.text(&row.note, (canvas.width - note_width, y + height / 2.0), Type::NOTE);
            }
            ticks.iter().for_each(|&(x, _)| canvas.line(&[(x, y), (x, y + height)], Ink::Grid, 1.0));
            self.references.iter().for_each(|&value| canvas.dashes(axis.at(value), (y, y + height)));
            draw_row(canvas, row, &axis, y + height / 2.0);
            y += height;
        }
        canvas.line(&[(axis.pixels.0, y), (axis.pixels.1, y)], Ink::Muted, 1.0);
        y = tick_labels(canvas, y + 3.0);
        canvas.paragraph(
            &self.axis_title,
            ((axis.pixels.0 + axis.pixels.1) / 2.0, y),
            axis.pixels.1 - axis.pixels.0 + 20.0,
            Type::NOTE.centred(),
        )
    }
}

fn draw_row(canvas: &mut Canvas, row: &ChartRow, axis: &Axis, middle: f64) {
    let reach = row.height() / 2.0 - 4.0;
    canvas.line(&[(axis.pixels.0, middle), (axis.pixels.1, middle)], Ink::Grid, 1.0);
    if let Some(band) = row.band {
        canvas.block((axis.at(band.low), axis.at(band.high)), (middle - reach, middle + reach), Ink::Muted, 0.25);
    }
    if let Some(violin) = &row.violin {
        let side = |sign: f64| {
            violin.outline.iter().map(move |&(value, width)| (axis.at(value), middle + sign * width * reach))
        };
        let shape: Vec<Xy> = side(-1.0).chain(side(1.0).rev()).chain(side(-1.0).take(1)).collect();
        canvas.area(&shape, Ink::Of(violin.kind), if row.swarm.is_empty() { 0.25 } else { 0.12 });
        canvas.line(&shape, Ink::Of(violin.kind), 1.0);
        let x = axis.at(violin.median);
        canvas.line(&[(x, middle - reach), (x, middle + reach)], Ink::Text, 2.0);
        canvas.mark((x, middle - reach + 3.0), violin.label.clone(), violin.target.clone());
    }
    let width_at = |value: f64| {
        let outline = row.violin.iter().flat_map(|violin| &violin.outline);
        outline.min_by(|a, b| (a.0 - value).abs().total_cmp(&(b.0 - value).abs())).map_or(1.0, |point| point.1)
    };
    for (index, dot) in row.swarm.iter().enumerate() {
        // Steps of the golden ratio spread neighbours evenly without randomness.
        let offset = ((index as f64 * 0.618_034).fract() * 2.0 - 1.0) * (reach - 4.0) * width_at(dot.value);
        canvas.dot((axis.at(dot.value), middle + offset), dot.glyph, 2.6, 0.8);
        canvas.mark((axis.at(dot.value), middle + offset), dot.label.clone(), dot.target.clone());
    }
    for (index, dot) in row.dots.iter().enumerate() {
        let y = middle + 13.0 * ((index % row.lanes()) as f64 - (row.lanes() - 1) as f64 / 2.0);
        if let Some(bar) = dot.error_bar {
            canvas.line(&[(axis.at(bar.low), y), (axis.at(bar.high), y)], Ink::Of(dot.glyph.kind), 1.75);
        }
        canvas.dot((axis.at(dot.value), y), dot.glyph, if dot.glyph.hollow { 4.5 } else { 5.75 }, 1.0);
        canvas.mark((axis.at(dot.value), y), dot.label.clone(), dot.target.clone());
    }
}
