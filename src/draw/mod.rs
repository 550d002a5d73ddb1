//! Terminal and SVG pictures.
