use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Seeded draws that are the same on every platform. Links depend on that, so the two
/// distributions are spelled out here rather than left to a library's next version.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    /// Different `stream`s give independent draws from one seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// Uniform on the open interval from 0 to 1.
    pub fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 4_294_967_296.0
    }

    /// Standard normal, by the Box-Muller transform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(self.uniform())).sqrt();
        radius * libm::cos(std::f64::consts::TAU * self.uniform())
    }
}
