//! Builds the client and embeds it with the styles and public files, so that plain cargo makes the
//! whole product.

mod client;
mod ordering;
mod placing;

use std::{
    env,
    error::Error,
    fmt::Write as _,
    fs,
    io::Write as _,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A file to serve: its name and its bytes.
type Asset = (String, Vec<u8>);

/// What the drawn art is made from, and what fights run on. A page with another hash is out of date.
const ALSO_HASHED: [&str; 3] = ["crates/art/src", "content/maps", "content/combat"];

fn main() {
    if let Err(error) = embed() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn embed() -> Result<()> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let release = env::var("PROFILE")? == "release";
    for source in ["style", "public"].iter().chain(&ALSO_HASHED).chain(&client::SOURCES) {
        println!("cargo::rerun-if-changed={}", root.join(source).display());
    }
    if release {
        placing::busy_code_together(&out)?;
    }

    let styles = files_in(&root.join("style"))?.into_iter().flat_map(|(_, bytes)| bytes).collect();
    let mut assets = vec![("app.css".to_owned(), styles)];
    assets.extend(files_in(&root.join("public"))?);
    assets.extend(client::build(&root, &out, release)?);

    let mut hash = Sha256::new();
    for source in ALSO_HASHED {
        files_in(&root.join(source))?.iter().for_each(|(_, bytes)| hash.update(bytes));
    }
    let mut table = String::new();
    for (index, (name, bytes)) in assets.iter().enumerate() {
        hash.update(bytes);
        write!(table, "Embedded {{ name: {name:?}, ")?;
        for (field, body) in [
            ("plain", bytes),
            ("brotli", &brotli(bytes, release)?),
            ("gzip", &gzip(bytes, release)?),
        ] {
            let path = out.join(format!("{index}.{field}"));
            fs::write(&path, body)?;
            write!(table, "{field}: include_bytes!({path:?}), ")?;
        }
        table += "},\n";
    }
    let build = hex::encode(&hash.finalize()[..6]);
    let code = format!(
        "pub const BUILD: &str = {build:?};\nstatic EMBEDDED: &[Embedded] = &[\n{table}];\n"
    );
    Ok(fs::write(out.join("assets.rs"), code)?)
}

/// Every file below `folder` but the hidden ones, in order of name.
fn files_in(folder: &Path) -> Result<Vec<Asset>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(
                files_in(&entry.path())?
                    .into_iter()
                    .map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
            );
        } else {
            files.push((name, fs::read(entry.path())?));
        }
    }
    files.sort();
    Ok(files)
}

fn brotli(bytes: &[u8], release: bool) -> Result<Vec<u8>> {
    let mut writer =
        brotli::CompressorWriter::new(Vec::new(), 1 << 16, if release { 11 } else { 1 }, 24);
    writer.write_all(bytes)?;
    Ok(writer.into_inner())
}

fn gzip(bytes: &[u8], release: bool) -> Result<Vec<u8>> {
    let level = if release { flate2::Compression::best() } else { flate2::Compression::none() };
    let mut writer = flate2::write::GzEncoder::new(Vec::new(), level);
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}
