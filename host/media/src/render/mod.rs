//! Rendering, with no SDL in it.
//!
//! A [`Scene`] turns a picture into primitives, and [`Damage`] finds where they differ from the last frame's. Then the
//! [`Painter`] repaints just those parts on the processor, or a GPU draws all of them as a [`Mesh`].

mod bitmap;
mod cache;
mod composer;
mod convex;
mod damage;
mod glyphs;
mod image_file;
mod low_resolution;
mod mesh;
mod offscreen;
mod paint;
mod pixel;
mod primitive;
mod problems;
mod sampler;
mod scene;
mod sprites;
mod stamps;
mod triangles;
mod viewport;

pub use bitmap::Bitmap;
pub use cache::Cache;
use convex::Convex;
pub use damage::Damage;
pub use glyphs::Mask;
pub(crate) use image_file::decode_image;
pub use image_file::{COVER_SIZE, ImageError, check_image, small_cover};
pub use mesh::Mesh;
pub use offscreen::{Image, Offscreen};
pub use paint::Painter;
pub use primitive::{Ink, Primitive, Projection};
use problems::Problems;
pub use problems::{DrawProblem, Overdraft};
pub use scene::Scene;
pub use viewport::{Bounds, Viewport};

pub use crate::Load;

#[cfg(test)]
mod sample;
#[cfg(test)]
mod tests;
