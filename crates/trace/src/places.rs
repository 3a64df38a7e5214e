//! Where the nodes stand, or which of them hear each other.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::limits::MAX_NODES;
use crate::sheet::{Column, Sheet};
use crate::statistics::{extent, share};
use crate::vocabulary::{LATITUDE, LONGITUDE, NODE, NUMBERING, PLACE, RECEIVER, SENDER, TIME};
use crate::{Contents, ReadError};

const METRES_PER_DEGREE: f64 = 111_195.0;
/// A longer table without a header is more likely to be readings than places.
const MAX_UNNAMED_PLACES: usize = 500;

/// A place on the plane, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn squared_distance(self, other: Self) -> f64 {
        (self.x - other.x) * (self.x - other.x) + (self.y - other.y) * (self.y - other.y)
    }
}

/// Each node's place, by id.
pub type Positions = BTreeMap<String, Point>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Connection {
    pub from: String,
    pub to: String,
    /// The share of messages that arrive.
    pub delivery: f64,
}

pub fn contents(sheet: &Sheet) -> Contents {
    let is_timed =
        sheet.columns.iter().any(|column| column.is_stamped() || column.words.any_in(TIME));
    let is_unique = |id: &Column| {
        (0..sheet.rows()).map(|row| id.key(row)).collect::<BTreeSet<_>>().len() == sheet.rows()
    };
    let most = if sheet.has_header { MAX_NODES } else { MAX_UNNAMED_PLACES };
    match (place_columns(sheet), link_columns(sheet)) {
        (Some(([id, ..], _)), _)
            if sheet.rows() <= most && is_unique(id) && (!is_timed || id.text_count > 0) =>
        {
            Contents::Positions
        }
        (_, Some((from, _, delivery)))
            if !is_timed && (sheet.has_header || delivery.is_some() && !is_unique(from)) =>
        {
            Contents::Links
        }
        _ => Contents::Readings,
    }
}

fn named<'a>(sheet: &'a Sheet, names: &str) -> Option<&'a Column> {
    sheet.columns.iter().find(|column| column.words.any_in(names))
}

fn is_id(column: &Column) -> bool {
    column.text_count > 0 || column.is_whole()
}

/// The id, x and y, and whether those are degrees.
fn place_columns(sheet: &Sheet) -> Option<([&Column; 3], bool)> {
    if let ([id, x, y], false) = (&sheet.columns[..], sheet.has_header) {
        return (is_id(id) && x.is_numeric() && y.is_numeric()).then_some(([id, x, y], false));
    }
    let metres =
        named(sheet, "x easting").zip(named(sheet, "y northing")).map(|axes| (axes, false));
    let ((x, y), in_degrees) =
        metres.or(named(sheet, LONGITUDE).zip(named(sheet, LATITUDE)).map(|axes| (axes, true)))?;
    let mut others = sheet.columns.iter().filter(|column| {
        ![&x.name, &y.name].contains(&&column.name) && is_id(column) && !column.words.any_in("z")
    });
    let by_name = [NODE, NUMBERING, PLACE]
        .iter()
        .find_map(|names| others.clone().find(|column| column.words.any_in(names)));
    Some(([by_name.or(others.next())?, x, y], in_degrees))
}

fn link_columns(sheet: &Sheet) -> Option<(&Column, &Column, Option<&Column>)> {
    let is_share = |column: &&Column| {
        column.is_numeric()
            && column.numbers.iter().all(|share| share.is_nan() || (0.0..=1.0).contains(share))
    };
    if sheet.has_header {
        let (from, to) = named(sheet, SENDER).zip(named(sheet, RECEIVER))?;
        let delivery = sheet
            .columns
            .iter()
            .find(|column| column.is_numeric() && ![&from.name, &to.name].contains(&&column.name));
        return (is_id(from) && is_id(to)).then_some((from, to, delivery));
    }
    match &sheet.columns[..] {
        [from, to] => Some((from, to, None)),
        [from, to, delivery] if is_share(&delivery) => Some((from, to, Some(delivery))),
        _ => None,
    }
    .filter(|(from, to, _)| {
        // Both ends are drawn from the same ids, which a time and a node are not.
        let senders: BTreeSet<_> = (0..sheet.rows()).map(|row| from.id(row)).collect();
        let receivers: BTreeSet<_> = (0..sheet.rows()).map(|row| to.id(row)).collect();
        is_id(from) && is_id(to) && share(senders.iter(), |id| receivers.contains(id)) >= 0.5
    })
}

pub fn positions(sheet: &Sheet) -> Result<Positions, ReadError> {
    let ([id, x, y], in_degrees) = place_columns(sheet).ok_or(ReadError::NotPositions)?;
    let mut positions = Positions::new();
    for row in 0..sheet.rows() {
        let coordinate = |column: &Column, name: &str| match column.number(row) {
            number if number.is_nan() || in_degrees && number.abs() > 360.0 => {
                Err(ReadError::NotANumber {
                    line: sheet.line(row),
                    column: name.to_owned(),
                    cell: column.id(row).unwrap_or_default(),
                })
            }
            number => Ok(number),
        };
        let Some(id) = id.id(row).filter(|_| x.key(row).or(y.key(row)).is_some()) else { continue };
        let names = if in_degrees { ["longitude", "latitude"] } else { ["x", "y"] };
        if positions
            .insert(id.clone(), Point { x: coordinate(x, names[0])?, y: coordinate(y, names[1])? })
            .is_some()
        {
            return Err(ReadError::RepeatedNode { line: sheet.line(row), id });
        }
        if positions.len() > MAX_NODES {
            return Err(ReadError::TooManyNodes);
        }
    }
    if in_degrees {
        to_metres(positions.values_mut().collect());
    }
    Ok(positions)
}

/// Longitudes and latitudes become metres east and north of their middle.
pub fn to_metres(mut places: Vec<&mut Point>) {
    let Some(first) = places.first().map(|place| place.x) else { return };
    // Longitudes are measured from the first one, which carries them across the date line.
    places.iter_mut().for_each(|place| place.x = (place.x - first + 540.0) % 360.0 - 180.0);
    let middle = |axis: fn(&Point) -> f64| {
        let (low, high) = extent(places.iter().map(|place| axis(place)));
        low.midpoint(high)
    };
    let (east, north) = (middle(|place| place.x), middle(|place| place.y));
    for Point { x, y } in places {
        (*x, *y) = (
            (*x - east) * METRES_PER_DEGREE * libm::cos(north.to_radians()),
            (*y - north) * METRES_PER_DEGREE,
        );
    }
}

pub fn links(sheet: &Sheet) -> Result<Vec<Connection>, ReadError> {
    let (from, to, delivery) = link_columns(sheet).ok_or(ReadError::NotLinks)?;
    let is_percent = delivery.is_some_and(|column| extent(column.numbers.iter().copied()).1 > 1.0);
    let link = |row| {
        let delivery = delivery
            .map_or(1.0, |column| column.number(row) / if is_percent { 100.0 } else { 1.0 });
        (!delivery.is_nan()).then_some(Connection {
            from: from.id(row)?,
            to: to.id(row)?,
            delivery,
        })
    };
    let links: Vec<Connection> = (0..sheet.rows()).filter_map(link).collect();
    links
        .iter()
        .all(|link| (0.0..=1.0).contains(&link.delivery))
        .then_some(links)
        .ok_or(ReadError::NotLinks)
}
