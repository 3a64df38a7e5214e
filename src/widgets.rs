//! Small components that know nothing of any lab.

mod canvas;
mod chart_menu;
mod dialog;
mod easel;
mod emphasis;
mod fields;
mod file_picker;
mod icon;
mod table;
mod toggles;
mod tooltip;
mod transport;

pub use canvas::{Canvas, DRAG_PX, Surface, capture, place_within, pointer_at, wheel_zoom};
pub use chart_menu::ChartMenu;
pub use dialog::Dialog;
pub use emphasis::emphasized;
pub use fields::{Choice, Field, TextInput, hint_of, sentence};
pub use file_picker::{DropZone, FilePicker};
pub use icon::{Icon, IconButton};
pub use table::data_table;
pub use toggles::{Check, Pair};
pub use tooltip::{Tip, Tooltip, pixels};
pub use transport::{Move, PlayButtons, Scrubber, Speed};
