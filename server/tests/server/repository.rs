//! The check for stray whitespace and secrets can fail, and sees files that git does not track yet.

use std::{fs, process::Command};

use crate::program::finish;

#[test]
fn the_file_check_finds_faults_in_untracked_files_without_printing_a_secret() {
    let folder = tempfile::tempdir().unwrap();
    let run = |program: &str, arguments: &[&str]| {
        finish(Command::new(program).args(arguments).current_dir(folder.path()), "")
    };
    let check = |text: &str| {
        fs::write(folder.path().join("notes.txt"), text).unwrap();
        run(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/check-files"), &[])
    };
    assert_eq!(run("git", &["init"]).code, 0);
    let token = format!("ewk_{}", "0a".repeat(32));

    assert_eq!(check("clean\n").code, 0);
    for faulty in ["a space \n", "windows\r\n", "no line break", &format!("token = {token}\n")] {
        let finished = check(faulty);
        assert_eq!(finished.code, 1, "{faulty}");
        assert!(finished.stderr.contains("notes.txt") && !finished.stderr.contains(&token));
    }
}
