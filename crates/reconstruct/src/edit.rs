//! Presses and drags, which become gaps in the scenario.

use quietmote_lab::format::count;
use quietmote_lab::reconstruct::{Gap, ReconstructSpec};
use quietmote_lab::{Change, Gesture, Look, Panel};

use crate::Reconstruct;
use crate::checks::MAX_GAPS;

impl Reconstruct {
    pub(crate) fn changed(&self, edit: impl FnOnce(&mut ReconstructSpec)) -> Change {
        let mut scenario = self.scenario.clone();
        edit(&mut scenario.reconstruct);
        Change::to(scenario)
    }
}

/// A press drops a reading, or brings back the gap that it is in. A drag makes a gap.
fn touch_picture(study: &Reconstruct, gesture: Gesture) -> Option<Change> {
    let (trial, channel) = (study.shown(), gesture.lane);
    let frame = &trial.frame;
    let name = frame.names().nth(channel)?;
    let row = |(across, _): (f64, f64)| {
        across.is_finite().then(|| (across.round() as usize).min(frame.rows() - 1))
    };
    let (from, to) = (row(gesture.from)?, row(gesture.to.unwrap_or(gesture.from))?);
    let (mut first, mut last) = (from.min(to), from.max(to));
    let is_reached = |gap: &Gap| {
        let is_here = gap.frame == frame.index && frame.channel(&gap.channel) == Some(channel);
        is_here && gap.rows[0] <= last && first <= gap.rows[1]
    };
    let (reached, mut gaps): (Vec<Gap>, Vec<Gap>) =
        study.spec().gaps.iter().cloned().partition(is_reached);
    let is_seen = |row: &usize| !trial.seen.cells[row * frame.channels() + channel].is_nan();
    let (dropped, seen) = (
        (first..=last).filter(is_seen).count(),
        trial.seen.cells.iter().filter(|cell| !cell.is_nan()).count(),
    );
    let edit = if gesture.to.is_none() && !reached.is_empty() {
        Ok(format!("That gap in {name} is closed again."))
    } else if dropped == 0 {
        Err(format!("There is no reading of {name} left to drop there."))
    } else if dropped == seen {
        Err("That would leave nothing to learn from.".to_owned())
    } else if gaps.len() >= MAX_GAPS {
        Err(format!("There can be up to {MAX_GAPS} gaps."))
    } else {
        for gap in &reached {
            (first, last) = (first.min(gap.rows[0]), last.max(gap.rows[1]));
        }
        gaps.push(Gap { channel: name.to_owned(), rows: [first, last], frame: frame.index });
        Ok(format!("Dropped {} of {name}. Press there to undo.", count(dropped, "reading")))
    };
    let (change, hint) = match edit {
        Ok(hint) => (study.changed(|spec| spec.gaps = gaps), hint),
        Err(hint) => (Change::default(), hint),
    };
    Some(Change { channel: Some(name.to_owned()), hint: Some(hint), ..change })
}

pub fn touch(study: &Reconstruct, id: &str, _: &Look, gesture: Gesture) -> Option<Change> {
    let (trial, row) = (study.shown(), gesture.from.1);
    match id {
        Panel::PICTURE => touch_picture(study, gesture),
        "sharing" if row >= 0.0 => {
            let channel = *trial.seen.outputs.get(row as usize)?;
            Some(Change {
                channel: Some(trial.frame.name(channel).to_owned()),
                ..Change::default()
            })
        }
        _ => None,
    }
}
