//! What each column of a sheet is for.

mod dates;
mod groups;
mod numeric_time;
mod readings;
mod restarts;
mod time;

use std::collections::BTreeSet;

pub use self::groups::Groups;
use self::groups::{find_channel, find_node};
use self::readings::{A_COUNTER, why_not_readings};
use crate::sheet::{Column, Sheet};
use crate::vocabulary::TIME;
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
    let mut chosen: Vec<Option<Role>> =
        sheet.columns.iter().map(|column| options.columns.get(&column.name).copied()).collect();
    let (mut reading, mut notes) = guess(sheet, chosen.clone(), options)?;
    if reading.roles.iter().all(|(role, _)| *role != Role::Value) {
        let mistaken = mistaken_readings(sheet, &reading, &chosen);
        mistaken.iter().for_each(|&index| chosen[index] = Some(Role::Value));
        if !mistaken.is_empty() {
            (reading, notes) = guess(sheet, chosen, options)?;
        }
    }
    sheet.notes.append(&mut notes);
    Ok(reading)
}

/// Readings that only rise look like a counter or a clock. With no others, they are what is meant.
fn mistaken_readings(sheet: &Sheet, reading: &Reading, chosen: &[Option<Role>]) -> Vec<usize> {
    let is_lone = sheet.columns.iter().filter(|column| column.is_numeric()).count() == 1;
    let is_mistaken = |&index: &usize| {
        let (column, (role, why)) = (&sheet.columns[index], reading.roles[index]);
        let is_clock = role == Role::Time && is_lone && column.is_numeric();
        (is_clock || why == A_COUNTER) && chosen[index].is_none() && !column.words.any_in(TIME)
    };
    (0..sheet.columns.len()).filter(is_mistaken).collect()
}

/// The roles that `roles` leaves open, with notes on them.
fn guess(
    sheet: &Sheet,
    roles: Vec<Option<Role>>,
    options: &ReadOptions,
) -> Result<(Reading, Vec<String>), ReadError> {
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
    Ok((Reading { roles, timeline, times, nodes, channels }, notes))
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
