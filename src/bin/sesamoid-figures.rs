//! A figure by itself, and the live parts of the real pages, as a download of its own.

fn main() {
    #[cfg(target_arch = "wasm32")]
    sesamoid_site::mount_figures();
}
