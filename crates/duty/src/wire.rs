//! A number on the air: four bytes where they are precise enough, and otherwise eight.
//!
//! The short form is decimal, so that a sensor's 8.46 arrives as 8.46 and not as a float near it.

pub const SHORT_BYTES: usize = 4;
pub const LONG_BYTES: usize = 8;

pub const SPECIFICATION: &str = "\
A short number is a little-endian signed 32-bit word. With m = word >> 5 and
e = (word & 31) - 12, its value is m / 10^e, or m * 10^-e if e is negative. The sender
takes the largest e from -12 to 19 for which |m| is at most 67108863, and rounds m to
the nearest, with halves away from zero. A long number is a little-endian IEEE 754 double.
A reading goes short if that changes it by at most max_error / 16, and otherwise long.";

const EXPONENT_BITS: u32 = 5;
const LEAST_EXPONENT: i32 = -12;
const MAX_DIGITS: f64 = 67_108_863.0;
/// The share of a bound that rounding may use up.
const ROUNDING_SHARE: f64 = 1.0 / 16.0;
/// Each is exact in a double, so one multiplication or division rounds as parsing a decimal does.
const POWERS_OF_TEN: [f64; 20] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19,
];

/// The nearest short number. One that is too large saturates, and NaN becomes zero.
pub fn short(value: f64) -> [u8; SHORT_BYTES] {
    let overflows = |&code: &i32| shifted(value, LEAST_EXPONENT + code).abs() > MAX_DIGITS;
    let (mut code, mut step) = (0, 1 << EXPONENT_BITS);
    while step > 1 {
        step /= 2;
        code += if overflows(&(code + step)) { 0 } else { step };
    }
    let digits = libm::round(shifted(value, LEAST_EXPONENT + code)).clamp(-MAX_DIGITS, MAX_DIGITS);
    ((digits as i32) << EXPONENT_BITS | code).to_le_bytes()
}

/// Appends a reading, and returns it as the sink will read it, which is within `max_error`.
pub fn write(reading: f64, max_error: f64, message: &mut Vec<u8>) -> f64 {
    let carried = carried(reading, max_error);
    match short(reading) {
        bytes if read(&bytes) == carried => message.extend(bytes),
        _ => message.extend(reading.to_le_bytes()),
    }
    carried
}

/// What [`write()`] returns.
pub fn carried(reading: f64, max_error: f64) -> f64 {
    let rounded = read(&short(reading));
    if (reading - rounded).abs() <= max_error * ROUNDING_SHARE { rounded } else { reading }
}

/// One number, short or long. Any other length gives NaN.
pub fn read(bytes: &[u8]) -> f64 {
    if let Ok(word) = bytes.try_into().map(i32::from_le_bytes) {
        let code = word & ((1 << EXPONENT_BITS) - 1);
        return shifted(f64::from(word >> EXPONENT_BITS), -(LEAST_EXPONENT + code));
    }
    bytes.try_into().map_or(f64::NAN, f64::from_le_bytes)
}

fn shifted(value: f64, places: i32) -> f64 {
    let power = POWERS_OF_TEN[places.unsigned_abs() as usize];
    if places < 0 { value / power } else { value * power }
}
