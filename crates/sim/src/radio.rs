/// The energy a radio spends on one message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Radio {
    pub send_mj: f64,
    pub send_mj_per_byte: f64,
    pub receive_mj: f64,
    pub receive_mj_per_byte: f64,
}

impl Radio {
    /// The MICA2 mote, from table 1 of the FUGPR paper.
    pub const MICA2: Self = Self {
        send_mj: 0.645,
        send_mj_per_byte: 0.0144,
        receive_mj: 0.258,
        receive_mj_per_byte: 0.00576,
    };

    pub fn sending_mj(&self, bytes: usize) -> f64 {
        self.send_mj + self.send_mj_per_byte * bytes as f64
    }

    pub fn receiving_mj(&self, bytes: usize) -> f64 {
        self.receive_mj + self.receive_mj_per_byte * bytes as f64
    }
}
