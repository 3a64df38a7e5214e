//! The exponential of a kernel.

/// e to a power from −700 to 0. Unlike `libm`'s it has no branches, so loops over it vectorize.
#[inline(always)]
pub fn exp(power: f64) -> f64 {
    // Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    // The first has few enough digits for its multiples to be exact.
    const LN_2: [f64; 2] = [0.693_359_375, -2.121_944_400_546_905_8e-4];
    const SERIES: [f64; 14] = {
        let (mut terms, mut degree) = ([1.0; 14], 1);
        while degree < terms.len() {
            terms[degree] = terms[degree - 1] / degree as f64;
            degree += 1;
        }
        terms
    };
    let rounded = power * std::f64::consts::LOG2_E + ROUNDER;
    let doublings = rounded - ROUNDER;
    let rest = power - doublings * LN_2[0] - doublings * LN_2[1];
    // Odd and even terms are summed apart, so that neither waits for the other.
    let (square, mut even, mut odd) = (rest * rest, SERIES[12], SERIES[13]);
    for pair in (0..6).rev() {
        even = even * square + SERIES[2 * pair];
        odd = odd * square + SERIES[2 * pair + 1];
    }
    (even + odd * rest) * f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52)
}

#[test]
fn exp_agrees_with_libm_to_the_last_digits() {
    for power in (0..70_000).map(|step| f64::from(step) * -0.009_973) {
        assert!((exp(power) / libm::exp(power) - 1.0).abs() < 5e-16, "{power}");
    }
}
