//! An author's tools, used from outside the checkout.

mod check;
mod desk;
mod journey;
mod manuals;
mod packages;
