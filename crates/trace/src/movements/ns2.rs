//! The Tcl that ns-2's `setdest` writes, as do BonnMotion, SUMO and others for ns-2 and ns-3.

use std::collections::BTreeMap;

use super::{Movements, Track, check_size, excerpt, fault, in_reach, number, statements};
use crate::{Point, ReadError};

enum Order {
    /// Along x or y.
    Put(usize, f64),
    Head {
        to: Point,
        speed_mps: f64,
    },
}

struct Command {
    line: usize,
    /// `None` for the starting place.
    time_s: Option<f64>,
    order: Order,
}

pub fn is_in(text: &str) -> bool {
    statements(text)
        .take(1000)
        .any(|(_, line)| line.starts_with('$') && line.to_ascii_lowercase().contains("$node_("))
}

pub fn read(text: &str) -> Result<Movements, ReadError> {
    let mut nodes: BTreeMap<u64, Vec<Command>> = BTreeMap::new();
    let (mut commands, mut others) = (0, Vec::new());
    for (line, statement) in statements(text) {
        let statement = statement.to_ascii_lowercase();
        if !statement.contains("$node") {
            // `setdest` also lists the shortest paths, for ns-2's "god" object.
            others.extend((!statement.contains("god")).then_some(line));
        } else if let Some((node, command)) = parse(line, &statement)? {
            nodes.entry(node).or_default().push(command);
            commands += 1;
            check_size(nodes.len(), commands)?;
        }
    }
    let note =
        |first| format!("Lines that name no node: {}, the first being line {first}.", others.len());
    Ok(Movements {
        ids: nodes.keys().map(u64::to_string).collect(),
        waypoints: nodes.into_iter().map(follow).collect::<Result<_, _>>()?,
        notes: others.first().map(note).into_iter().collect(),
    })
}

/// `None` for a line that moves nothing on the plane.
fn parse(line: usize, statement: &str) -> Result<Option<(u64, Command)>, ReadError> {
    if statement.matches('"').count() % 2 == 1 {
        return Err(ReadError::OpenQuote { line });
    }
    let is_gap = |letter: char| letter.is_whitespace() || "\"{};\\".contains(letter);
    let words: Vec<&str> = statement.split(is_gap).filter(|word| !word.is_empty()).collect();
    let (time_s, words) = match &words[..] {
        [_, "at", time, rest @ ..] => (Some(number(line, time)?), rest),
        all => (None, all),
    };
    let order = match words {
        [_, "set", "x_", x] => Order::Put(0, number(line, x)?),
        [_, "set", "y_", y] => Order::Put(1, number(line, y)?),
        [_, "set", "z_", _] | [_, "random-motion", "0"] => return Ok(None),
        [_, "setdest", x, y, speed] => Order::Head {
            to: Point { x: number(line, x)?, y: number(line, y)? },
            speed_mps: number(line, speed)?,
        },
        _ => {
            return Err(fault(
                line,
                "expected \"set X_ x\", \"set Y_ y\" or \"setdest x y speed\"",
            ));
        }
    };
    if time_s.is_some_and(|time_s| time_s < 0.0) {
        return Err(fault(line, "the time is negative"));
    } else if matches!(order, Order::Head { speed_mps, .. } if speed_mps < 0.0) {
        return Err(fault(line, "the speed is negative"));
    }
    let node = words[0].strip_prefix("$node_(").and_then(|id| id.strip_suffix(')')?.parse().ok());
    let unnamed = || fault(line, excerpt(words[0]) + " is not a node, such as $node_(0)");
    Ok(Some((node.ok_or_else(unnamed)?, Command { line, time_s, order })))
}

fn follow((node, mut commands): (u64, Vec<Command>)) -> Result<Track, ReadError> {
    let rank = |command: &Command| match command {
        Command { time_s: None, order: Order::Put(..), .. } => -1.0,
        Command { time_s, .. } => time_s.unwrap_or(0.0),
    };
    commands.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    let (mut start, mut track) = ([None; 2], Track::new());
    let unplaced = |line| fault(line, format!("node {node} has no starting X_ and Y_"));
    for Command { line, time_s, order } in &commands {
        let time_s = time_s.unwrap_or(0.0);
        match *order {
            Order::Put(axis, value) if track.is_empty() => {
                start[axis] = Some(value);
                track.extend(start[0].zip(start[1]).map(|(x, y)| (time_s, Point { x, y })));
            }
            Order::Head { .. } if track.is_empty() => return Err(unplaced(*line)),
            Order::Put(axis, value) => {
                let Point { x, y } = stop(&mut track, time_s);
                let to = if axis == 0 { Point { x: value, y } } else { Point { x, y: value } };
                track.push((time_s, to));
            }
            Order::Head { to, speed_mps } => {
                let length_m = stop(&mut track, time_s).squared_distance(to).sqrt();
                if length_m > 0.0 && speed_mps > 0.0 {
                    track.push((in_reach(*line, time_s + length_m / speed_mps)?, to));
                }
            }
        }
    }
    if track.is_empty() { Err(unplaced(commands[0].line)) } else { Ok(track) }
}

/// Ends the track at `time_s`, since a new order interrupts the one under way.
fn stop(track: &mut Track, time_s: f64) -> Point {
    let (end_s, mut place) = track[track.len() - 1];
    if let [.., (start_s, from), _] = track[..]
        && end_s > time_s
    {
        let share = (time_s - start_s) / (end_s - start_s);
        place = Point {
            x: from.x + share * (place.x - from.x),
            y: from.y + share * (place.y - from.y),
        };
        track.pop();
    }
    if track.last() != Some(&(time_s, place)) {
        track.push((time_s, place));
    }
    place
}
