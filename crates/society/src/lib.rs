//! Residents, memory, trust, parties, guilds and decisions, as pure rules.
