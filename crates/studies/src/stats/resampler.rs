//! Spearman's correlation in bootstrap resamples. The points are sorted once, so that a resample takes linear time.

use induction::stats::ranks;
use rand::{Rng, RngExt};

pub struct Resampler {
    /// For each point, its place in order on either side. Tied values share one.
    places: Vec<[usize; 2]>,
}

impl Resampler {
    pub fn new(points: &[(f64, f64)]) -> Self {
        let xs = ranks(points.iter().map(|point| point.0));
        let ys = ranks(points.iter().map(|point| point.1));
        Self { places: xs.into_iter().zip(ys).map(|(x, y)| [x as usize - 1, y as usize - 1]).collect() }
    }

    /// `None` if either side of this resample never varies.
    pub fn spearman(&self, rng: &mut impl Rng) -> Option<f64> {
        let size = self.places.len();
        // Drawn as u32, so that the page and the program draw alike.
        let drawn: Vec<usize> = (0..size).map(|_| rng.random_range(0..size as u32) as usize).collect();
        self.spearman_of(&drawn)
    }

    fn spearman_of(&self, drawn: &[usize]) -> Option<f64> {
        let [xs, ys] = [0, 1].map(|side| self.centred_ranks(drawn, side));
        let (mut xy, mut xx, mut yy) = (0.0, 0.0, 0.0);
        for &point in drawn {
            let [x_place, y_place] = self.places[point];
            let (x, y) = (xs[x_place], ys[y_place]);
            xy += x * y;
            xx += x * x;
            yy += y * y;
        }
        (xx > 0.0 && yy > 0.0).then(|| xy / (xx * yy).sqrt())
    }

    /// For each place, its mean rank among the drawn points, less the mean of all ranks.
    fn centred_ranks(&self, drawn: &[usize], side: usize) -> Vec<f64> {
        let mut ranks = vec![0.0; self.places.len()];
        for &point in drawn {
            ranks[self.places[point][side]] += 1.0;
        }
        let mut below = -(drawn.len() as f64) / 2.0;
        for rank in &mut ranks {
            let count = *rank;
            *rank = below + count / 2.0;
            below += count;
        }
        ranks
    }
}

#[cfg(test)]
mod tests {
    use induction::stats::Correlation;

    use super::Resampler;

    #[test]
    fn a_resample_has_the_correlation_of_its_points() {
        let points = [(1.0, 2.0), (1.0, 5.0), (3.0, 5.0), (4.0, 1.0), (9.0, 7.0), (2.0, 5.0)];
        let drawn = [0, 0, 1, 2, 4, 4];
        let expected = Correlation::spearman(&drawn.map(|point| points[point])).unwrap().r;
        assert!((Resampler::new(&points).spearman_of(&drawn).unwrap() - expected).abs() < 1e-12);
        assert_eq!(Resampler::new(&points).spearman_of(&[1, 2, 5, 1, 2, 5]), None);
    }
}
