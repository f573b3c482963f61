"""Which files a run takes: by Git's word, by their extension, and by what includes them."""

import os
import subprocess

import pytest
from programs import CUDA_ERROR, ERROR

RACE = """\
__global__ void flip(float* x) {
  __shared__ float s[256];
  s[threadIdx.x] = x[threadIdx.x];
  x[threadIdx.x] = s[255 - threadIdx.x];
}
void run(float* x) { flip<<<1, 256>>>(x); }
"""


@pytest.fixture
def git(kernlint, monkeypatch):
    """Runs Git in the test's folder, which is a new repository."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)

    def run(command):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *author, *command.split()], cwd=kernlint.folder, check=True)

    run("init -q")
    return run


def checked(kernlint, *arguments):
    return [path for path, _ in kernlint.places(*arguments)]


def test_a_tracked_file_is_checked_though_it_is_ignored(kernlint, git):
    kernlint.write({"lib/kept.py": ERROR, "lib/loose.py": ERROR, ".gitignore": "lib/\n"})
    git("add -f lib/kept.py")
    assert checked(kernlint) == ["lib/kept.py"]
    assert checked(kernlint, "lib") == ["lib/kept.py", "lib/loose.py"]


def test_a_nested_repository_has_its_own_rules(kernlint, git, monkeypatch):
    files = dict.fromkeys(["inner/lib/a.py", "inner/made.py", "lib/a.py", "deps/a.py"], ERROR)
    kernlint.write(files | {".gitignore": "lib/\ndeps/\n", "inner/.gitignore": "made.py\n"})
    git("init -q inner")
    git("init -q deps")
    # As in a hook of the outer repository.
    monkeypatch.setenv("GIT_DIR", str(kernlint.folder / ".git"))
    assert checked(kernlint) == ["inner/lib/a.py"]


def test_the_users_own_ignore_file_and_character_classes(kernlint, git):
    files = dict.fromkeys(["a.py", "mine.py", "run7.py"], ERROR)
    kernlint.write(files | {".git/mine": "mine.py\n", ".gitignore": "run[[:digit:]].py\n"})
    git("config core.excludesFile .git/mine")
    assert checked(kernlint) == ["a.py"]


def test_a_worktree_shares_the_exclusions_of_its_repository(kernlint, git):
    git("commit -q --allow-empty -m Start")
    git("worktree add -q tree")
    kernlint.write({"tree/a.py": ERROR, "tree/b.py": ERROR, ".git/info/exclude": "b.py\n"})
    assert checked(kernlint, "tree") == ["tree/a.py"]


def test_tracked_files_in_a_tools_folder_are_named(kernlint, git):
    kernlint.write({"_build/a.py": ERROR, "venv/b.py": ERROR})
    git("add _build")
    assert [one["path"] for one in kernlint.report()["skipped"]] == ["_build"]
    assert kernlint("check", "--fail-on-skipped", "--exclude=_build").returncode == 0


def test_with_no_git_the_ignored_files_are_not_dropped_in_silence(kernlint, git, monkeypatch):
    kernlint.write({"a.py": ERROR, "lib/kept.py": ERROR, ".gitignore": "lib/\n"})
    git("add -f lib/kept.py")
    monkeypatch.setenv("PATH", "/no/such/folder")
    report = kernlint.report()
    assert [finding["path"] for finding in report["findings"]] == ["a.py"]
    assert "`git ls-files` cannot be run" in report["skipped"][0]["reason"]


def test_a_program_that_the_repository_names_is_not_run(kernlint, git):
    kernlint.write({"a.py": ERROR, "monitor": "#!/bin/sh\ntouch ran\n"})
    (kernlint.folder / "monitor").chmod(0o755)
    git("add a.py")
    git("config core.fsmonitor ./monitor")
    assert checked(kernlint) == ["a.py"]
    assert not (kernlint.folder / "ran").exists()


def test_the_attribute_files_of_macos_are_passed_over(kernlint):
    kernlint.write({"._a.py": b"\0\5\26\7\0\2\0\0Mac OS X", "._own.py": ERROR})
    assert checked(kernlint) == ["._own.py"]
    assert kernlint("check", "--exit-zero").returncode == 0


@pytest.mark.parametrize("name", ["a.C", "a.tcc", "a.inc", "a.txx", "a.CU"])
def test_each_extension_of_cpp(kernlint, name):
    kernlint.write({name: RACE})
    assert kernlint.places() == kernlint.places(name) == [(name, 3)]


@pytest.mark.parametrize("name", ["k.inc", "k.c", "k.kernels"])
def test_a_kernel_counts_whatever_its_included_file_is_called(kernlint, name):
    kernlint.write({name: RACE, "main.cu": f'#include "{name}"\n'})
    assert kernlint.places() == [(name, 3)]
    assert kernlint.places("--exclude", name) == []


def test_cpp_that_is_taken_for_python_is_named(kernlint):
    kernlint.write({"k.kernels": CUDA_ERROR})
    for path in ("k.kernels", "-"):
        result = kernlint("check", "--fail-on-skipped", path, stdin=CUDA_ERROR)
        assert result.returncode == 1
        assert "it holds C++ kernels" in result.stderr


def test_an_inc_file_of_another_language_does_no_harm(kernlint):
    kernlint.write({"a.inc": "      integer n\n", "b.inc": b"\0\1"})
    assert kernlint("check", "--fail-on-skipped").returncode == 0
