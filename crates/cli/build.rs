//! Rebuilds the program when a file is added to the folder that it embeds.

fn main() {
    let folder = if std::env::var_os("CARGO_FEATURE_SITE").is_some() { "dist" } else { "public" };
    println!("cargo::rerun-if-changed=../../{folder}");
}
