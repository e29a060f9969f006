//! `sqlx::migrate!` reads the folder while compiling, so a new file there must cause a new build.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
}
