use crate::Examples;

/// Examples grouped by input. Quantized sensors repeat their inputs all the time, and a group
/// acts exactly as one observation of its mean with the noise divided by its size.
#[derive(Clone, Debug)]
pub struct Sites {
    /// Each distinct input with the mean of its targets.
    pub means: Examples,
    pub sizes: Vec<f64>,
    /// The squared distance of every target from its group's mean.
    pub scatter: f64,
    pub examples: usize,
}

impl Sites {
    pub fn group(examples: &Examples) -> Self {
        let mut sorted: Vec<(&[f64], f64)> = examples.iter().collect();
        sorted.sort_by(|a, b| a.0.partial_cmp(b.0).expect("inputs are finite"));
        let mut sites = Self {
            means: Examples::new(examples.dimensions()),
            sizes: Vec::new(),
            scatter: 0.0,
            examples: examples.len(),
        };
        for group in sorted.chunk_by(|a, b| a.0 == b.0) {
            let size = group.len() as f64;
            let mean = group.iter().map(|(_, target)| target).sum::<f64>() / size;
            sites.scatter += group.iter().map(|(_, y)| (y - mean) * (y - mean)).sum::<f64>();
            sites.means.push(group[0].0, mean);
            sites.sizes.push(size);
        }
        sites
    }
}
