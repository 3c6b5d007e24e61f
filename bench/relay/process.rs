//! A relay in a process of its own, so that its memory can be measured and it can be killed.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::Outcome;

pub struct RelayProcess {
    pub url: String,
    child: Child,
}

impl RelayProcess {
    pub fn start(cache: &Path, flags: &str) -> Outcome<Self> {
        Self::start_after("true", cache, flags)
    }

    /// Runs a shell's command first, such as `ulimit`. `SESAMOID_PROGRAM` names another build to measure.
    pub fn start_after(preparation: &str, cache: &Path, flags: &str) -> Outcome<Self> {
        let program = std::env::var_os("SESAMOID_PROGRAM").unwrap_or(std::env::current_exe()?.into());
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{preparation} && exec \"$0\" \"$@\"")]).arg(program);
        command.args(["serve", "--cache"]).arg(cache).args(flags.split_whitespace());
        command.args((!flags.contains("--port")).then_some("--port=0"));
        let mut child =
            command.env_remove("OPENAI_API_KEY").env_remove("SESAMOID_CLASS_TOKEN").stdout(Stdio::piped()).spawn()?;
        let greeting = BufReader::new(child.stdout.take().ok_or("no output")?).lines().next();
        let greeting = greeting.ok_or("the relay did not start")??;
        Ok(Self { url: greeting.rsplit(' ').next().unwrap_or_default().to_owned(), child })
    }

    pub fn resident_megabytes(&self) -> Outcome<f64> {
        self.megabytes("VmRSS:")
    }

    pub fn peak_megabytes(&self) -> Outcome<f64> {
        self.megabytes("VmHWM:")
    }

    /// Linux only.
    fn megabytes(&self, field: &str) -> Outcome<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let value = status.lines().find_map(|line| line.strip_prefix(field)).ok_or("the relay has ended")?;
        Ok(value.trim().trim_end_matches(" kB").parse::<f64>()? * 1024.0 / 1e6)
    }
}

/// Kills it without warning, as `kill -9` does.
impl Drop for RelayProcess {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
