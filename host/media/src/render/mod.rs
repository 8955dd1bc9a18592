//! Rendering, with no SDL in it.
//!
//! A [`Scene`] turns a picture into primitives, and [`Damage`] finds where they differ from the last frame's. Then the
//! [`Painter`] repaints just those parts on the processor, or a GPU draws all of them as a [`Mesh`].

mod bitmap;
mod cache;
mod convex;
mod damage;
mod glyphs;
mod mesh;
mod offscreen;
mod paint;
mod pixel;
mod primitive;
mod problems;
mod sampler;
mod scene;
mod sprites;
mod viewport;

pub use bitmap::check_image;
pub use cache::Cache;
use convex::Convex;
pub use damage::Damage;
pub use glyphs::Mask;
pub use mesh::Mesh;
pub use offscreen::{Image, Offscreen};
pub use paint::Painter;
pub use primitive::{Ink, Primitive, Projection};
pub use problems::DrawProblem;
use problems::Problems;
pub use scene::Scene;
pub use viewport::{Bounds, Viewport};

/// Gives the bytes of a sprite's file. It is asked only for a name that is not in the cache, so a name must always
/// stand for the same image.
pub type Load<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// The frame has used up its share of time or memory.
#[derive(Debug)]
struct TooMuch;

#[cfg(test)]
mod sample;
#[cfg(test)]
mod tests;
