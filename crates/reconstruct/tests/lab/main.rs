mod awkward;
mod baselines;
mod editing;
mod harness;
mod hiding;
mod lessons;
mod scoring;
mod settings;
