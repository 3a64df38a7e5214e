mod errors;
mod harness;
mod outputs;
mod real_data;
