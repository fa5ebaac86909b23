//! What a save leaves in its folder.

use std::fs;
use std::io::Write;

use outflank_save::{Refusal, Replacement, replace};
use tempfile::tempdir;

#[test]
fn an_abandoned_save_leaves_only_the_old_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    replace(&path, "old").unwrap();
    fs::write(folder.path().join("file.saving"), "left by a kill").unwrap();
    for begin in [Replacement::begin, Replacement::begin_locked] {
        begin(&path).unwrap().write_all(b"new").unwrap();
    }
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_read_only_file_and_a_folder_are_refused() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    replace(&path, "old").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    let refusal = |path| replace(path, "new").unwrap_err().downcast::<Refusal>().unwrap();
    assert_eq!(refusal(path.as_path()), Refusal::ReadOnly);
    assert_eq!(refusal(folder.path()), Refusal::NotAFile);
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn links_and_modes_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [link, file, circle] = ["link", "file", "circle"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    replace(&link, "made through the link").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    replace(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    symlink("circle", &circle).unwrap();
    assert!(replace(&circle, "new").is_err() && circle.is_symlink());
}
