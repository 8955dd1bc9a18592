//! An author's tools, used from outside the checkout.

mod check;
pub mod desk;
mod journey;
pub mod manuals;
mod packages;
