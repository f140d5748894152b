//! Charts, maps, portraits and inspector reports. Nothing here mutates a simulation, draws from its
//! random streams or calls the browser.

pub mod camera;
pub mod chart;
pub mod dish;
pub mod draw_options;
pub mod explain;
pub mod frame;
pub mod input_limits;
pub mod inspect;
pub mod landscape;
pub mod layers;
pub mod map;
pub mod microbes;
pub mod picking;
pub mod plant_art;
pub mod portrait;
pub mod shapes;
pub mod status;
pub mod upkeep;
