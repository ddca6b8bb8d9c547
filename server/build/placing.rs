//! Has the linker put side by side the code that every server runs.
//!
//! The system maps a program in runs of 64 KB or more. Left scattered, the 6 MB that a server runs would bring in 30.
//! `scripts/list-busy-code` writes the list. A name that is stale or missing costs only memory.

use std::{env, fs, path::Path};

use crate::Result;

const BUSY_CODE: &str = include_str!("busy-code.txt");

pub fn busy_code_together(out: &Path) -> Result<()> {
    // Only the toolchain's own linkers are known to take such a script.
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS")?;
    let has_other_linker = env::var_os("RUSTC_LINKER").is_some() || flags.contains("link");
    if has_other_linker || env::var("TARGET")? != "x86_64-unknown-linux-gnu" {
        return Ok(());
    }
    let sections = |name| format!(".text.{name}\n.text.unlikely.{name}\n");
    let sections = String::from_iter(BUSY_CODE.lines().map(sections));
    let script = out.join("placing.ld");
    fs::write(
        &script,
        format!("SECTIONS {{ .text.busy : {{ *(\n{sections}) }} }} INSERT BEFORE .text;\n"),
    )?;
    println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    Ok(())
}
