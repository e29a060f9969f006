//! Lists the files of the web client in the folder that `ALKKAGI_WEB_CLIENT` names, to be built in.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    // `sqlx::migrate!` reads the folder while compiling, so a new file there must cause a new build.
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rerun-if-env-changed=ALKKAGI_WEB_CLIENT");
    let mut table = String::new();
    if let Some(folder) = env::var("ALKKAGI_WEB_CLIENT").ok().filter(|it| !it.is_empty()) {
        let folder = Path::new(&folder);
        if !folder.is_absolute() || !folder.join("index.html").is_file() {
            return Err("ALKKAGI_WEB_CLIENT must be the whole path of dist/web, which scripts/build-web makes".into());
        }
        println!("cargo::rerun-if-changed={}", folder.display());
        let is_for_phone = matches!(&*env::var("CARGO_CFG_TARGET_OS")?, "android" | "ios");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() && (!is_for_phone || is_needed_on_phone(&path)) {
                let name = path.strip_prefix(folder)?;
                let modified =
                    path.metadata()?.modified()?.duration_since(std::time::UNIX_EPOCH)?;
                writeln!(table, "({name:?}, {}, include_bytes!({path:?})),", modified.as_secs())?;
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("web_client.rs"), format!("&[{table}]"))?)
}

/// A phone serves plain HTTP, over which browsers ask for gzip and never for Brotli.
fn is_needed_on_phone(path: &Path) -> bool {
    let is_brotli = path.extension().is_some_and(|it| it == "br");
    !is_brotli && !path.with_added_extension("gz").exists()
}
