//! A student's sheet, and the lecturer's key.

mod answer_key;
mod sheet;

pub use self::answer_key::AnswerKey;
pub use self::sheet::HomeworkCard;
