//! The error-bounded methods. A new one is a file here, and a line in [`protocol`].

pub mod deadband;

use quietmote_lab::duty::Method;

use crate::{Briefing, Protocol};

/// A bounded method for one channel, or a sentence on why there is none.
pub fn protocol(method: Method, briefing: Briefing) -> Result<Box<dyn Protocol>, String> {
    Ok(match method {
        Method::Deadband => Box::new(deadband::Deadband::new(briefing)),
        _ => return Err("This method cannot run yet.".to_owned()),
    })
}
