//! What a terminal shows while work goes on. Standard error that is no terminal gets none of it.

use std::io::IsTerminal;
use std::sync::{LazyLock, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// A command that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(200);

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
static REACHED: Mutex<String> = Mutex::new(String::new());

/// A bar that goes when it is dropped.
pub fn bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    BARS.add(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Takes the bars out of the way of something that is written.
pub fn aside<T>(write: impl FnOnce() -> T) -> T {
    BARS.suspend(write)
}

/// Says how far the work has got.
pub fn reach(words: String) {
    *REACHED.lock().unwrap_or_else(PoisonError::into_inner) = words;
}

/// Does the work, and once the command has taken two seconds shows what it is doing and how far it has got.
pub fn during<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() {
        return work();
    }
    let (working, ended) = mpsc::channel::<()>();
    let show = move || {
        let (mut line, mut wait) = (None, PATIENCE.saturating_sub(BEGAN.elapsed()).max(TICK));
        while ended.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
            let (reached, seconds) =
                (REACHED.lock().unwrap_or_else(PoisonError::into_inner), BEGAN.elapsed().as_secs());
            let words = format!("{}{reached} ({seconds} s; Ctrl-C stops it)", induction::limits::plain(doing));
            line.get_or_insert_with(|| bar(0, "{spinner} {wide_msg}")).set_message(words);
            line.iter().for_each(ProgressBar::tick);
            wait = TICK;
        }
    };
    let result = std::thread::scope(|scope| {
        scope.spawn(show);
        let _until_the_end = working;
        work()
    });
    reach(String::new());
    result
}
