//! A society and its world stepped together, and the records they are saved as.
