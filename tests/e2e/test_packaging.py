"""The wheel, the installed tree, and what others run them from."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml
from conftest import ROOT
from programs import CLEAN, CUDA_ERROR, ERROR, FIXABLE, PALLAS_KERNEL, PALLAS_LAUNCH

# `scripts/wheel` configures the build folder anew, so only one may run at a time.
pytestmark = pytest.mark.xdist_group("packaging")
EXAMPLES = sorted(path.name for path in (ROOT / "examples").glob("*.*"))


def run(*command, check=True, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result


def check_examples(*program):
    result = run(*program, "check", "--output-format=concise", cwd=ROOT / "examples", check=False)
    assert (result.returncode, result.stderr) == (1, "")
    assert sorted({line.split(":")[0] for line in result.stdout.splitlines()[:-2]}) == EXAMPLES


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return run(ROOT / "scripts/wheel", tmp_path_factory.mktemp("dist")).stdout.strip()


def test_the_wheel(wheel, tmp_path):
    assert os.path.getsize(wheel) < 100e6
    assert "-py3-none-manylinux" in wheel
    names = "\n".join(zipfile.ZipFile(wheel).namelist())
    for part in ("clang/include/stddef.h", "standard/c++/vector", "standard/c/sys/types.h"):
        assert f"share/kernlint/{part}" in names
    run(sys.executable, "-m", "venv", tmp_path)
    run(tmp_path / "bin/pip", "install", "--no-index", wheel)
    assert (tmp_path / "bin/kernlint").read_bytes().startswith(b"\x7fELF")
    check_examples(tmp_path / "bin/kernlint")
    check_examples(tmp_path / "bin/python", "-m", "kernlint")


def test_the_installed_tree_can_be_moved(tmp_path):
    run("cmake", "--install", ROOT / "build", "--prefix", tmp_path / "first")
    (tmp_path / "first").rename(tmp_path / "second place")
    (tmp_path / "link").symlink_to("second place/bin/kernlint")
    check_examples(tmp_path / "link")


def test_missing_packages_are_named_together(tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("CLI11", "LLVM")]
    result = run("cmake", "-S", ROOT, "--preset", "debian", "-B", tmp_path, *hidden, check=False)
    assert "sudo apt-get install libcli11-dev llvm-19-dev" in result.stderr


def test_the_check_step_of_the_action(wheel, kernlint, tmp_path_factory):
    kernlint.write({"src/a.py": ERROR, "b.py": ERROR, "c.py": ERROR})
    step = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]
    inputs = dict(WHEEL=wheel, PATHS="src\nb.py", ARGS="--select numba", FORMAT="github", OUTPUT="")
    assert inputs.keys() == step["env"].keys()
    variables = os.environ | inputs | {"RUNNER_TEMP": str(tmp_path_factory.mktemp("runner"))}
    command = ["bash", "-eo", "pipefail", "-c", step["run"]]
    result = run(*command, cwd=kernlint.folder, env=variables, check=False)
    assert (result.returncode, result.stdout.count("::error ")) == (1, 2)


@pytest.mark.parametrize("folder", ["analyzer", "backends", "cli", "editors", "rules", "scripts"])
def test_the_cache_key_of_the_action_covers_each_source(kernlint, tmp_path_factory, folder):
    step = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][0]
    keys = tmp_path_factory.mktemp("runner") / "keys"
    variables = dict(GITHUB_ACTION_PATH=str(kernlint.folder), GITHUB_OUTPUT=str(keys))
    for text in ("one", "one", "other"):
        kernlint.write({f"{folder}/a.cpp": text})
        run("bash", "-eo", "pipefail", "-c", step["run"], env=os.environ | variables)
    first, same, changed = keys.read_text().splitlines()
    assert first == same != changed


@pytest.mark.parametrize(
    ("schema", "path"),
    [
        ("github-actions", "action.yml"),
        ("github-workflows", ".github/workflows/release.yml"),
        ("github-workflows", "docs/examples/github.yml"),
        ("gitlab-ci", "docs/examples/gitlab.yml"),
    ],
)
def test_files_for_ci_fit_their_schemas(schema, path):
    checker = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}"]
    assert "ok" in run(*checker, ROOT / path).stdout


@pytest.fixture
def commit(kernlint, tmp_path_factory, monkeypatch):
    """Commits files in a repository that has the real pre-commit, and the hook."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
    monkeypatch.setenv("PATH", f"{ROOT / 'build/bin'}:{os.environ['PATH']}")

    def commit_all(folder):
        run("git", "init", cwd=folder)
        run("git", "add", ".", cwd=folder)
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return run("git", *author, "commit", "-m", "Change", cwd=folder, check=False)

    def write_and_commit(files):
        kernlint.write(files)
        return commit_all(kernlint.folder)

    hooks = tmp_path_factory.mktemp("hooks")
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
    commit_all(hooks)
    revision = run("git", "rev-parse", "HEAD", cwd=hooks).stdout.strip()
    hook = {"id": "kernlint-system", "args": ["--fix", "--", "-DTHREADS=2048"]}
    repository = {"repo": str(hooks), "rev": revision, "hooks": [hook]}
    write_and_commit({".pre-commit-config.yaml": yaml.dump({"repos": [repository]})})
    run(sys.executable, "-m", "pre_commit", "install", cwd=kernlint.folder)
    return write_and_commit


def test_a_faulty_commit_is_refused_and_the_repaired_one_goes_in(commit):
    refused = commit({"a.py": ERROR})
    assert (refused.returncode, "numba-untyped-container" in refused.stderr) == (1, True)
    assert commit({"a.py": CLEAN}).returncode == 0


def test_a_hook_with_compiler_flags_takes_only_the_files_that_it_is_given(commit, kernlint):
    kernlint.write({"k.cu": CUDA_ERROR.replace("2048", "THREADS"), "draft.py": FIXABLE})
    command = [sys.executable, "-m", "pre_commit", "run", "--files", "k.cu"]
    assert "cuda-launch-config" in run(*command, cwd=kernlint.folder, check=False).stdout
    assert (kernlint.folder / "draft.py").read_text() == FIXABLE


def test_a_change_to_a_kernel_breaks_a_launch_that_is_not_staged(commit):
    header = "template <int n> __global__ void fill(float* x) { __shared__ float s[n];\n"
    header += "  s[threadIdx.x] = x[threadIdx.x]; }\n"
    launch = '#include "k.cuh"\nvoid run(float* x) { fill<64><<<1, 64>>>(x); }\n'
    files = {"kernel.py": PALLAS_KERNEL, "main.py": PALLAS_LAUNCH, "k.cuh": header, "a.cu": launch}
    assert commit(files).returncode == 0
    changed = PALLAS_KERNEL.replace("o_ref)", "y_ref, o_ref)")
    refused = commit({"kernel.py": changed, "k.cuh": header.replace("[n]", "[n / 2]")})
    assert refused.returncode == 1
    assert "pallas-kernel-arity" in refused.stderr
    assert "cuda-shared-out-of-bounds" in refused.stderr
