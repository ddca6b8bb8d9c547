//! What a GLB model costs to draw. Only its JSON chunk is read, and only the counts in that are kept.

use std::{
    collections::BTreeMap,
    io::{BufReader, Read},
};

use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::{excerpt, size_in_words};

pub const BUDGET: Calls = Calls { draw_calls: 1_500, avoidable_calls: 250 };
/// A mesh on this many nodes or more would be better instanced.
const WORTH_INSTANCING: u64 = 3;
/// The file's, and its first chunk's.
const HEADER_BYTES: u64 = 20;
const JSON_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calls {
    pub draw_calls: u64,
    pub avoidable_calls: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cost {
    #[serde(flatten)]
    pub calls: Calls,
    pub gpu_instances: u64,
    pub triangles: u64,
}

#[derive(Deserialize)]
struct Document {
    #[expect(dead_code, reason = "it is what makes an object a glTF document")]
    asset: IgnoredAny,
    #[serde(default)]
    nodes: Vec<Node>,
    #[serde(default)]
    meshes: Vec<Mesh>,
    #[serde(default)]
    accessors: Vec<Accessor>,
}

#[derive(Deserialize)]
struct Node {
    mesh: Option<usize>,
    extensions: Option<Extensions>,
}

#[derive(Deserialize)]
struct Extensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    instancing: Option<Instancing>,
}

#[derive(Deserialize)]
struct Instancing {
    #[serde(default)]
    attributes: BTreeMap<String, usize>,
}

#[derive(Deserialize)]
struct Mesh {
    #[serde(default)]
    primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
struct Primitive {
    attributes: Option<Attributes>,
    indices: Option<usize>,
    mode: Option<u8>,
}

#[derive(Deserialize)]
struct Attributes {
    #[serde(rename = "POSITION")]
    position: Option<usize>,
}

#[derive(Deserialize)]
struct Accessor {
    count: u32,
}

pub fn is_model(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("glb"))
}

/// `length` is the file's real one. The error is the cause, to follow the file's name.
pub fn glb(mut file: impl Read, length: u64) -> Result<Cost, String> {
    let mut header = Vec::new();
    file.by_ref().take(HEADER_BYTES).read_to_end(&mut header).map_err(|it| it.to_string())?;
    let words = header.as_chunks::<4>().0.iter().map(|word| u64::from(u32::from_le_bytes(*word)));
    if header.starts_with(b"version https://") {
        return Err("it is a Git LFS pointer, and not the model. Run `git lfs pull`".to_owned());
    } else if !header.starts_with(&b"glTF"[..header.len().min(4)]) {
        return Err(
            "it is not a GLB file, which starts with `glTF`. Export it as binary glTF".to_owned()
        );
    }
    let [_, version, claimed, json, _] = Vec::from_iter(words)[..] else {
        return Err(format!(
            "it is truncated: it has {length} bytes, and a header takes {HEADER_BYTES}"
        ));
    };
    if version != 2 {
        return Err(format!("it is GLB version {version}, and only version 2 is read"));
    } else if claimed > length {
        return Err(format!(
            "it is truncated: its header claims {claimed} bytes, and it has {length}"
        ));
    } else if !header.ends_with(b"JSON") {
        return Err("its first chunk is not JSON".to_owned());
    } else if HEADER_BYTES + json > claimed {
        return Err(format!(
            "its JSON chunk claims {json} bytes, and the whole file has {claimed}"
        ));
    } else if json > JSON_BYTES {
        return Err(format!("its JSON chunk is over the limit of {}", size_in_words(JSON_BYTES)));
    }
    // Not to its end, since some exporters pad the chunk with zeros.
    let mut chunk = serde_json::Deserializer::from_reader(BufReader::new(file.take(json)));
    Document::deserialize(&mut chunk)
        .map_err(|error| format!("its JSON chunk is not glTF: {}", excerpt(&error.to_string())))?
        .cost()
}

impl Document {
    fn count(&self, accessor: Option<usize>) -> Result<u64, String> {
        let Some(index) = accessor else { return Ok(0) };
        let found = self.accessors.get(index).map(|it| it.count.into());
        found.ok_or_else(|| format!("it names accessor {index}, which it does not have"))
    }

    fn triangles(&self, mesh: &Mesh) -> Result<u64, String> {
        let of_one = |it: &Primitive| {
            let corners =
                self.count(it.indices.or(it.attributes.as_ref().and_then(|it| it.position)))?;
            Ok::<u64, String>(match it.mode {
                None | Some(4) => corners / 3,
                // A strip, or a fan.
                Some(5 | 6) => corners.saturating_sub(2),
                Some(_) => 0,
            })
        };
        mesh.primitives.iter().map(of_one).sum()
    }

    fn cost(&self) -> Result<Cost, String> {
        let mut cost = Cost::default();
        // For each mesh: its uninstanced nodes, its instanced ones, and their instances.
        let mut uses = vec![[0_u64; 3]; self.meshes.len()];
        for (node, index) in self.nodes.iter().filter_map(|node| Some((node, node.mesh?))) {
            let missing = || format!("it names mesh {index}, which it does not have");
            let [plain, instanced, instances] = uses.get_mut(index).ok_or_else(missing)?;
            match node.extensions.as_ref().and_then(|it| it.instancing.as_ref()) {
                Some(Instancing { attributes }) => {
                    *instanced += 1;
                    *instances += self.count(attributes.values().next().copied())?;
                }
                None => *plain += 1,
            }
        }
        for (mesh, [plain, instanced, instances]) in self.meshes.iter().zip(uses) {
            let primitives = mesh.primitives.len() as u64;
            let avoidable = if plain >= WORTH_INSTANCING { plain - 1 } else { 0 };
            cost = cost.plus(Cost {
                calls: Calls {
                    draw_calls: (plain + instanced) * primitives,
                    avoidable_calls: avoidable * primitives,
                },
                gpu_instances: instances,
                triangles: self.triangles(mesh)?.saturating_mul(plain + instances),
            });
        }
        Ok(cost)
    }
}

impl Cost {
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self {
            calls: Calls {
                draw_calls: self.calls.draw_calls + other.calls.draw_calls,
                avoidable_calls: self.calls.avoidable_calls + other.calls.avoidable_calls,
            },
            gpu_instances: self.gpu_instances.saturating_add(other.gpu_instances),
            triangles: self.triangles.saturating_add(other.triangles),
        }
    }

    /// As a manifest's `cost` has them.
    pub fn fields(&self) -> [(&'static str, u64); 4] {
        [
            ("drawCalls", self.calls.draw_calls),
            ("avoidableCalls", self.calls.avoidable_calls),
            ("gpuInstances", self.gpu_instances),
            ("triangles", self.triangles),
        ]
    }
}

impl Calls {
    /// In words, each count that is over both the budget and what a baseline has `known`.
    pub fn excesses(self, budget: Self, known: Self) -> Vec<String> {
        let counts = |it: Self| [it.draw_calls, it.avoidable_calls];
        let excess = |(index, what): (usize, &str)| {
            let [count, budget, known] = [self, budget, known].map(|it| counts(it)[index]);
            let (bound, most) =
                if known > budget { ("baseline", known) } else { ("budget", budget) };
            (count > most).then(|| format!("{count} {what}, over the {bound} of {most}"))
        };
        ["draw calls", "avoidable calls"].into_iter().enumerate().filter_map(excess).collect()
    }
}
