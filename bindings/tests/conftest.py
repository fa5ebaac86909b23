"""Each package, installed outside the checkout. `.ci/run bindings` builds them first."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILT = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug"


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def run():
    def output(*command, cwd=None):
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return output


@pytest.fixture(scope="session")
def command():
    """The `outflank` of the wheel."""
    return Path(sysconfig.get_path("scripts"), "outflank")


@pytest.fixture(scope="session")
def npm_project(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("npm project")
    (folder / "package.json").write_text('{"type": "module"}')
    (package,) = ROOT.glob("bindings/wasm/dist/*.tgz")
    run("npm", "install", "--offline", "--no-audit", package, cwd=folder)
    return folder


@pytest.fixture(scope="session")
def compile_c(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("c project")
    for file in [ROOT / "bindings/c/outflank.h", *BUILT.glob("liboutflank_c.*")]:
        shutil.copy(file, folder)

    def program(source, is_static=False):
        name = Path(shutil.copy(ROOT / "bindings/c" / source, folder))
        shared = ["-L.", "-loutflank_c", f"-Wl,-rpath,{folder}"]
        library = ["liboutflank_c.a", "-lm"] if is_static else shared
        warnings = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        run("cc", *warnings, name, *library, "-o", name.stem, cwd=folder)
        return folder / name.stem

    return program
