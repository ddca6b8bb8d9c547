#![cfg(test)]

mod samples;
mod wording;
