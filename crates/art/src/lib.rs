//! Draws maps, crests and link previews.
//!
//! Every picture depends on its arguments alone, so callers may keep one for as long as they like.

mod heraldry;
mod lettering;
mod map;
mod palette;
mod preview;
mod scatter;

pub use heraldry::{banner_svg, crest_svg, emblem_svg};
pub use map::map_svg;
pub use preview::{PREVIEW_HEIGHT, PREVIEW_WIDTH, Preview, PreviewError, preview_png};
