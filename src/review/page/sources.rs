//! The app's own style and script, joined for a page that can load nothing.

macro_rules! web_files {
    ($($path:literal),* $(,)?) => { [$(include_str!(concat!("../../../web/", $path))),*] };
}

pub fn style() -> String {
    let sheets = web_files![
        "style/base.css",
        "style/controls.css",
        "style/board.css",
        "style/stage.css",
        "style/moves.css",
        "style/review.css",
        "page/page.css",
    ];
    sheets.into_iter().flat_map(code_lines).collect()
}

/// The modules as one, each after those that it imports. Their top-level names must all differ.
pub fn script() -> String {
    let modules = web_files![
        "ui/dom.js",
        "ui/words.js",
        "ui/icons.js",
        "ui/buttons.js",
        "ui/notices.js",
        "ui/address.js",
        "ui/keys.js",
        "ui/board.js",
        "ui/stage.js",
        "ui/steps.js",
        "ui/lines.js",
        "ui/move-list.js",
        "ui/reasons.js",
        "ui/graph.js",
        "review/model.js",
        "review/walk.js",
        "review/comparison.js",
        "review/lists.js",
        "review/cards.js",
        "review/view.js",
        "page/games.js",
        "page/main.js",
    ];
    modules.into_iter().flat_map(code_lines).filter(|line| !line.starts_with("import ")).collect()
}

/// Without indentation, and without the lines that hold only a comment.
fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    let mut is_in_comment = false;
    source.split_inclusive('\n').map(str::trim_start).filter(move |line| {
        let ends_comment = line.trim_end().ends_with("*/");
        let is_block = line.starts_with("/*") && (ends_comment || !line.contains("*/"));
        let is_comment = is_in_comment || is_block;
        is_in_comment = is_comment && !ends_comment;
        !is_comment && !line.starts_with("//")
    })
}
