//! The store, accounts, the command path and the world host.
