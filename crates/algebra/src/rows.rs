//! Plain storage.

/// Rows of any width, one after another.
#[derive(Clone, Debug)]
pub struct Rows {
    pub count: usize,
    pub width: usize,
    pub cells: Vec<f64>,
}

impl Rows {
    pub fn zeros(count: usize, width: usize) -> Self {
        Self { count, width, cells: vec![0.0; count * width] }
    }

    pub fn row(&self, index: usize) -> &[f64] {
        &self.cells[index * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [f64] {
        &mut self.cells[index * self.width..][..self.width]
    }

    pub fn push(&mut self, row: &[f64]) {
        self.cells.extend(row);
        self.count += 1;
    }
}
