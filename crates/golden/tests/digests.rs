//! The native half of the comparison. `scripts/golden` is the other.

#[test]
fn whole_runs_have_their_golden_digests() {
    assert_eq!(
        *emberwake_golden::REPORT,
        terms::plain_text(include_str!("../digests.txt")),
        "If the rules, companions or content were meant to change, run scripts/golden --update."
    );
}
