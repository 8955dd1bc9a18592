//! The console's typeface: measuring, layout and glyph outlines.
