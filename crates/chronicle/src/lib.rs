//! Puts events, talk and memories into words, and ranks stories.
