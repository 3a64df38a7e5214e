//! What a radio spends on one message. `docs/hardware.md` gives each constant's source.

mod lora;

pub use self::lora::Lora;

/// What it costs to send and to receive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Radio {
    /// For each packet, whatever its length.
    pub send_mj: f64,
    pub send_mj_per_byte: f64,
    pub receive_mj: f64,
    pub receive_mj_per_byte: f64,
    /// Paid for in each packet, beside the payload.
    pub header_bytes: usize,
    /// A longer message goes as several packets.
    pub max_payload_bytes: usize,
    /// Its airtime rises in steps, so the four prices are then only a line for planning by.
    pub lora: Option<Lora>,
}

impl Radio {
    /// From table 1 of the FUGPR paper, whose price for a message includes the header.
    pub const MICA2: Self = Self {
        send_mj: 0.645,
        send_mj_per_byte: 0.0144,
        receive_mj: 0.258,
        receive_mj_per_byte: 0.00576,
        header_bytes: 0,
        max_payload_bytes: usize::MAX,
        lora: None,
    };

    /// IEEE 802.15.4 at 0 dBm and 3 V, as on a TelosB. Milliwatts times seconds are mJ.
    pub const CC2420: Self = {
        let (send_mw, receive_mw, byte_s) = (17.4 * 3.0, 18.8 * 3.0, 32e-6);
        let (oscillator_mj, turnaround_s, assessment_s) = (0.426 * 3.0 * 1e-3, 192e-6, 128e-6);
        Self {
            send_mj: oscillator_mj + receive_mw * (assessment_s + turnaround_s),
            send_mj_per_byte: send_mw * byte_s,
            receive_mj: oscillator_mj + receive_mw * turnaround_s,
            receive_mj_per_byte: receive_mw * byte_s,
            header_bytes: 6 + 9 + 2,
            max_payload_bytes: 116,
            lora: None,
        }
    };

    /// Bluetooth Low Energy at 1 Mbit/s, 0 dBm and 3 V, on an nRF52832.
    pub const NRF52: Self = {
        let (send_mw, receive_mw, byte_s) = (7.1 * 3.0, 6.5 * 3.0, 8e-6);
        let (crystal_mj, ramp_s) = (0.25 * 3.0 * 0.36e-3, 140e-6);
        Self {
            send_mj: crystal_mj + send_mw * ramp_s,
            send_mj_per_byte: send_mw * byte_s,
            receive_mj: crystal_mj + receive_mw * ramp_s,
            receive_mj_per_byte: receive_mw * byte_s,
            header_bytes: 10,
            max_payload_bytes: 251,
            lora: None,
        }
    };

    pub fn lorawan(lora: Lora) -> Self {
        let (header_bytes, max_payload_bytes) = (Lora::HEADER_BYTES, lora.max_payload_bytes());
        let slope = |energy_mj: fn(Lora, usize) -> f64| {
            let (empty, full) = (header_bytes, header_bytes + max_payload_bytes);
            (energy_mj(lora, full) - energy_mj(lora, empty)) / max_payload_bytes as f64
        };
        Self {
            send_mj: lora.sending_mj(header_bytes),
            send_mj_per_byte: slope(Lora::sending_mj),
            receive_mj: lora.receiving_mj(header_bytes),
            receive_mj_per_byte: slope(Lora::receiving_mj),
            header_bytes,
            max_payload_bytes,
            lora: Some(lora),
        }
    }

    #[inline]
    pub fn sending_mj(&self, bytes: usize) -> f64 {
        self.in_packets(bytes, |bytes| match self.lora {
            Some(lora) => lora.sending_mj(bytes),
            None => self.send_mj + self.send_mj_per_byte * bytes as f64,
        })
    }

    #[inline]
    pub fn receiving_mj(&self, bytes: usize) -> f64 {
        self.in_packets(bytes, |bytes| match self.lora {
            Some(lora) => lora.receiving_mj(bytes),
            None => self.receive_mj + self.receive_mj_per_byte * bytes as f64,
        })
    }

    #[inline]
    fn in_packets(&self, bytes: usize, packet_mj: impl Fn(usize) -> f64) -> f64 {
        if bytes <= self.max_payload_bytes {
            return packet_mj(self.header_bytes + bytes);
        }
        let full = (bytes - 1) / self.max_payload_bytes;
        full as f64 * packet_mj(self.header_bytes + self.max_payload_bytes)
            + packet_mj(self.header_bytes + bytes - full * self.max_payload_bytes)
    }
}
