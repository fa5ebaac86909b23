//! `completions` and `man`.

use std::ffi::OsStr;

use assert_cmd::Command;

fn outflank<S: AsRef<OsStr>>(arguments: &[S]) -> String {
    let run = Command::new(env!("CARGO_BIN_EXE_outflank")).args(arguments).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn each_shell_gets_the_commands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = outflank(&["completions", shell]);
        assert!(["cassio", "grow", "ponder"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_an_option() {
    let ask = "COMP_WORDS=(outflank solve --wl); COMP_CWORD=2; _outflank outflank --wl solve";
    let script = format!("{}\n{ask}; echo $COMPREPLY", outflank(&["completions", "bash"]));
    Command::new("bash").write_stdin(script).assert().stdout("--wld\n");
}

#[test]
fn every_page_that_the_main_one_names_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    outflank(&["man".as_ref(), "--out".as_ref(), pages.as_os_str()]);
    let read = |name: &str| std::fs::read_to_string(pages.join(format!("{name}.1"))).expect(name);

    let main = outflank(&["man"]);
    assert_eq!(main, read("outflank"));
    let names: Vec<&str> = main.lines().filter_map(|line| line.strip_suffix("(1)")).collect();
    assert!(names.len() > 10, "{main}");
    for name in names {
        assert!(read(&name.replace('\\', "")).contains(".SH EXAMPLES\n"), "{name}");
    }
    assert!(read("outflank-book-grow").contains("OUTFLANK_THREADS"));
}
