//! The page of any lab that is a [`Study`](quietmote_lab::Study). Its workers compute and describe
//! the views, and this draws them.

mod bench;
mod clerk;
mod desk;
mod orders;
mod viewer;
pub mod views;

pub use desk::Desk;
