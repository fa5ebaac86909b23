//! Which files of `web/` make up the app. The build script uses this too.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

const MEDIA_TYPES: [(&str, &str); 5] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("css", "text/css; charset=utf-8"),
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
];
/// Tools, tests, and what only the static site or the review page needs.
const LEFT_OUT: [&str; 5] = ["node_modules", "tests", "dist", "site", "page"];

/// Each file's address from the root, its media type and its path.
pub fn files() -> impl Iterator<Item = (String, &'static str, PathBuf)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    let is_kept = |entry: &DirEntry| LEFT_OUT.iter().all(|name| entry.file_name() != *name);
    let entries = WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(is_kept);
    entries.flatten().map(DirEntry::into_path).filter_map(move |path| {
        let (_, media_type) =
            MEDIA_TYPES.iter().find(|(end, _)| path.extension() == Some(end.as_ref()))?;
        let address = path.strip_prefix(&root).ok()?.to_str()?.replace('\\', "/");
        Some((address, *media_type, path))
    })
}
