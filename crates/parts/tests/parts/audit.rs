use std::io::{self, Read};

use emberwake_parts::audit::{self, BUDGET, Calls, Cost};
use serde_json::{Value, json};
use testbed::files::glb;

fn audited(file: &[u8]) -> Result<Cost, String> {
    audit::glb(file, file.len() as u64)
}

/// Mesh 0 has two primitives of one triangle each, and mesh 1 has one.
fn with_nodes(nodes: Value) -> Value {
    let primitive = json!({"attributes": {"POSITION": 0}});
    json!({
        "asset": {"version": "2.0"},
        "accessors": [{"count": 3}, {"count": 40}],
        "meshes": [{"primitives": [primitive, primitive]}, {"primitives": [primitive]}],
        "nodes": nodes,
    })
}

#[test]
fn calls_are_summed_over_nodes_and_avoidable_from_the_third_plain_use() {
    let (plain, other) = (json!({"mesh": 0}), json!({"mesh": 1}));
    let instanced =
        json!({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}});
    for (nodes, expected) in [
        (json!([{}, plain, plain, other]), [5, 0, 0, 5]),
        (json!([plain, plain, plain]), [6, 4, 0, 6]),
        (json!([plain, plain, instanced]), [6, 0, 40, 84]),
        (json!([plain, plain, plain, plain, other, other, other]), [11, 8, 0, 11]),
    ] {
        let cost = audited(&glb(&with_nodes(nodes), 0)).unwrap();
        assert_eq!(cost.fields().map(|it| it.1), expected);
    }
}

#[test]
fn nothing_after_the_json_chunk_is_read() {
    struct Forbidden;
    impl Read for Forbidden {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the binary chunk was read")
        }
    }
    let head = glb(&with_nodes(json!([{"mesh": 1}])), 4_000_000_000);

    let cost = audit::glb(head[..head.len() - 8].chain(Forbidden), 4_000_001_000).unwrap();

    assert_eq!(cost.calls.draw_calls, 1);
}

#[test]
fn a_damaged_model_is_refused_with_its_cause() {
    let sound = glb(&with_nodes(json!([])), 0);
    let with_word = |word: usize, value: u32| {
        [&sound[..word * 4], &value.to_le_bytes(), &sound[word * 4 + 4..]].concat()
    };
    for length in 0..sound.len() {
        assert!(audited(&sound[..length]).unwrap_err().starts_with("it is truncated"), "{length}");
    }
    for (file, cause) in [
        (with_word(2, u32::MAX), "claims 4294967295 bytes"),
        (with_word(3, u32::MAX), "its JSON chunk claims 4294967295 bytes"),
        (with_word(1, 1), "version 1"),
        (with_word(4, 0), "not JSON"),
        (br#"{"asset": {"version": "2.0"}}"#.to_vec(), "binary glTF"),
        (b"version https://git-lfs.github.com/spec/v1".to_vec(), "Git LFS"),
        (glb(&json!({}), 0), "not glTF"),
        (glb(&with_nodes(json!([{"mesh": 2}])), 0), "mesh 2"),
    ] {
        let refusal = audited(&file).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let huge = [&with_word(2, u32::MAX)[..12], &(65_u32 << 20).to_le_bytes(), b"JSON"].concat();
    assert!(audit::glb(&huge[..], u32::MAX.into()).unwrap_err().contains("limit of 64 MiB"));
}

#[test]
fn a_known_exception_fails_only_by_getting_worse() {
    let calls = |draw_calls, avoidable_calls| Calls { draw_calls, avoidable_calls };
    let known = calls(2_000, 10);

    assert!(calls(1_500, 250).excesses(BUDGET, Calls::default()).is_empty());
    assert!(calls(2_000, 250).excesses(BUDGET, known).is_empty());
    assert_eq!(
        calls(2_001, 251).excesses(BUDGET, known),
        [
            "2001 draw calls, over the baseline of 2000",
            "251 avoidable calls, over the budget of 250"
        ]
    );
}
