//! A simulation as users run it: creation, commands, undo and rewind, saves and links.

pub mod command_log;
pub mod dish;
pub mod dish_summary;
pub mod genomes;
pub mod improvement;
pub mod link;
pub mod microscope;
pub mod origin;
pub mod rivals;
pub mod run;
pub mod save;
pub mod simulation;
pub mod stop;
pub mod templates;
pub mod timeline;
pub mod world;
pub mod world_summary;
