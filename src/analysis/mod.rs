//! Numbers derived from runs: census queries, charts as data, experiments and lessons.
pub mod census;
pub mod chart;
pub mod diet_colour;
pub mod dish_census;
pub mod experiment;
pub mod formula;
pub mod lesson;
pub mod map_layer;
pub mod query;
pub mod query_validation;
pub mod view_options;
