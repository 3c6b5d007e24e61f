use nalgebra::DMatrix;

/// Classical multidimensional scaling: `count` points in a plane whose distances best match `distance`.
///
/// The first axis has the wider spread. Each axis points so that the first point is not on its positive side.
pub fn classical_scaling(count: usize, distance: impl Fn(usize, usize) -> f64) -> Vec<[f64; 2]> {
    if count < 2 {
        return vec![[0.0; 2]; count];
    }
    let squared = DMatrix::from_fn(count, count, |a, b| distance(a, b).powi(2));
    let (means, grand_mean) = (squared.column_mean(), squared.mean());
    let centred = DMatrix::from_fn(count, count, |a, b| -0.5 * (squared[(a, b)] - means[a] - means[b] + grand_mean));
    let Some(eigen) = centred.try_symmetric_eigen(1e-12, 100 * count) else { return vec![[0.0; 2]; count] };
    let mut axes: Vec<usize> = (0..count).collect();
    axes.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let coordinate = |point, axis: usize| {
        let direction = if eigen.eigenvectors[(0, axis)] > 0.0 { -1.0 } else { 1.0 };
        direction * eigen.eigenvectors[(point, axis)] * eigen.eigenvalues[axis].max(0.0).sqrt()
    };
    (0..count).map(|point| [coordinate(point, axes[0]), coordinate(point, axes[1])]).collect()
}
