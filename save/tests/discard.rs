//! A program of its own, because after `discard_drafts` a process can save nothing more.

use std::thread;
use std::time::Duration;

use outflank_save::{discard_drafts, save};
use tempfile::tempdir;

#[test]
fn a_save_that_begins_as_the_process_exits_leaves_no_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    discard_drafts();
    thread::spawn(move || save(&path, "late"));
    thread::sleep(Duration::from_millis(100));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
