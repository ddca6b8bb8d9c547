//! Draws maps, crests and link previews.
