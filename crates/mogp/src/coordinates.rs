//! The numbers that the optimizer moves, and the hyperparameters that they stand for.
//!
//! A length scale is the exponential of its coordinate. A weight, or the square root of a variance,
//! is a multiple of the sinh of its coordinate. That is like a logarithm for large values, whose
//! sizes differ by thousands, but it also passes through zero, where many of them end.

use crate::{Kernel, Latent};

/// It keeps a covariance definite when outputs are duplicates, or have no noise.
const LEAST_NOISE_VARIANCE: f64 = 1e-6;
/// For a weight or the root of a variance.
const LARGEST_AMPLITUDE: f64 = 10.0;
/// A shorter one could not be told from noise.
const SHORTEST_ROWS: f64 = 0.25;
const LONGEST_WINDOWS: f64 = 4.0;

#[derive(Clone, Copy)]
enum Role {
    Length,
    Weight { unit: f64 },
    Variance { unit: f64, least: f64 },
}

pub(crate) struct Coordinates {
    outputs: usize,
    roles: Vec<Role>,
}

fn flattened(kernel: &Kernel) -> impl Iterator<Item = f64> {
    let latents = kernel.latents.iter().flat_map(|latent| {
        [&latent.length_rows].into_iter().chain(&latent.weights).chain(&latent.own_variances)
    });
    kernel.noise_variances.iter().chain(latents).copied()
}

impl Role {
    fn coordinate(self, value: f64) -> f64 {
        match self {
            Self::Length => libm::log(value),
            Self::Weight { unit } => libm::asinh(value / unit),
            Self::Variance { unit, .. } => libm::asinh(value.sqrt() / unit),
        }
    }

    /// With its derivative.
    fn value(self, coordinate: f64) -> (f64, f64) {
        let amplitude = |unit: f64| (unit * libm::sinh(coordinate), unit * libm::cosh(coordinate));
        match self {
            Self::Length => (libm::exp(coordinate), libm::exp(coordinate)),
            Self::Weight { unit } => amplitude(unit),
            Self::Variance { unit, least } => {
                let (root, slope) = amplitude(unit);
                (least + root * root, 2.0 * root * slope)
            }
        }
    }
}

impl Coordinates {
    /// In units that suit the sizes in `start`.
    pub fn around(start: &Kernel) -> Self {
        let (outputs, noises) = (start.outputs(), &start.noise_variances);
        let noise =
            |noise: &f64| Role::Variance { unit: 0.5 * noise.sqrt(), least: LEAST_NOISE_VARIANCE };
        let mut roles: Vec<Role> = noises.iter().map(noise).collect();
        for latent in &start.latents {
            let units =
                (0..outputs).map(|at| 0.5 * (latent.mixing(at, at) + 0.3 * noises[at]).sqrt());
            roles.push(Role::Length);
            roles.extend(units.clone().map(|unit| Role::Weight { unit }));
            roles.extend(units.map(|unit| Role::Variance { unit, least: 0.0 }));
        }
        Self { outputs, roles }
    }

    pub fn point(&self, kernel: &Kernel) -> Vec<f64> {
        self.roles
            .iter()
            .zip(flattened(kernel))
            .map(|(role, value)| role.coordinate(value))
            .collect()
    }

    pub fn kernel(&self, point: &[f64]) -> Kernel {
        let values: Vec<f64> =
            self.roles.iter().zip(point).map(|(role, &at)| role.value(at).0).collect();
        let (noises, latents) = values.split_at(self.outputs);
        let latent = |values: &[f64]| Latent {
            length_rows: values[0],
            weights: values[1..=self.outputs].to_vec(),
            own_variances: values[1 + self.outputs..].to_vec(),
        };
        Kernel {
            latents: latents.chunks(1 + 2 * self.outputs).map(latent).collect(),
            noise_variances: noises.to_vec(),
        }
    }

    /// From derivatives by the hyperparameters, to `scale` times those by the coordinates.
    pub fn gradient(&self, point: &[f64], slopes: &Kernel, scale: f64) -> Vec<f64> {
        let chained = |((role, &at), slope): ((&Role, &f64), f64)| scale * slope * role.value(at).1;
        self.roles.iter().zip(point).zip(flattened(slopes)).map(chained).collect()
    }

    /// The lowest and the highest, for windows of so many rows.
    pub fn bounds(&self, rows: usize) -> (Vec<f64>, Vec<f64>) {
        let of_role = |role: &Role| match *role {
            Role::Length => (libm::log(SHORTEST_ROWS), libm::log(LONGEST_WINDOWS * rows as f64)),
            Role::Weight { unit } | Role::Variance { unit, .. } => {
                let largest = libm::asinh(LARGEST_AMPLITUDE / unit);
                (-largest, largest)
            }
        };
        self.roles.iter().map(of_role).unzip()
    }
}
