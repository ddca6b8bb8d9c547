//! Forms and controls. The browser owns what is typed: it is read once, on submit, so neither a
//! delta nor a refusal can change it.

mod controls;
mod copying;
mod entries;
mod fields;
mod filter;
mod form;

pub use controls::{Button, CommandButton, Options, Switch, confirm, toggle};
pub use copying::{CopyField, ShownOnce, show_link};
pub use entries::Entries;
pub use fields::{
    CheckGroup, Choice, Field, NumberField, RangeField, SelectField, TextArea, TextField, choices,
    or_blank,
};
pub use filter::FilterForm;
pub use form::{Form, Submit, give};
