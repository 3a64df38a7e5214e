//! What one cell holds.

mod number;
mod stamp;

pub use number::{
    conversion, is_missing, is_number, is_unclear, parse_number, proved_mark, split_unit,
};
pub use stamp::{RawDate, Stamp, zone_in};

/// A number or a time, as opposed to a name or nothing.
pub fn is_typed(cell: &str) -> bool {
    is_number(cell)
        || Stamp::parse(cell).is_some()
        || split_unit(cell)
            .is_some_and(|(number, _)| number.len() + 1 < cell.len() || cell.ends_with('%'))
}
