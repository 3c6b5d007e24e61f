//! Scatter plots, side by side when there is room and stacked when there is not.

use induction::Kind;
use induction::stats::Line;

use crate::canvas::{Axis, Canvas, Glyph, Ink, Key, LINE, Type, Xy, render, text_width};
use crate::{Figure, Table, Target};

const PANEL_GAP: f64 = 28.0;
const NARROWEST_PANEL: f64 = 290.0;
/// Past this, every nth point is drawn. The line and the table still use them all.
const MAX_DRAWN_POINTS: usize = 1_500;

#[derive(Debug, Clone)]
pub struct ScatterPoint {
    pub at: Xy,
    pub label: String,
    pub target: Option<Target>,
    /// Its place in [`Panel::classes`].
    pub class: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trend {
    LeastSquares(Option<Line>),
    /// Joins the points in order.
    Curve,
    /// A level line at 0, for residuals.
    Zero,
}

#[derive(Debug, Clone)]
pub struct Panel {
    pub title: String,
    pub subtitle: String,
    pub x_title: String,
    pub y_title: String,
    pub kind: Kind,
    /// The classes that colour its points, if there are several.
    pub classes: Vec<String>,
    pub trend: Trend,
    pub points: Vec<ScatterPoint>,
}

pub fn draw(panels: &[Panel], table: Table, description: String, width: u32) -> Figure {
    render(table, description, width, |canvas| {
        let columns = if panels.len() > 1 && canvas.width >= 2.0 * NARROWEST_PANEL + PANEL_GAP { 2 } else { 1 };
        let panel_width = ((canvas.width + PANEL_GAP) / columns as f64 - PANEL_GAP).min(560.0);
        let mut top = 0.0;
        for row in panels.chunks(columns) {
            let left = |column: usize| column as f64 * (panel_width + PANEL_GAP);
            let headed = row
                .iter()
                .enumerate()
                .map(|(column, panel)| panel.draw_heading(canvas, (left(column), top), panel_width))
                .fold(top, f64::max);
            top = row
                .iter()
                .enumerate()
                .map(|(column, panel)| panel.draw_plot(canvas, (left(column), headed), panel_width))
                .fold(top, f64::max)
                + 20.0;
        }
        top - 20.0
    })
}

impl Panel {
    fn draw_heading(&self, canvas: &Canvas, (left, top): Xy, width: f64) -> f64 {
        let y = canvas.paragraph(&self.title, (left, top), width, Type::TITLE);
        let y = canvas.paragraph(&self.subtitle, (left, y), width, Type::LABEL);
        let keys: Vec<Key> = self.classes.iter().zip(0..).map(|(name, at)| Key::Class(at, name.clone())).collect();
        let y = canvas.legend_from((left, y + 4.0), width, &keys).max(y + 4.0) - 4.0;
        canvas.paragraph(&format!("↑ {}", self.y_title), (left, y + 6.0), width, Type::NOTE) + 6.0
    }

    fn draw_plot(&self, canvas: &mut Canvas, (left, top): Xy, width: f64) -> f64 {
        let bottom = top + (0.68 * width).min(320.0);
        let y = Axis { domain: Axis::padded(self.points.iter().map(|point| point.at.1)), pixels: (bottom, top) };
        let y_ticks = y.ticks(36.0);
        let plot_left = left + 8.0 + y_ticks.iter().map(|(_, label)| text_width(label)).fold(16.0, f64::max);
        let x = Axis {
            domain: Axis::padded(self.points.iter().map(|point| point.at.0)),
            pixels: (plot_left, left + width - 14.0),
        };
        for (at, label) in y_ticks {
            canvas.line(&[(x.pixels.0, at), (x.pixels.1, at)], Ink::Grid, 1.0);
            canvas.text(&label, (plot_left - 6.0, at), Type::NOTE.right());
        }
        for (at, label) in x.ticks(56.0) {
            canvas.line(&[(at, top), (at, bottom)], Ink::Grid, 1.0);
            canvas.text(&label, (at, bottom + 3.0 + LINE / 2.0), Type::NOTE.centred());
        }
        canvas.line(&[(x.pixels.0, bottom), (x.pixels.1, bottom)], Ink::Muted, 1.0);
        let place = |(across, up): Xy| (x.at(across), y.at(up));
        canvas.line(&self.trend_line(x.domain, y.domain).into_iter().map(place).collect::<Vec<_>>(), Ink::Muted, 1.5);
        let (radius, opacity) = if self.points.len() > 120 { (2.6, 0.5) } else { (3.8, 0.85) };
        let mut drawn: Vec<&ScatterPoint> =
            self.points.iter().step_by(self.points.len().div_ceil(MAX_DRAWN_POINTS).max(1)).collect();
        // Arrow keys then move from left to right.
        drawn.sort_by(|a, b| a.at.0.total_cmp(&b.at.0));
        for point in drawn {
            match point.class {
                Some(class) => canvas.class_dot(place(point.at), class, radius, opacity),
                None => canvas.dot(place(point.at), Glyph::solid(self.kind), radius, opacity),
            }
            canvas.mark(place(point.at), point.label.clone(), point.target.clone());
        }
        canvas.paragraph(
            &format!("{} →", self.x_title),
            (x.pixels.1, bottom + LINE + 6.0),
            width - 14.0,
            Type::NOTE.right(),
        )
    }

    fn trend_line(&self, across: Xy, up: Xy) -> Vec<Xy> {
        match self.trend {
            Trend::LeastSquares(Some(line)) if line.slope != 0.0 => {
                // The line stops where it leaves the plot.
                let end = |x: f64| line.at(x).clamp(up.0, up.1);
                [end(across.0), end(across.1)].map(|y| ((y - line.intercept) / line.slope, y)).into()
            }
            Trend::Curve => self.points.iter().map(|point| point.at).collect(),
            Trend::Zero => vec![(across.0, 0.0), (across.1, 0.0)],
            Trend::LeastSquares(_) => Vec::new(),
        }
    }
}
