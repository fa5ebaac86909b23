//! Progress bars. They are on standard error, and only at a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar of no length yet, which is cleared when it is dropped.
pub fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is sound");
    ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
}
