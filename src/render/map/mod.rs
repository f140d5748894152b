//! Composes the planet's map in a pixel buffer. Without a GPU, a canvas cannot draw thousands of
//! sprites within one frame.

pub mod frame_drawing;
pub mod raster;
pub mod terrain_cache;
