/// A node's latest violations, from which the paper's r follows.
#[derive(Clone, Debug, Default)]
pub struct QuietRuns {
    /// Epochs, the latest last. Zero is unused.
    violations: [usize; 4],
}

impl QuietRuns {
    pub fn note_violation(&mut self, epoch: usize) {
        self.violations.rotate_left(1);
        self.violations[3] = epoch;
    }

    /// The mean number of quiet epochs between violations or, until there are two, since the one.
    pub fn mean(&self, now: usize) -> f64 {
        let unused = self.violations.iter().take_while(|&&epoch| epoch == 0).count();
        match self.violations[unused..] {
            [] => 0.0,
            [only] => (now - only) as f64,
            [first, ref between @ .., last] => {
                (last - first) as f64 / (between.len() + 1) as f64 - 1.0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::QuietRuns;

    #[test]
    fn the_papers_example_gives_thirteen_thirds() {
        let mut runs = QuietRuns::default();
        [12, 84, 91, 94, 100].into_iter().for_each(|epoch| runs.note_violation(epoch));
        assert!((runs.mean(100) - 13.0 / 3.0).abs() < 1e-12);
    }
}
