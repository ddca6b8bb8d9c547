//! Controls and fields that the server describes, so that the client need hold none of their rules.

pub mod controls;
pub mod fields;
pub mod rows;
