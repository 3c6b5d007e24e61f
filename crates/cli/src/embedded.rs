//! The one folder that the program holds: the built site, or else only its data.

use std::borrow::Cow;
use std::sync::LazyLock;

use induction::everyday::Everyday;
use induction::features::Features;
use induction::stored::Stored;

#[derive(rust_embed::Embed)]
#[cfg_attr(feature = "site", folder = "../../dist")]
#[cfg_attr(not(feature = "site"), folder = "../../public")]
pub struct Site;

/// The everyday words, which are read only when they are first needed.
pub fn everyday() -> &'static Everyday {
    static EVERYDAY: LazyLock<Everyday> = LazyLock::new(|| {
        let bytes = file("data/everyday.json").expect("the program is built with its data");
        Everyday::from_json(&bytes).expect("a test reads the bundled words")
    });
    &EVERYDAY
}

/// The table of features, which is read only when it is first needed.
pub fn features() -> &'static Features {
    static FEATURES: LazyLock<Features> = LazyLock::new(|| {
        let bytes = file("data/features.json").expect("the program is built with its data");
        Features::from_json(&bytes).expect("a test reads the bundled features")
    });
    &FEATURES
}

/// A file under `data/`. A built site keeps that folder inside one named after the build.
pub fn file(wanted: &str) -> Result<Cow<'static, [u8]>, String> {
    let file = Site::iter().find(|path| path.ends_with(wanted)).and_then(|path| Site::get(&path));
    file.map(|file| file.data).ok_or_else(|| format!("This program was built without {wanted}."))
}
