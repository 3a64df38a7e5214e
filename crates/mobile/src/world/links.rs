//! Who is within range of whom, found through a grid so that the work follows the links.

use quietmote_trace::Point;

pub struct Links {
    /// Where each address's neighbours start, and where the last one's end.
    starts: Vec<usize>,
    neighbours: Vec<u16>,
}

/// Cells as wide as the range. They wrap around, so a far traveller needs no larger grid.
struct Grid {
    side: usize,
    /// Each address's column and row.
    cells: Vec<(usize, usize)>,
    starts: Vec<usize>,
    members: Vec<(Point, u16)>,
}

impl Grid {
    fn new(places: &[Point], range_m: f64) -> Self {
        let side = (places.len().isqrt() + 3).next_power_of_two();
        let wrap = |metres: f64| ((metres / range_m).floor() as i64 & (side as i64 - 1)) as usize;
        let cells: Vec<_> = places.iter().map(|place| (wrap(place.x), wrap(place.y))).collect();
        let mut starts = vec![0; side * side + 1];
        cells.iter().for_each(|(column, row)| starts[row * side + column] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut members = vec![(places[0], 0); places.len()];
        for (address, (column, row)) in cells.iter().enumerate().rev() {
            starts[row * side + column] -= 1;
            members[starts[row * side + column]] = (places[address], address as u16);
        }
        Self { side, cells, starts, members }
    }

    /// Visits the members of the nine cells around an address, in runs.
    #[inline]
    fn around(&self, address: usize, mut visit: impl FnMut(&[(Point, u16)])) {
        let ((column, row), side) = (self.cells[address], self.side);
        let near = |at: usize| [at + side - 1, at, at + 1].map(|at| at & (side - 1));
        for row in near(row) {
            let mut run = |first: usize, last: usize| {
                visit(
                    &self.members
                        [self.starts[row * side + first]..self.starts[row * side + last + 1]],
                );
            };
            if (1..side - 1).contains(&column) {
                run(column - 1, column + 1);
            } else {
                near(column).into_iter().for_each(|column| run(column, column));
            }
        }
    }
}

impl Links {
    pub fn among(places: &[Point], range_m: f64) -> Self {
        let grid = Grid::new(places, range_m);
        let (mut starts, mut neighbours) = (vec![0], Vec::with_capacity(16 * places.len()));
        let mut found = vec![0; places.len() + 1];
        for (address, place) in places.iter().enumerate() {
            let mut count = 0;
            grid.around(address, |members| {
                // Without a branch, which would be mispredicted for every third candidate.
                for &(there, other) in members {
                    found[count] = other;
                    let is_near = place.squared_distance(there) <= range_m * range_m;
                    count += usize::from(is_near & (usize::from(other) != address));
                }
            });
            neighbours.extend_from_slice(&found[..count]);
            starts.push(neighbours.len());
        }
        Self { starts, neighbours }
    }

    /// Each link counts in both directions.
    pub fn count(&self) -> usize {
        self.neighbours.len()
    }

    #[inline]
    pub fn of(&self, address: usize) -> impl ExactSizeIterator<Item = usize> {
        self.neighbours[self.starts[address]..self.starts[address + 1]].iter().map(|&to| to.into())
    }

    /// For each address, whether a chain of living nodes joins it to `origin`.
    pub fn reach(&self, origin: usize, is_alive: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut is_reached = vec![false; self.starts.len() - 1];
        is_reached[origin] = is_alive(origin);
        let mut waiting = Vec::from_iter(is_reached[origin].then_some(origin));
        while let Some(address) = waiting.pop() {
            for other in self.of(address) {
                if !is_reached[other] && is_alive(other) {
                    is_reached[other] = true;
                    waiting.push(other);
                }
            }
        }
        is_reached
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_grid_finds_the_pairs_that_comparing_all_does(
            places in prop::collection::vec((-900.0..900.0, -900.0..900.0), 1..80),
            range_m in 20.0..900.0,
        ) {
            let places: Vec<Point> = places.into_iter().map(|(x, y)| Point { x, y }).collect();
            let links = Links::among(&places, range_m);
            for (address, place) in places.iter().enumerate() {
                let mut found: Vec<usize> = links.of(address).collect();
                found.sort_unstable();
                let is_near = |&at: &usize| {
                    at != address && (place.x - places[at].x).hypot(place.y - places[at].y) <= range_m
                };
                prop_assert_eq!(found, (0..places.len()).filter(is_near).collect::<Vec<_>>());
            }
        }
    }
}
