#![cfg(test)]

mod real_run;
mod samples;
mod wording;
