//! BonnMotion's own format: a line for each node, of "time x y" again and again.

use super::{Movements, Track, check_size, fault, number, statements};
use crate::cell::is_number;
use crate::{Point, ReadError};

/// Whether a file that is known to hold movements has them in this format.
pub fn is_in(text: &str, is_named_so: bool) -> bool {
    let Some((_, first)) = statements(text).next() else { return false };
    let numbers = first.split_whitespace().take_while(|word| is_number(word)).take(6).count();
    // With three or four, it could be a table of places or of movements.
    numbers == 6 || is_named_so && numbers > 0
}

/// Unlike a table of readings, its lines differ in length or all start at the same time.
pub fn is_surely_in(text: &str) -> bool {
    let Ok(Movements { waypoints, .. }) = read(text) else { return false };
    let moves_on = |track: &Track| track.len() > 1 && track[0].0 < track[track.len() - 1].0;
    let starts_at_zero = waypoints.iter().all(|track| track[0].0 == 0.0 && moves_on(track));
    let is_ragged = waypoints.iter().any(|track| track.len() != waypoints[0].len());
    waypoints.iter().any(|track| track.len() > 2) && (starts_at_zero || is_ragged)
}

pub fn read(text: &str) -> Result<Movements, ReadError> {
    let has_height = text.trim_start().starts_with("#3D");
    let (width, parts) = if has_height { (4, "time, x, y and z") } else { (3, "time, x and y") };
    let (mut movements, mut waypoints) = (Movements::default(), 0);
    for (line, words) in statements(text) {
        let count = words.split_whitespace().count();
        waypoints += count / width;
        check_size(movements.ids.len() + 1, waypoints)?;
        let numbers = words.split_whitespace().map(|word| number(line, word));
        let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
        if !count.is_multiple_of(width) {
            return Err(fault(line, format!("its {count} numbers are not groups of {parts}")));
        }
        let track: Track =
            numbers.chunks(width).map(|at| (at[0], Point { x: at[1], y: at[2] })).collect();
        if let Some(pair) = track.windows(2).find(|pair| pair[1].0 < pair[0].0) {
            let (before, after) = (pair[0].0, pair[1].0);
            return Err(fault(line, format!("time goes back from {before} to {after}")));
        }
        movements.ids.push(movements.ids.len().to_string());
        movements.waypoints.push(track);
    }
    movements.notes.extend(has_height.then(|| "Heights are left out.".to_owned()));
    Ok(movements)
}
