//! Improvement trials: variants of a species are scored in short runs on copies of the planet.

pub mod trials;
pub mod variation;
pub mod verdict;
