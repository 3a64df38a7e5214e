mod accounting;
mod harness;
mod loss;
mod properties;
mod routing;
mod stories;
