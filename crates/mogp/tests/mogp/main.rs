mod gradient;
mod harness;
mod long;
mod reduction;
mod reference;
mod training;
