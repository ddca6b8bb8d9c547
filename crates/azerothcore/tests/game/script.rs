//! Runs the script's own cases, which are written in Lua.

use std::process::Command;

use testbed::{STAND_IN, mariadb_port};

use crate::scene::export;

fn run_cases(lua: &str, prefix: &str) {
    let (export, port) = (export(), mariadb_port().to_string());
    let mut command = Command::new(lua);
    command.arg(format!("{STAND_IN}/cases/run.lua")).args(["--port", &port, "--prefix", prefix]);
    command.args(["--script", "emberwake.lua", "--sql", "emberwake.sql"]);
    let output = command.current_dir(export.path()).output().unwrap();
    let [printed, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success() && printed.lines().count() > 1, "{printed}{errors}");
}

#[test]
fn the_scripts_cases_pass_under_lua_5_2() {
    run_cases("lua5.2", "cases_lua");
}

#[test]
fn the_scripts_cases_pass_under_luajit() {
    run_cases("luajit", "cases_jit");
}
