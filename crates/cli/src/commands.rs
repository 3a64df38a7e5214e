//! One file for each command.

pub mod compare;
pub mod example;
pub mod forecast;
pub mod inspect;
pub mod run;
pub mod study;
pub mod sweep;
