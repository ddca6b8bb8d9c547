//! Joins the parts in bridge/ into the one script that is exported.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=bridge");
    let mut parts =
        fs::read_dir("bridge")?.map(|it| Ok(it?.path())).collect::<std::io::Result<Vec<_>>>()?;
    parts.retain(|path| path.extension().is_some_and(|it| it == "lua"));
    parts.sort();
    let script = parts.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("emberwake.lua"), script)?)
}
