//! The playground, as a download of its own.

fn main() {
    #[cfg(target_arch = "wasm32")]
    sesamoid_site::mount_playground();
}
