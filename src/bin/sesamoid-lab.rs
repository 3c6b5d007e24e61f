//! A student's side of the lab, as a download of its own.

fn main() {
    #[cfg(target_arch = "wasm32")]
    sesamoid_site::mount_lab();
}
