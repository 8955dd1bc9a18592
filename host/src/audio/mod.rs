//! Sound as samples: decoding, synthesis and mixing, with no device.
