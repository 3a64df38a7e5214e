//! What each column of a sheet is for.

mod dates;
mod groups;
mod numeric_time;
mod restarts;
mod time;

use std::collections::BTreeSet;

pub use self::groups::Groups;
use self::groups::{find_channel, find_node};
use crate::sheet::{Column, Sheet};
use crate::statistics::{extent, share, steps};
use crate::vocabulary::{
    BOOKKEEPING, CALENDAR, COUNTER, LATITUDE, LONGITUDE, NODE, NUMBERING, PLACE, TIME, VALUE, Words,
};
use crate::{ReadError, ReadOptions, Role, Timeline};

pub struct Reading {
    /// For each column, with the reason where it is ignored.
    pub roles: Vec<(Role, &'static str)>,
    pub timeline: Timeline,
    /// For each row; NaN if it has none.
    pub times: Vec<f64>,
    pub nodes: Option<Groups>,
    pub channels: Option<Groups>,
}

/// The roles decided so far.
struct Cast<'a> {
    sheet: &'a Sheet,
    roles: Vec<Option<Role>>,
}

impl<'a> Cast<'a> {
    fn playing(
        &self,
        role: Option<Role>,
    ) -> impl Iterator<Item = (usize, &'a Column)> + Clone + '_ {
        self.sheet.columns.iter().enumerate().filter(move |(index, _)| self.roles[*index] == role)
    }

    /// The columns that the user gave this role, or else those that have none yet.
    fn candidates(&self, role: Role) -> (Vec<(usize, &'a Column)>, bool) {
        let is_chosen = self.roles.contains(&Some(role));
        (self.playing(is_chosen.then_some(role)).collect(), is_chosen)
    }
}

pub fn assign(sheet: &mut Sheet, options: &ReadOptions) -> Result<Reading, ReadError> {
    name_columns(sheet);
    let roles =
        sheet.columns.iter().map(|column| options.columns.get(&column.name).copied()).collect();
    let (mut cast, mut notes) = (Cast { sheet, roles }, Vec::new());
    let time::Found { mut timeline, mut times } = time::find(&mut cast, options, &mut notes)?;
    let nodes = find_node(&mut cast, &times, timeline);
    if timeline == Timeline::Epochs && nodes.is_some() {
        timeline = Timeline::Counted;
    }

    let judge = |(index, column): (usize, &Column)| match cast.roles[index] {
        Some(Role::Ignore) => (Role::Ignore, "as you set"),
        Some(role) => (role, ""),
        None => why_not_readings(column, index, cast.sheet, timeline, nodes.as_ref())
            .map_or((Role::Value, ""), |why| (Role::Ignore, why)),
    };
    let mut roles: Vec<_> = cast.sheet.columns.iter().enumerate().map(judge).collect();
    let values = roles.iter().filter(|(role, _)| *role == Role::Value).count();
    let channels = (timeline != Timeline::Epochs)
        .then(|| find_channel(&mut cast, &times, nodes.as_ref(), values))
        .flatten();
    for (index, column) in cast.sheet.columns.iter().enumerate() {
        if cast.roles[index] == Some(Role::Channel) {
            roles[index] = (Role::Channel, "");
        } else if cast.roles[index].is_none()
            && column.words.any_in("unit units uom")
            && column.text_count > 0
        {
            roles[index] = (Role::Unit, "");
        }
    }
    let texts: Vec<&str> = cast
        .sheet
        .columns
        .iter()
        .zip(&roles)
        .filter(|(_, (_, why))| *why == "text")
        .map(|(column, _)| &column.name[..])
        .collect();
    // A table of epochs opens without a preview, which would show this.
    if timeline == Timeline::Epochs && !texts.is_empty() {
        notes.push(format!(
            "Columns with no numbers were left out: {}.",
            texts[..texts.len().min(8)].join(", ")
        ));
    }
    restarts::mend(&mut times, timeline, &[nodes.as_ref(), channels.as_ref()], &mut notes);
    sheet.notes.append(&mut notes);
    Ok(Reading { roles, timeline, times, nodes, channels })
}

/// Each row's time, from the `chosen` column or else from any that is not `taken`.
pub fn times(
    sheet: &Sheet,
    taken: &[usize],
    chosen: Option<usize>,
    notes: &mut Vec<String>,
) -> Result<(Timeline, Vec<f64>), ReadError> {
    let role = |index| match Some(index) == chosen {
        true => Some(Role::Time),
        false => taken.contains(&index).then_some(Role::Ignore),
    };
    let mut cast = Cast { sheet, roles: (0..sheet.columns.len()).map(role).collect() };
    time::find(&mut cast, &ReadOptions::default(), notes).map(|found| (found.timeline, found.times))
}

/// Every column gets a name of its own, so that settings can refer to it.
fn name_columns(sheet: &mut Sheet) {
    let mut taken = BTreeSet::new();
    let is_intel = is_intel_lab_data(sheet);
    for (index, column) in sheet.columns.iter_mut().enumerate() {
        if is_intel {
            let (name, unit) = INTEL_COLUMNS[index];
            column.rename(name);
            column.unit = unit.to_owned();
        } else if column.name.is_empty() {
            column.name = format!("column {}", index + 1);
        }
        if !taken.insert(column.name.clone()) {
            sheet
                .ragged
                .get_or_insert(ReadError::RepeatedNode { line: 1, id: column.name.clone() });
            column.name = format!("{} (column {})", column.name, index + 1);
        }
    }
    if is_intel {
        sheet.notes.push(
            "The columns are named as in the Intel Berkeley lab's data, whose shape this has."
                .to_owned(),
        );
    }
}

/// The field's standard trace is published without a header.
const INTEL_COLUMNS: [(&str, &str); 8] = [
    ("date", ""),
    ("time", ""),
    ("epoch", ""),
    ("mote", ""),
    ("temperature", "°C"),
    ("humidity", "%"),
    ("light", "lx"),
    ("voltage", "V"),
];

fn is_intel_lab_data(sheet: &Sheet) -> bool {
    let [date, clock, epoch, mote, _, _, _, voltage] = &sheet.columns[..] else { return false };
    let in_2004 = date.stamps.dates.first().is_some_and(|(_, date)| date.parts[0] == 2004);
    let first = |column: &Column| column.number(0);
    !sheet.has_header
        && in_2004
        && clock.stamps.has_clock
        && first(epoch).fract() == 0.0
        && first(mote).fract() == 0.0
        && (1.5..3.5).contains(&first(voltage))
}

fn why_not_readings(
    column: &Column,
    index: usize,
    sheet: &Sheet,
    timeline: Timeline,
    nodes: Option<&Groups>,
) -> Option<&'static str> {
    let words = &column.words;
    let is_constant = || {
        let (low, high) = extent(column.numbers.iter().copied());
        low == high
    };
    let is_empty = column.number_count + column.text_count + column.stamps.count == 0;
    if timeline == Timeline::Epochs {
        let is_node = column.number_count > 0 || is_empty && !column.name.starts_with("column ");
        return (!is_node).then_some(if is_empty { "empty" } else { "text" });
    }
    Some(match () {
        () if is_empty => "empty",
        () if column.is_stamped() => "another time",
        // A platform's one value column also holds other entities' "on" and "off".
        () if !column.is_numeric() && (column.number_count == 0 || !words.all_in(&[VALUE])) => {
            "text"
        }
        () if column.is_metadata => "about the radio link",
        () if words.all_in(&[LATITUDE, LONGITUDE, "gps deg degrees decimal"])
            && !words.all_in(&["deg degrees"]) =>
        {
            "a position"
        }
        () if words.all_in(&["elevation altitude elev alt m"]) && is_constant() => "a position",
        () if words.ends_in(BOOKKEEPING) && !words.any_in("air water")
            || words.any_in("flag qc qn unnamed") =>
        {
            "a flag"
        }
        () if words.all_in(&["epoch"]) => "a counter",
        () if words.all_in(&[CALENDAR, "of"])
            || words.any_in(TIME) && (is_monotonic(column) || words.any_in("fract")) =>
        {
            "another time"
        }
        () if is_id_name(words) && column.is_whole() => "an id",
        () if index == 0 && sheet.has_header && column.name == "column 1" && column.is_whole() => {
            "a counter"
        }
        () if words.all_in(&["channel type"]) && column.is_whole() => "an id",
        () if is_counter(column, index == 0 || !sheet.has_header, nodes) => "a counter",
        () => return None,
    })
}

fn is_id_name(words: &Words) -> bool {
    words.ends_in("id uid serial sn code")
        || words.all_in(&[NODE, PLACE, NUMBERING])
            && words.ends_in("no nr num number location site")
}

/// Nearly always rising, or nearly always falling.
fn is_monotonic(column: &Column) -> bool {
    let rising =
        share(steps(&column.numbers).filter(|step| *step != 0.0).take(10_000), |step| step > 0.0);
    !(0.15..0.8).contains(&rising)
}

/// A sensor can climb by one for a while, so a column with another name must do so all along.
fn is_counter(column: &Column, is_likely: bool, nodes: Option<&Groups>) -> bool {
    if column.numbers.iter().take(1000).any(|number| number.fract().abs() > 0.0) {
        return false;
    }
    let is_named = column.name == "#"
        || column.words.ends_in(COUNTER)
        || column.words.any_in("seq sequence")
        || column.words.all_in(&[COUNTER, NUMBERING, "n f"]);
    let counts = |changes: &[f64]| {
        let direction =
            if share(changes.iter(), |change| *change < 0.0) > 0.5 { -1.0 } else { 1.0 };
        let by_one = share(changes.iter(), |change| change * direction == 1.0);
        let onwards = share(changes.iter(), |change| change * direction > 0.0);
        let is_unnamed = !column.words.any_in(VALUE) && column.words.quantity().is_none();
        is_likely && is_unnamed && changes.len() >= 4 && by_one >= 0.4 && onwards >= 0.9
            || changes.len() >= 30 && by_one >= 0.98
    };
    let sample = &column.numbers[..column.numbers.len().min(50_000)];
    let within_nodes =
        || nodes.is_some_and(|nodes| counts(&nodes.changes(sample).collect::<Vec<_>>()));
    is_named && (is_monotonic(column) || nodes.is_some())
        || counts(&steps(sample).collect::<Vec<_>>())
        || within_nodes()
}
