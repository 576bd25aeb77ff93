//! What the user sees of a long job.

use indicatif::{ProgressBar, ProgressStyle};

/// Runs a job that reports frames done and frames in all. The bar appears on a terminal only.
pub fn show<T>(job: impl FnOnce(&(dyn Fn(usize, usize) + Sync)) -> T) -> T {
    super::signals::tidy_up();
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
