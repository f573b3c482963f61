"""`[tool.kernlint]` in `pyproject.toml`, and the key `baseline`."""

import json

import pytest

FAULTY = "__global__ void fill(float* x) {}\nvoid run(float* x) { fill<<<1, 2048>>>(x); }\n"
OFF = '[tool.kernlint]\nignore = ["cuda"]\n'


def test_its_keys_are_those_of_yaml(kernlint):
    settings = """\
[project]
name = "demo"

[tool.kernlint]
exclude = ["vendor"]
rules = { cuda-launch-config = "note" }
cpp.flags = ["-DN=2048"]

[[tool.kernlint.overrides]]
files = ["tests/**"]
ignore = ["cuda"]
"""
    source = FAULTY.replace("2048", "N")
    kernlint.write({"pyproject.toml": settings})
    kernlint.write({f"{folder}/a.cu": source for folder in ("src", "tests", "vendor")})
    found = [(one["path"], one["severity"]) for one in kernlint.report()["findings"]]
    assert found == [("src/a.cu", "note")]
    assert "pyproject.toml" in kernlint("doctor").stdout


def test_the_arguments_of_an_entry_point_keep_their_types(kernlint):
    source = """\
import numba
@numba.njit
def f(a, b, c, d, e, g):
    return a[0]
"""
    arguments = 'a = "float32[n]", b = true, c = 3, d = 0.5, e = "None", g = "true"'
    settings = f'[tool.kernlint.entry-points]\n"ops.f" = {{ {arguments} }}\n'
    kernlint.write({"pyproject.toml": settings, "ops.py": source})
    from_toml = kernlint("kernels").stdout
    yaml = 'entry-points:\n  ops.f: {a: "float32[n]", b: true, c: 3, d: 0.5, e: null, g: "true"}\n'
    kernlint.write({".kernlint.yaml": yaml})
    assert "a: float32" in from_toml
    assert from_toml == kernlint("kernels").stdout


def test_yaml_wins_in_one_folder_and_the_nearest_wins_otherwise(kernlint):
    kernlint.write({"pyproject.toml": OFF, ".kernlint.yaml": "", "a.cu": FAULTY})
    kernlint.write({"inner/pyproject.toml": OFF, "inner/a.cu": FAULTY})
    assert kernlint.places() == [("a.cu", 2)]


@pytest.mark.parametrize(
    "other", ["[tool.ruff]\n", 'project.dependencies = ["kernlint"]\n', "{{ kernlint }} ["]
)
def test_one_without_the_table_is_passed_over(kernlint, other):
    kernlint.write({"pyproject.toml": OFF, "inner/pyproject.toml": other, "inner/a.cu": FAULTY})
    result = kernlint("check")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("saved", ["\ufeff" + OFF, OFF.replace("\n", "\r\n"), OFF.rstrip()])
def test_as_editors_save_it(kernlint, saved):
    kernlint.write({"pyproject.toml": saved, "a.cu": FAULTY})
    assert kernlint("check").returncode == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('ingore = ["cuda"]', "did you mean `ignore`"),
        ('ignore = ["cudda"]', "there is no rule `cudda`"),
        ("ignore = [cuda]", "it is not TOML"),
        ("versions = { jax = 0.10 }", "needs one version"),
        ("exclude = 2024-01-01", "needs a text"),
        ("python = 3", "must hold keys with values"),
    ],
)
def test_a_mistake_is_told_with_its_line(kernlint, line, cause):
    kernlint.write({"pyproject.toml": f"# Settings\n[tool.kernlint]\n{line}\n", "a.cu": FAULTY})
    result = kernlint("check")
    assert result.returncode == 2
    assert result.stderr.startswith("pyproject.toml:3: ")
    assert cause in result.stderr


def test_it_can_be_named_or_left_out(kernlint):
    kernlint.write({"ci/pyproject.toml": OFF, "pyproject.toml": "", "a.cu": FAULTY})
    assert kernlint.places("--config=ci/pyproject.toml") == []
    assert "no table `[tool.kernlint]`" in kernlint("check", "--config=pyproject.toml").stderr
    kernlint.write({"pyproject.toml": OFF})
    assert kernlint.places() == []
    assert kernlint.places("--isolated") == [("a.cu", 2)]


def test_a_configured_baseline(kernlint):
    kernlint.write({"pyproject.toml": '[tool.kernlint]\nbaseline = "known.json"\n', "a.cu": FAULTY})
    missing = kernlint("check")
    assert missing.returncode == 2
    assert missing.stderr.startswith("pyproject.toml:2: error: ")
    assert "the baseline `known.json` cannot be used" in missing.stderr
    # Writing it again must not lose what it hides.
    for _ in range(2):
        assert kernlint("check", "--write-baseline=known.json").returncode == 0
        assert len(json.loads((kernlint.folder / "known.json").read_text())["baseline"]) == 1
    kernlint.write({"b.cu": FAULTY, "empty.json": '{"version": 1, "baseline": []}'})
    assert kernlint.places() == [("b.cu", 2)]
    assert kernlint.report()["summary"]["baselined"] == 1
    assert kernlint.places("--baseline=empty.json") == [("a.cu", 2), ("b.cu", 2)]


def test_a_baseline_does_not_reach_below_another_configuration(kernlint):
    kernlint.write({".kernlint.yaml": "baseline: known.json\n", "inner/.kernlint.yaml": ""})
    kernlint.write({"a.cu": FAULTY, "inner/a.cu": FAULTY})
    kernlint("check", "--write-baseline=known.json")
    assert kernlint.places() == kernlint.places("inner") == [("inner/a.cu", 2)]
