//! Spikes, drift, noise and failures, at the press of a button.

use leptos::prelude::*;
use quietmote_lab::{Edit, rounded};
use quietmote_sim::Address;

use super::decimals;
use crate::topk::lab::Lab;
use crate::topk::player::Mode;

/// How long drift and noise last.
const LASTING_EPOCHS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Disturbance {
    Spike,
    Drift,
    Noise,
    Crash,
    Stick,
}

impl Lab {
    /// Without a typed size it is a share of the chart's height, downwards for the highest node,
    /// whose filter has no top.
    pub fn disturb(self, kind: Disturbance) {
        let Some((index, _, values)) = self.in_hand(None) else { return };
        let (node, epoch) = (self.id(Address::Node(index)), self.player.cursor.get().epoch);
        let extent = values.end - values.start;
        let is_highest = self
            .watched()
            .reel
            .read()
            .frame(epoch)
            .is_some_and(|frame| frame.rank(index) == Some(0));
        let share = match kind {
            Disturbance::Noise => 0.1,
            _ if is_highest => -0.4,
            _ => 0.4,
        };
        let by = self
            .touch
            .size
            .get()
            .unwrap_or(rounded(self.real(share) * extent, decimals(extent, 20.0)));
        let over = LASTING_EPOCHS.min(self.player.epochs().end - epoch);
        let edit = match kind {
            Disturbance::Spike => Edit::Spike { node, epoch, by },
            Disturbance::Drift => Edit::Drift { node, epoch, by, over },
            Disturbance::Noise => Edit::Noise { node, epoch, by, over },
            Disturbance::Crash => Edit::Crash { node, epoch },
            Disturbance::Stick => Edit::Stick { node, epoch },
        };
        let cost = match kind {
            Disturbance::Crash => {
                ". To notice crashes, the whole run now pays for acknowledgements and refreshes."
            }
            _ => "",
        };
        self.say(&(self.describe(&edit) + cost));
        self.add_edit(edit);
        self.player.node.set(Some(index));
        // Playback waits for the new result. Drift and noise take some epochs to show.
        self.player.play_once(epoch, f64::INFINITY);
        if matches!(kind, Disturbance::Drift | Disturbance::Noise) {
            self.player.mode.set(Mode::Playing);
        }
    }
}
