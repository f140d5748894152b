//! Microbe ecology at the patch scale, where a species is a population number.
//!
//! [`patch_function`] converts energy into populations, [`community`] applies it to the residents
//! of one patch, and [`evolution`] changes species and moves them between patches. This layer has
//! no terrain, biomes or settings: the caller passes supplies, environments and limits as data.

pub mod community;
pub mod contest;
pub mod design;
pub mod evolution;
pub mod formula;
pub mod patch_function;
pub mod species;
