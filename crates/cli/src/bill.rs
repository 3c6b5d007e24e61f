//! What a command will send to services, shown before any of it is sent.

use std::collections::BTreeSet;
use std::io::{BufRead, IsTerminal, Write};

use anyhow::Context;
use relay::{Backend, Cost};

use crate::Usage;

/// So few requests cost too little for a question to be worth a script's failing.
const REQUESTS_UNASKED: usize = 100;

#[derive(Default)]
pub struct Bill {
    cost: Cost,
    addresses: BTreeSet<String>,
    /// Those that leave this computer.
    remote_requests: usize,
}

impl Bill {
    pub fn add(&mut self, backend: &Backend, cost: Cost) {
        let Some(address) = backend.address().filter(|_| cost.requests > 0) else { return };
        self.cost += cost;
        self.addresses.insert(address.to_owned());
        if backend.is_remote() {
            self.remote_requests += cost.requests;
        }
    }

    pub fn is_small(&self) -> bool {
        self.remote_requests <= REQUESTS_UNASKED
    }

    /// Says what will be sent, and unless `confirmed` asks whether to go on.
    pub fn present(self, confirmed: bool) -> anyhow::Result<()> {
        let requests = match self.cost.requests {
            0 => return Ok(()),
            1 => "1 request".to_owned(),
            several => format!("{} requests", in_thousands(several)),
        };
        let replies = match self.cost.most_reply_tokens {
            0 => String::new(),
            most => format!(" and at most {} out", in_thousands(most)),
        };
        let sentence = format!(
            "This sends {requests} to {}. That is about {} tokens in{replies}.",
            Vec::from_iter(self.addresses).join(" and "),
            in_thousands(self.cost.prompt_tokens)
        );
        if confirmed {
            say!("{sentence}");
            return Ok(());
        }
        confirm(&sentence)
    }
}

fn in_thousands(count: usize) -> String {
    if count < 1_000 { count.to_string() } else { format!("{},{:03}", in_thousands(count / 1_000), count % 1_000) }
}

fn confirm(cost: &str) -> anyhow::Result<()> {
    write!(std::io::stderr(), "{cost} Go on? [y/N] ")
        .context("cannot ask for confirmation; pass --yes")
        .map_err(|error| Usage(error.to_string()))?;
    let mut reply = String::new();
    std::io::stdin().lock().read_line(&mut reply).context("cannot read the answer")?;
    if !std::io::stdin().is_terminal() {
        say!("");
    }
    let agreed = matches!(reply.trim().to_lowercase().as_str(), "y" | "yes");
    if agreed { Ok(()) } else { Err(Usage("nothing was sent; answer y, or pass --yes".to_owned()).into()) }
}
