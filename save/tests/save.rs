//! What a save leaves in its folder.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::thread;

use outflank_save::{Appender, Clash, Files, Place, Refusal, Replacement, save, update};
use tempfile::tempdir;

#[test]
fn an_abandoned_save_leaves_only_the_old_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    save(&path, "old").unwrap();
    fs::write(folder.path().join("file.saving"), "left by a kill").unwrap();
    Replacement::begin(&path).unwrap().write_all(b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_read_only_file_and_a_folder_are_refused() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    save(&path, "old").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    let refusal = |path| save(path, "new").unwrap_err().downcast::<Refusal>().unwrap();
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
    save(&link, "made through the link").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    save(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    symlink("circle", &circle).unwrap();
    assert!(save(&circle, "new").is_err() && circle.is_symlink());
}

#[test]
fn other_contents_are_kept_each_under_a_name_of_its_own() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    let kept = ["", "one", "one", "on", "three"].map(|text| save(&path, text).unwrap());
    let names = kept.map(|kept| kept.map(|kept| kept.old));
    let [first, second] = ["file.old", "file.old-2"].map(|name| folder.path().join(name));
    assert_eq!(names, [None, None, None, Some(first.clone()), Some(second.clone())]);
    assert_eq!(
        [first, second, path].map(|it| fs::read_to_string(it).unwrap()),
        ["one", "on", "three"]
    );
}

#[test]
fn updates_at_the_same_time_all_take_effect() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    let add = || update(&path, |old| Ok([&old[..], b"x"].concat())).unwrap();
    thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| (0..25).for_each(|_| add()))));
    assert_eq!(fs::read(&path).unwrap().len(), 100);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_is_replaced_while_it_is_read() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    save(&path, "one").unwrap();
    let readers = ["two", "three"].map(|text| {
        let reader = outflank_save::open(&path).unwrap();
        update(&path, |_| Ok(text.into())).unwrap();
        reader
    });
    let texts = readers.map(|mut reader| {
        let mut text = String::new();
        reader.read_to_string(&mut text).unwrap();
        text
    });
    assert_eq!(texts, ["one", "two"]);
    assert_eq!(fs::read(&path).unwrap(), b"three");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn records_are_added_on_lines_of_their_own_and_only_to_their_kind() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    let open = || Appender::open(&path, "a list", |start| start.starts_with(b"-"));
    save(&path, "- cut").unwrap();
    open().unwrap().add("- whole\n").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"- cut\n- whole\n");
    save(&path, "prose").unwrap();
    assert_eq!(open().unwrap_err().to_string(), "it exists and is not a list");
}

#[test]
fn an_output_is_known_by_any_of_its_names() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let check = |inputs: &[&str], outputs: &[&str]| {
        let places = |names: &[&str]| names.iter().map(|name| Place::Path(at(name))).collect();
        Files { inputs: places(inputs), outputs: places(outputs) }.check()
    };
    save(at("file"), "text").unwrap();
    fs::hard_link(at("file"), at("hard")).unwrap();
    fs::create_dir(at("sub")).unwrap();
    assert_eq!(check(&["file", "hard"], &["new", "other"]), Ok(()));
    assert!(matches!(check(&["file"], &["new", "hard"]), Err(Clash::Input(..))));
    assert!(matches!(check(&["new.saving"], &["new"]), Err(Clash::Input(..))));
    assert!(matches!(check(&[], &["new", "sub/../new"]), Err(Clash::Outputs(..))));
    assert!(outflank_save::is_same_file("new", Path::new(".").join("new")));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("new", at("soft")).unwrap();
        assert!(matches!(check(&[], &["new", "soft"]), Err(Clash::Outputs(..))));
        assert_eq!(check(&["/dev/null"], &["/dev/null", "/dev/null"]), Ok(()));
    }
}
