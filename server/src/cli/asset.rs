//! `emberwake asset audit`: what models cost to draw, against budgets and a baseline.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
};

use clap::{Args, Subcommand};
use indexmap::IndexMap;
use parts::{
    MANIFEST_FILE, Manifest,
    audit::{self, BUDGET, Calls, Cost},
};
use serde::{Deserialize, Serialize};
use serde_json::{
    json,
    value::{RawValue, to_raw_value},
};
use walkdir::WalkDir;

use super::{Failure, Output};

const BASELINE_FORMAT: u32 = 1;

#[derive(Subcommand)]
pub enum AssetCommand {
    /// Count the draw calls of GLB files, and exit with 1 if any is over its budget
    Audit(Flags),
}

#[derive(Args)]
pub struct Flags {
    /// Files, or folders of them. A folder's part.json has its `cost` filled in
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The budget of each model
    #[arg(long, value_name = "N", default_value_t = BUDGET.draw_calls)]
    most_draw_calls: u64,
    /// The budget of calls that instancing would save
    #[arg(long, value_name = "N", default_value_t = BUDGET.avoidable_calls)]
    most_avoidable_calls: u64,
    /// A file of known exceptions, which fail only by getting worse
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record in it the models that are over their budget now
    #[arg(long, requires = "baseline")]
    write_baseline: bool,
}

/// Models are named by their paths from its own folder, so that it holds wherever the audit is run.
#[derive(Serialize, Deserialize)]
struct Baseline {
    format: u32,
    models: BTreeMap<String, Calls>,
}

fn at(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Failed(format!("{}: {cause}.", path.display()))
}

fn text_of(path: &Path) -> Result<String, Failure> {
    let bytes = fs::read(path).map_err(|error| at(path, error))?;
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.map(|text| terms::plain_text(&text))
        .ok_or_else(|| at(path, "it is not UTF-8 text; save it as UTF-8"))
}

/// Whole or not at all.
fn replace(path: &Path, json: &impl Serialize) -> Result<(), Failure> {
    let (text, beside) =
        (serde_json::to_string_pretty(json).unwrap_or_default(), path.with_extension("unfinished"));
    fs::write(&beside, text + "\n")
        .and_then(|()| fs::rename(&beside, path))
        .map_err(|error| at(path, error))
}

fn models_at(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>();
    let paths = entries.map_err(|error| at(path, error))?.into_iter().map(|it| it.into_path());
    let models =
        Vec::from_iter(paths.filter(|it| it.is_file() && audit::is_model(&it.to_string_lossy())));
    Some(models).filter(|it| !it.is_empty()).ok_or_else(|| at(path, "there is no .glb file in it"))
}

fn cost_of(model: &Path) -> Result<Cost, Failure> {
    let file = File::open(model).map_err(|error| at(model, error))?;
    let length = file.metadata().map_err(|error| at(model, error))?.len();
    audit::glb(file, length).map_err(|cause| at(model, cause))
}

/// Returns whether that changed it. Its other fields stay as they were written, in their order.
fn fill_in_cost(path: &Path, cost: Cost) -> Result<bool, Failure> {
    let text = text_of(path)?;
    let before = Manifest::read(text.as_bytes())?;
    let mut after = before.clone();
    cost.fields().into_iter().for_each(|(key, count)| after.set(&format!("cost.{key}"), count));
    if after == before {
        return Ok(false);
    }
    let mut fields: IndexMap<String, Box<RawValue>> =
        serde_json::from_str(&text).map_err(|error| at(path, error))?;
    fields.insert(
        "cost".to_owned(),
        to_raw_value(after.get("cost")).map_err(|error| at(path, error))?,
    );
    replace(path, &fields).map(|()| true)
}

impl Baseline {
    fn read(path: &Path) -> Result<Self, Failure> {
        let read: Self = serde_json::from_str(&text_of(path)?)
            .map_err(|error| at(path, format!("it is not a baseline: {error}")))?;
        (read.format == BASELINE_FORMAT)
            .then_some(read)
            .ok_or_else(|| at(path, "a newer Emberwake wrote it"))
    }

    fn name_of(model: &Path, baseline: &Path) -> String {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder =
            baseline.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (model, folder) = (real(model), real(folder));
        let shared = model.iter().zip(&folder).take_while(|(one, other)| one == other).count();
        let steps = folder.iter().skip(shared).map(|_| "..".into());
        Vec::from_iter(steps.chain(model.iter().skip(shared).map(|it| it.to_string_lossy())))
            .join("/")
    }
}

pub fn run(AssetCommand::Audit(flags): AssetCommand, output: Output) -> Result<(), Failure> {
    let budget =
        Calls { draw_calls: flags.most_draw_calls, avoidable_calls: flags.most_avoidable_calls };
    let mut baseline =
        match flags.baseline.as_deref().filter(|it| !flags.write_baseline || it.exists()) {
            Some(path) => Baseline::read(path)?,
            None => Baseline { format: BASELINE_FORMAT, models: BTreeMap::new() },
        };
    let (mut total, mut reports, mut lines, mut is_within) =
        (Cost::default(), Vec::new(), Vec::new(), true);
    for path in &flags.paths {
        let mut here = Cost::default();
        for model in models_at(path)? {
            let cost @ Cost { calls, gpu_instances, triangles } = cost_of(&model)?;
            let name = flags
                .baseline
                .as_deref()
                .map(|it| Baseline::name_of(&model, it))
                .unwrap_or_default();
            if flags.write_baseline {
                baseline.models.remove(&name);
                baseline.models.extend(
                    (!calls.excesses(budget, Calls::default()).is_empty())
                        .then(|| (name.clone(), calls)),
                );
            }
            let excesses =
                calls.excesses(budget, baseline.models.get(&name).copied().unwrap_or_default());
            let Calls { draw_calls, avoidable_calls } = calls;
            lines.push(format!(
                "{}: {draw_calls} draw calls, {avoidable_calls} avoidable; {gpu_instances} GPU instances; {triangles} triangles",
                model.display()
            ));
            lines.extend(excesses.iter().map(|it| format!("  It has {it}.")));
            let mut report = json!(cost);
            (report["file"], report["excesses"]) =
                (json!(model.to_string_lossy()), json!(excesses));
            reports.push(report);
            (here, is_within) = (here.plus(cost), is_within && excesses.is_empty());
        }
        let manifest = path.join(MANIFEST_FILE);
        if manifest.is_file() && fill_in_cost(&manifest, here)? {
            lines.push(format!("Filled in the cost of {}.", manifest.display()));
        }
        total = total.plus(here);
    }
    if let Some(path) = flags.baseline.filter(|_| flags.write_baseline) {
        replace(&path, &baseline)?;
        lines.push(format!("Known exceptions in {}: {}.", path.display(), baseline.models.len()));
    }
    let mut report = json!(total);
    (report["ok"], report["files"]) = (json!(is_within), json!(reports));
    output.print(&report, &lines.join("\n"));
    is_within.then_some(()).ok_or(Failure::Printed)
}
