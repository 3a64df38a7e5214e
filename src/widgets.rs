//! Small components that know nothing of any lab.

mod canvas;
mod dialog;
mod fields;
mod file_picker;
mod icon;
mod tooltip;

pub use canvas::{Canvas, Surface, pointer_at};
pub use dialog::Dialog;
pub use fields::{Choice, Field, TextInput, sentence};
pub use file_picker::{DropZone, FilePicker};
pub use icon::{Icon, IconButton};
pub use tooltip::{Tip, Tooltip};
