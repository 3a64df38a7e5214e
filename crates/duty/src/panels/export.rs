//! The watched method, in a form that a real device can take.

use quietmote_lab::duty::Method;
use quietmote_lab::{Panel, Progress, Words};

use super::View;
use crate::export::{esphome, firmware, zigbee};

pub fn panel(view: &View, progress: Progress) -> Result<Panel, String> {
    let (device, card) = (view.device, view.method.card());
    let outcome = view.duty.outcome(view.method, progress)?;
    let listing = |label: &str, file_name: &str, text: String| Words::Listing {
        label: label.to_owned(),
        file_name: file_name.to_owned(),
        text,
    };
    let mut panel = Panel::new("Export", format!("{} for a real device", card.name));
    if view.method == Method::Deadband {
        let text = "A deadband needs no new firmware. ESPHome and Zigbee treat each channel on its \
                    own, so channels will not share packets as they do here.";
        panel.words.extend([
            Words::Text(text.to_owned()),
            listing("ESPHome filters", "esphome.yaml", esphome::filters(device)),
            listing("Zigbee reporting", "zigbee.txt", zigbee::reporting(device)),
        ]);
    } else {
        let text = "Write both ends from the specification, and check them against the test \
                    vectors. Only a deadband runs on ESPHome or Zigbee as they are.";
        panel.words.push(Words::Text(text.to_owned()));
    }
    panel.words.extend([
        listing(
            "Specification",
            &format!("{}.txt", card.id),
            firmware::specification(device, outcome),
        ),
        listing(
            "Test vectors",
            &format!("{}-vectors.csv", card.id),
            firmware::vectors(device, outcome),
        ),
    ]);
    let hint = "A deadband needs no new firmware.".to_owned();
    let deadband = view.change(Method::Deadband, &device.spec, hint);
    let offer = Words::Button("Export a deadband instead".to_owned(), deadband);
    panel.words.extend((view.method != Method::Deadband).then_some(offer));
    Ok(panel)
}
