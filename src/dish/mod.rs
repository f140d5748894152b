//! The dish: single cells that evolve in a medium of eight chemicals.
//!
//! [`culture::Culture`] holds the state, and its `step` lists the phases of a turn. The phases are
//! in [`medium`], [`sensing`], [`actions`] and [`life_cycle`].

pub mod actions;
pub mod cell;
pub mod cell_map;
pub mod census;
pub mod commands;
pub mod culture;
pub mod diffusion_benchmark;
pub mod founding;
pub mod genes;
pub mod genome;
pub mod heredity;
pub mod life_cycle;
pub mod medium;
pub mod names;
pub mod no_ops;
pub mod save;
pub mod scenario;
pub mod sensing;
pub mod settings;
#[cfg(test)]
mod tests;
pub mod weights;
