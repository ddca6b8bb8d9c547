//! What must hold of fights as a whole, of what players are shown, and of content.

mod bounded_ticks;
mod built_in;
mod every_ability;
mod every_rule;
mod extremes;
mod faulty_files;
mod invariants;
mod late_ticks;
mod map;
mod packs;
mod prediction;
mod random_play;
mod reseating;
mod saved_forms;
mod saving;
mod secrets;
mod stage;
mod whims;
