//! Send on delta: the sink repeats the last value that it heard.

use crate::{Briefing, Cause, Node, Protocol, Sink, wire};

/// Both halves hold the same one number.
#[derive(Clone, Copy, Debug)]
pub struct Deadband {
    briefing: Briefing,
    held: f64,
}

impl Deadband {
    pub fn new(briefing: Briefing) -> Self {
        Self { briefing, held: f64::NAN }
    }
}

impl Protocol for Deadband {
    fn node(&self) -> Box<dyn Node> {
        Box::new(*self)
    }

    fn sink(&self) -> Box<dyn Sink> {
        Box::new(*self)
    }

    fn specification(&self) -> String {
        "The estimate is the last reading received. A message is due when there is none yet, or\n\
         when |reading - estimate| > max_error. It is the reading, usually in 4 bytes."
            .to_owned()
    }
}

impl Node for Deadband {
    fn sense(&mut self, reading: f64) -> bool {
        !self.briefing.allows(reading, self.held)
    }

    fn speak(&mut self, reading: f64, _: Cause, message: &mut Vec<u8>) {
        self.held = wire::write(reading, self.briefing.max_error, message);
    }
}

impl Sink for Deadband {
    fn step(&mut self, message: Option<&[u8]>) -> f64 {
        self.held = message.map_or(self.held, wire::read);
        self.held
    }
}
