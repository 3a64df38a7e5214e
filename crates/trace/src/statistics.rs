//! Robust summaries that stay quick on millions of values.

/// An even sample of some values, in order, without NaN.
pub struct Quantiles(Vec<f64>);

impl Quantiles {
    /// `count` is about how many values there are.
    pub fn of(values: impl Iterator<Item = f64>, count: usize) -> Self {
        // An odd stride is less likely to fall in step with a pattern.
        let stride = (count / 20_000) | 1;
        let mut sample: Vec<f64> = values.filter(|value| !value.is_nan()).step_by(stride).collect();
        sample.sort_unstable_by(f64::total_cmp);
        Self(sample)
    }

    /// NaN if there are no values.
    pub fn at(&self, share: f64) -> f64 {
        let index = (share * self.0.len().saturating_sub(1) as f64) as usize;
        self.0.get(index).copied().unwrap_or(f64::NAN)
    }

    pub fn median(&self) -> f64 {
        self.at(0.5)
    }

    pub fn sample(&self) -> &[f64] {
        &self.0
    }

    /// The values within a fifth of `centre`.
    pub fn near(&self, centre: f64) -> &[f64] {
        let below = |limit: f64| self.0.partition_point(|&value| value < limit);
        let reach = 0.2 * centre.abs();
        &self.0[below(centre - reach)..below(centre + reach)]
    }
}

/// The change between each value and the next, skipping NaN.
pub fn steps(values: &[f64]) -> impl Iterator<Item = f64> + Clone + '_ {
    let present = values.iter().filter(|value| !value.is_nan());
    present.clone().zip(present.skip(1)).map(|(before, after)| after - before)
}

/// The share of `items` that pass, or 0 if there are none.
pub fn share<T>(items: impl Iterator<Item = T>, passes: impl Fn(T) -> bool) -> f64 {
    let (passed, all) = items.fold((0_usize, 0_usize), |(passed, all), item| {
        (passed + usize::from(passes(item)), all + 1)
    });
    passed as f64 / all.max(1) as f64
}

/// The least and the greatest, skipping NaN.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let nothing = (f64::INFINITY, f64::NEG_INFINITY);
    values.into_iter().fold(nothing, |(low, high), value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    })
}
