//! What a model is asked on a resident's behalf, how it is called, and what is believed of its reply.
//!
//! It keeps nothing and changes nothing. Queues, budgets and delivery are the realm's.

mod answer;
mod composed;
mod dialect;
mod fault;
mod gate;
mod persona;
mod prompt;
mod provider;
mod questions;
mod recall;
mod spoken;

pub use answer::Answer;
pub use fault::Fault;
pub use gate::Gate;
pub use persona::{Exchange, Listener, Persona};
pub use prompt::Prompt;
pub use provider::{Completion, Provider, Setback};
pub use questions::{Question, Request};
