//! A line of JSON for each estimate.

use std::io::{self, Write};

use quietmote_lab::reconstruct::Method;
use serde_json::json;

use crate::trial::Trial;

pub fn write(trial: &Trial, method: Method, out: &mut dyn Write) -> io::Result<()> {
    let (frame, quietly) = (&trial.frame, &mut |_: &str, _| {});
    // A method that cannot run has no estimates, and its row says why.
    let (Ok(fit), Ok(reduced)) = (trial.fit(method, quietly), trial.reduced(method, quietly))
    else {
        return Ok(());
    };
    for (cell, estimate) in fit.estimate.means.iter().enumerate().filter(|(_, mean)| !mean.is_nan())
    {
        let mut line = json!({
            "method": method.card().id,
            "frame": frame.index,
            "seed": trial.seed,
            "epoch": cell / frame.channels(),
            "node": frame.name(cell % frame.channels()),
            "reading": frame.truth[cell],
            "hidden": trial.is_hidden(cell),
            "estimate": estimate,
        });
        if let Some((low, high)) = fit.estimate.band(cell) {
            (line["low"], line["high"]) = (low.into(), high.into());
        }
        if let Some(reduced) = reduced {
            line["kept"] = reduced.is_kept[cell].into();
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}
