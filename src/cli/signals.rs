//! What Ctrl-C leaves of a job.

/// Has the signals that end the program first delete its unfinished files.
#[cfg(unix)]
pub fn tidy_up() {
    use signal_hook::{consts, iterator::Signals, low_level::emulate_default_handler};

    let Ok(mut signals) = Signals::new([consts::SIGINT, consts::SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            celwright::export::discard_unfinished(|| drop(emulate_default_handler(signal)));
        }
    });
}

#[cfg(not(unix))]
pub fn tidy_up() {}
