//! What the user sees of a long job, and what Ctrl-C leaves of it.

use indicatif::{ProgressBar, ProgressStyle};

/// Runs a job that reports frames done and frames in all. The bar appears on a terminal only.
pub fn show<T>(job: impl FnOnce(&(dyn Fn(usize, usize) + Sync)) -> T) -> T {
    tidy_up_on_signals();
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    let outcome = job(&|done, all| {
        if all > 1 {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        }
    });
    bar.finish_and_clear();
    outcome
}

#[cfg(not(unix))]
pub fn tidy_up_on_signals() {}

#[cfg(unix)]
pub fn tidy_up_on_signals() {
    use signal_hook::{consts, iterator::Signals, low_level::emulate_default_handler};

    let Ok(mut signals) = Signals::new([consts::SIGINT, consts::SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            celwright::export::discard_unfinished(|| drop(emulate_default_handler(signal)));
        }
    });
}
