//! Places a category's members as labelled buttons that keep their neighbours but never overlap.

use serde::{Deserialize, Serialize};

/// A button's height with its margin, in pixels. It keeps each one large enough to tap.
const ROW: f64 = 30.0;
/// The share of the map that buttons cover.
const FILL: f64 = 0.5;

/// Button centres in pixels, in the order of the labels.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MapLayout {
    pub width: f64,
    pub height: f64,
    pub centres: Vec<[f64; 2]>,
}

/// The room that a label's button takes, with its margin.
pub fn button_width(label: &str) -> f64 {
    (label.chars().count() as f64 * 7.2 + 22.0).min(200.0)
}

/// Puts each label in the free spot nearest to its position from classical scaling.
pub fn lay_out(labels: &[&str], positions: &[[f64; 2]], width: f64) -> MapLayout {
    let width = width.clamp(220.0, 2_000.0);
    let widths: Vec<f64> = labels.iter().map(|label| button_width(label)).collect();
    let rows = (widths.iter().sum::<f64>() / (width * FILL)).max(width.min(560.0) * 0.6 / ROW).ceil();
    // The first axis has the wider spread, so it runs along the longer side.
    let (across, down) = if rows * ROW > width { (1, 0) } else { (0, 1) };
    let share = |at: usize, axis: usize| {
        let (low, high) = positions
            .iter()
            .fold((f64::MAX, f64::MIN), |(low, high), point| (low.min(point[axis]), high.max(point[axis])));
        if high - low > 1e-9 { (positions[at][axis] - low) / (high - low) } else { 0.5 }
    };
    let mut order: Vec<usize> = (0..labels.len().min(positions.len())).collect();
    order.sort_by(|&a, &b| widths[b].total_cmp(&widths[a]));
    let mut centres = vec![[0.0; 2]; order.len()];
    let mut placed: Vec<usize> = Vec::new();
    for at in order {
        let half = widths[at] / 2.0;
        let wanted =
            [half + share(at, across) * (width - 2.0 * half), ROW / 2.0 + share(at, down) * (rows - 1.0) * ROW];
        let gap = |other: usize| half + widths[other] / 2.0;
        // The nearest free spot in a row is the wanted one, or else it touches a button that is already there.
        let spots = (0..rows as usize + placed.len()).flat_map(|row| {
            let (y, centres) = (ROW * (row as f64 + 0.5), &centres);
            let neighbours: Vec<usize> = placed.iter().copied().filter(|&other| centres[other][1] == y).collect();
            let touching =
                neighbours.iter().flat_map(|&other| [centres[other][0] - gap(other), centres[other][0] + gap(other)]);
            let is_free = |x: &f64| {
                (half..=width - half).contains(x)
                    && neighbours.iter().all(|&other| (centres[other][0] - x).abs() > gap(other) - 0.01)
            };
            touching.chain([wanted[0].clamp(half, width - half)]).filter(is_free).map(|x| [x, y]).collect::<Vec<_>>()
        });
        let cost = |[x, y]: [f64; 2]| (x - wanted[0]).hypot(y - wanted[1]) + if y > rows * ROW { 1e4 } else { 0.0 };
        centres[at] = spots.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(wanted);
        placed.push(at);
    }
    MapLayout { width, height: centres.iter().map(|centre| centre[1] + ROW / 2.0).fold(ROW, f64::max), centres }
}
