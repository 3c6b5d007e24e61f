//! A correlation over several classes can come from the classes alone. This takes them out.

use induction::stats::{Correlation, mean};
use induction::{Argument, Category, Taxonomy};

use super::Fit;

/// A class with fewer arguments says nothing of what goes on within it.
const FEWEST_IN_A_CLASS: usize = 3;

/// A fit whose arguments are about several classes.
#[derive(Debug, Clone, PartialEq)]
pub struct WithinClasses {
    /// In the order first met.
    pub classes: Vec<Category>,
    /// Each point's place in `classes`.
    pub class_of_point: Vec<usize>,
    /// Pearson's, once each class's means are taken away. Its `n` is less by the means that this costs.
    pub correlation: Option<Correlation>,
    /// Whether the model gives all of a class's arguments one value, so that it can only tell the classes apart.
    pub is_level: bool,
}

/// The class that an argument concludes about, or that its conclusion lies in.
fn class_of(argument: &Argument) -> Option<&Category> {
    let conclusion = argument.conclusion();
    if conclusion.is_class() { Some(conclusion) } else { Taxonomy::leuven().class_of(conclusion) }
}

impl Fit {
    /// `None` unless each argument has a class, and there are several with a few arguments each.
    pub fn within_classes(&self) -> Option<WithinClasses> {
        let mut classes: Vec<Category> = Vec::new();
        let mut class_of_point = Vec::new();
        let mut members: Vec<Vec<(f64, f64)>> = Vec::new();
        for point in &self.points {
            let class = class_of(&point.argument)?;
            let place = classes.iter().position(|known| known == class).unwrap_or(classes.len());
            if place == classes.len() {
                classes.push(class.clone());
                members.push(Vec::new());
            }
            class_of_point.push(place);
            members[place].push((point.model, point.target));
        }
        if members.iter().filter(|points| points.len() >= FEWEST_IN_A_CLASS).count() < 2 {
            return None;
        }
        let mut centred = Vec::new();
        let mut is_level = true;
        for points in &members {
            let model = mean(points.iter().map(|point| point.0))?;
            let target = mean(points.iter().map(|point| point.1))?;
            is_level &= points.iter().all(|point| (point.0 - model).abs() <= 1e-9 * model.abs());
            centred.extend(points.iter().map(|point| (point.0 - model, point.1 - target)));
        }
        let n = centred.len() + 1 - classes.len();
        let correlation = Correlation::pearson(&centred).filter(|_| !is_level).map(|found| Correlation { n, ..found });
        Some(WithinClasses { classes, class_of_point, correlation, is_level })
    }
}
