/// Training data: input vectors of one length, each with a target.
#[derive(Clone, Debug)]
pub struct Examples {
    dimensions: usize,
    inputs: Vec<f64>,
    targets: Vec<f64>,
}

impl Examples {
    pub fn new(dimensions: usize) -> Self {
        assert!(dimensions > 0, "an input has at least one dimension");
        Self { dimensions, inputs: Vec::new(), targets: Vec::new() }
    }

    pub fn push(&mut self, input: &[f64], target: f64) {
        assert_eq!(input.len(), self.dimensions, "inputs have one length");
        self.inputs.extend(input);
        self.targets.push(target);
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    pub fn len(&self) -> usize {
        self.targets.len()
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    pub fn input(&self, index: usize) -> &[f64] {
        &self.inputs[index * self.dimensions..][..self.dimensions]
    }

    pub fn targets(&self) -> &[f64] {
        &self.targets
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[f64], f64)> {
        self.inputs.chunks_exact(self.dimensions).zip(self.targets.iter().copied())
    }

    /// The first `count` examples.
    pub fn head(&self, count: usize) -> Self {
        Self {
            dimensions: self.dimensions,
            inputs: self.inputs[..count * self.dimensions].to_vec(),
            targets: self.targets[..count].to_vec(),
        }
    }
}
