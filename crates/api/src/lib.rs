//! Commands, views and refusals: all that crosses the wire.
