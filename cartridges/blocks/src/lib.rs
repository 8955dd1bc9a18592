//! What the two block games share.
