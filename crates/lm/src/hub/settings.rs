//! What the variables of Hugging Face's own tools ask for.

use std::path::PathBuf;
use std::time::Duration;

pub(super) const OFFLINE: &str = "HF_HUB_OFFLINE";
pub(super) const TIMEOUT: &str = "HF_HUB_DOWNLOAD_TIMEOUT";
const DEFAULT_ENDPOINT: &str = "https://huggingface.co";
const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);

/// It has no `Debug`, so that the token cannot reach a log.
pub(super) struct Settings {
    pub endpoint: String,
    pub token: Option<String>,
    pub cache: PathBuf,
    pub is_offline: bool,
    /// The longest silence that is waited out.
    pub patience: Duration,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum BadSetting {
    #[error("{TIMEOUT} is \"{0}\", which is not a number of seconds above 0")]
    Timeout(String),
    #[error("this user has no home folder. Set HF_HOME to a folder for models")]
    NoHome,
}

impl Settings {
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Result<Self, BadSetting> {
        let text = |name: &str| variable(name).filter(|text| !text.is_empty());
        let own_folder = || std::env::home_dir()?.into_os_string().into_string().ok();
        // A settings file or a quoted value leaves `~` and `$NAME` to the program.
        let expanded =
            |path: String| shellexpand::full_with_context_no_errors(&path, own_folder, &variable).into_owned();
        let path = |name: &str| text(name).map(expanded).map(PathBuf::from);
        let is_on =
            |name: &str| text(name).is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()));

        let caches = path("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let home = path("HF_HOME").or_else(|| Some(caches?.join("huggingface")));
        let in_home = |name: &str| Some(home.as_ref()?.join(name));
        let cache = path("HF_HUB_CACHE").or_else(|| path("HUGGINGFACE_HUB_CACHE")).or_else(|| in_home("hub"));
        let saved_token = || std::fs::read_to_string(path("HF_TOKEN_PATH").or_else(|| in_home("token"))?).ok();
        let token = text("HF_TOKEN").or_else(saved_token).map(|token| token.trim().to_owned());
        let patience = match text(TIMEOUT) {
            None => DEFAULT_PATIENCE,
            Some(text) => match text.trim().parse().map(Duration::try_from_secs_f64) {
                Ok(Ok(patience)) if !patience.is_zero() => patience,
                _ => return Err(BadSetting::Timeout(text)),
            },
        };
        Ok(Self {
            endpoint: text("HF_ENDPOINT").as_deref().unwrap_or(DEFAULT_ENDPOINT).trim_end_matches('/').to_owned(),
            token: token.filter(|token| !token.is_empty() && !is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN")),
            cache: cache.ok_or(BadSetting::NoHome)?,
            is_offline: is_on(OFFLINE),
            patience,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn read(variables: &[(&str, &str)]) -> Result<Settings, BadSetting> {
        Settings::read(|name| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned()))
    }

    #[test]
    fn the_variables_are_read_as_hugging_faces_tools_read_them() {
        for (value, expected) in [("1", true), ("TRUE", true), ("on", true), ("0", false), ("", false)] {
            assert_eq!(read(&[(OFFLINE, value)]).unwrap().is_offline, expected);
        }
        for value in ["0", "-1", "soon", "inf"] {
            assert!(read(&[(TIMEOUT, value)]).err().unwrap().to_string().contains(value));
        }
        let caches = [("HF_HUB_CACHE", "a"), ("HUGGINGFACE_HUB_CACHE", "b"), ("HF_HOME", "c"), ("XDG_CACHE_HOME", "d")];
        for (first, expected) in ["a", "b", "c/hub", "d/huggingface/hub"].into_iter().enumerate() {
            assert_eq!(read(&caches[first..]).unwrap().cache, Path::new(expected));
        }
    }

    #[test]
    fn a_tilde_and_a_variable_in_a_path_are_expanded() {
        let home = std::env::home_dir().unwrap();
        assert_eq!(read(&[("HF_HOME", "~/models")]).unwrap().cache, home.join("models/hub"));
        assert_eq!(read(&[("XDG_CACHE_HOME", "~")]).unwrap().cache, home.join("huggingface/hub"));
        assert_eq!(read(&[("HF_HUB_CACHE", "$DISK/a~"), ("DISK", "/big")]).unwrap().cache, Path::new("/big/a~"));
        assert_eq!(read(&[("HF_HUB_CACHE", "$UNSET/a")]).unwrap().cache, Path::new("$UNSET/a"));
    }

    #[test]
    fn a_saved_token_is_used_unless_a_variable_says_otherwise() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("token"), "saved\n").unwrap();
        let token = |other| read(&[("HF_HOME", folder.path().to_str().unwrap()), other]).unwrap().token;
        assert_eq!(token(("HF_TOKEN", "")).as_deref(), Some("saved"));
        assert_eq!(token(("HF_TOKEN", "given")).as_deref(), Some("given"));
        assert_eq!(token(("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")), None);
    }
}
