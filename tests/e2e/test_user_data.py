"""No command loses or overwrites what belongs to the user."""

import json
import os
import resource
import signal

import pytest
from conftest import CACHE_NAME
from programs import CUDA_ERROR, ERROR, FIXABLE, FIXED


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def with_room_for(size):
    """Stands for a full disk: no file may grow past `size` bytes."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


@pytest.fixture
def scratch(kernlint, monkeypatch):
    monkeypatch.setenv("KERNLINT_CACHE_DIR", str(kernlint.folder / "scratch"))
    kernlint.write({"a.py": ERROR})
    return kernlint.folder / "scratch"


def test_clean_removes_its_own_files_and_no_others(kernlint, scratch):
    own = ["kernlint-cache-notes/a.txt", "results/run.csv", "verify/mine.py"]
    kernlint.write({f"scratch/{name}": "" for name in own})
    assert kernlint.places("a.py") == [("a.py", 5)]
    assert len(files_in(scratch)) > len(own)
    assert kernlint("clean").stdout == f"Removed {scratch / CACHE_NAME}\n"
    assert files_in(scratch) == own


def test_clean_follows_no_link(kernlint, scratch):
    kernlint.write({"data/run.npy": ""})
    kernlint("check", "a.py")
    (scratch / CACHE_NAME / "verify").symlink_to(kernlint.folder / "data")
    (scratch / "results").symlink_to(kernlint.folder / "data")
    (scratch / CACHE_NAME).rename(kernlint.folder / "moved")
    (scratch / CACHE_NAME).symlink_to(kernlint.folder / "moved")
    assert kernlint("clean").stdout == ""
    (scratch / CACHE_NAME).unlink()
    (kernlint.folder / "moved").rename(scratch / CACHE_NAME)
    assert kernlint("clean").stdout != ""
    assert files_in(kernlint.folder / "data") == ["run.npy"]


def test_a_folder_of_the_users_with_the_caches_name_is_left_alone(kernlint, scratch):
    kernlint.write({f"scratch/{CACHE_NAME}/notes.txt": ""})
    assert kernlint.places("a.py") == [("a.py", 5)]
    assert kernlint("clean").stdout == ""
    assert files_in(scratch) == [f"{CACHE_NAME}/notes.txt"]


@pytest.mark.parametrize(
    "arguments",
    [
        "check -o a.py",
        "check -o link.txt",
        "check -o hard.txt",
        "check -o b.py a.py",
        "check -o script script",
        "check -o .kernlint.yaml",
        "check --baseline known.json -o known.json",
        "check --fix -o a.py",
        "check --write-baseline __init__.py",
        "kernels -o a.py",
        "verify -o a.py",
    ],
)
def test_no_report_replaces_a_source_or_an_input(kernlint, arguments):
    files = {"a.py": FIXABLE, "b.py": "x = 1\n", "script": ERROR, "__init__.py": ""}
    files |= {".kernlint.yaml": "select: numba\n", "known.json": '{"version": 1, "baseline": []}'}
    kernlint.write(files)
    (kernlint.folder / "link.txt").symlink_to("a.py")
    (kernlint.folder / "hard.txt").hardlink_to(kernlint.folder / "a.py")
    result = kernlint(*arguments.split())
    assert result.returncode == 2
    assert "so it is not overwritten" in result.stderr
    assert {name: (kernlint.folder / name).read_text() for name in files} == files


@pytest.mark.parametrize("has_link", [False, True])
def test_the_old_report_stays_when_the_disk_is_full(kernlint, has_link):
    kernlint.write({"a.py": ERROR, "out/report.txt": "the old report"})
    if has_link:
        (kernlint.folder / "copy.txt").hardlink_to(kernlint.folder / "out/report.txt")
    result = kernlint("check", "--no-cache", "-o", "out/report.txt", preexec_fn=with_room_for(50))
    assert result.returncode == 2
    assert "out/report.txt cannot be written" in result.stderr
    assert files_in(kernlint.folder / "out") == ["report.txt"]
    assert (kernlint.folder / "out/report.txt").read_text() == "the old report"


def test_a_report_goes_to_a_stream(kernlint):
    kernlint.write({"a.py": ERROR})
    assert "numba-untyped-container" in kernlint("check", "-o", "/dev/stderr").stderr
    assert kernlint("check", "-o", "/dev/null").returncode == 1


@pytest.mark.parametrize(
    "options", ["--select cuda", "--ignore numba", "--config no-numba.yaml", "b.cu"]
)
def test_a_baseline_keeps_the_entries_of_rules_that_did_not_run(kernlint, options):
    kernlint.write({"a.py": ERROR, "b.cu": CUDA_ERROR, "no-numba.yaml": "ignore: numba\n"})
    kernlint("check", "--write-baseline", "known.json")
    kernlint.write({"b.cu": CUDA_ERROR.replace("2048", "256")})
    kernlint("check", "--write-baseline", "known.json", *options.split())
    entries = json.loads((kernlint.folder / "known.json").read_text())["baseline"]
    assert [entry["rule"] for entry in entries] == ["numba-untyped-container"]


def test_a_fix_keeps_hard_links(kernlint):
    kernlint.write({"a.py": FIXABLE})
    (kernlint.folder / "b.txt").hardlink_to(kernlint.folder / "a.py")
    assert kernlint("check", "--fix").returncode == 0
    assert (kernlint.folder / "b.txt").read_text() == FIXED
    assert (kernlint.folder / "b.txt").samefile(kernlint.folder / "a.py")


def test_a_fix_keeps_extended_attributes(kernlint):
    kernlint.write({"a.py": FIXABLE})
    try:
        os.setxattr(kernlint.folder / "a.py", "user.origin", b"lab")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    assert kernlint("check", "--fix").returncode == 0
    assert (kernlint.folder / "a.py").read_text() == FIXED
    assert os.getxattr(kernlint.folder / "a.py", "user.origin") == b"lab"


@pytest.mark.parametrize(
    "flags",
    ["-DN=1", "-D N=1", "-I lib -DN", "-include lib/c.h", "-O2", "-ccbin lib", "-arch sm_80 -g"],
)
def test_paths_after_the_compiler_flags_are_paths(kernlint, flags):
    kernlint.write({"k.cu": CUDA_ERROR, "lib/draft.py": FIXABLE, "lib/c.h": ""})
    report = kernlint.report("--fix", "--", *flags.split(), "k.cu")
    assert (report["summary"]["files"], len(report["findings"])) == (1, 1)
    assert (kernlint.folder / "lib/draft.py").read_text() == FIXABLE


def test_a_folder_or_a_missing_file_after_the_compiler_flags(kernlint):
    kernlint.write({"src/k.cu": CUDA_ERROR, "draft.py": ERROR})
    assert kernlint.places("--", "-DN", "src") == [("src/k.cu", 2)]
    assert "gone.cu: error" in kernlint("check", "--", "-DN", "gone.cu").stderr
