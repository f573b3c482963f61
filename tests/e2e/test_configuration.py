import json
import re

import jsonschema
import pytest
import yaml
from conftest import ROOT
from generate_schema import FILE, schema
from programs import ERROR, FIXABLE, WARNING

EVERY_KEY = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/configuration.md").read_text(), re.S)[1]
THIS_CAPTURE = (ROOT / "tests/fixes/unsafe/kokkos-this-capture.cpp").read_text()


def found(kernlint, *arguments):
    report = kernlint.report(*arguments)
    assert report["skipped"] == []
    return [(f["path"], f["severity"], f["rule"]) for f in report["findings"]]


def test_the_manual_the_schema_and_the_program_agree(kernlint):
    assert json.loads(FILE.read_text()) == schema(), "run scripts/generate_schema.py"
    settings = yaml.safe_load(EVERY_KEY)
    jsonschema.validate(settings, schema())
    assert settings.keys() == schema()["properties"].keys()
    kernlint.write({".kernlint.yaml": EVERY_KEY, "src/mylib/__init__.py": ""})
    kernlint.write({"src/mylib/ops.py": "def attention(q, causal): ...\n"})
    kernlint.write({"kernlint-baseline.json": '{"version": 1, "baseline": []}'})
    result = kernlint("check")
    assert (result.returncode, result.stderr) == (0, "")


def test_rules_severities_and_overrides(kernlint):
    settings = """\
select: [numba]
rules: {numba-invalid-dtype: note}
exclude: [third_party]
overrides: [{files: ["tests/**"], ignore: [numba-invalid-dtype]}]
"""
    names = ["a.py", "tests/unit/a.py", "third_party/a.py"]
    kernlint.write({".kernlint.yaml": settings, "w.py": WARNING, **dict.fromkeys(names, FIXABLE)})
    assert found(kernlint) == [("a.py", "note", "numba-invalid-dtype")]
    assert kernlint("check").returncode == 0
    assert kernlint.places("--select", "pykokkos") == [("w.py", 5)]
    assert len(kernlint.places("--isolated")) == 4
    assert len(kernlint.places("third_party/a.py")) == 1
    assert kernlint.places("third_party/a.py", "--force-exclude") == []


def test_the_nearest_file_applies_unless_one_is_named(kernlint):
    kernlint.write({".kernlint.yaml": "ignore: [numba]", "sub/.kernlint.yaml": "# Defaults.\n"})
    kernlint.write({"a.py": ERROR, "sub/a.py": ERROR, "ci/other.yaml": "exclude: [/sub]"})
    assert kernlint.places() == [("sub/a.py", 5)]
    assert kernlint.places("--config", "ci/other.yaml") == [("a.py", 5)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exclude: []\nselcet: [numba]\n", ":2: .*did you mean `select`"),
        ("ignore:\n  - numba\n  - pallas-block-rnk\n", ":3: .*did you mean `pallas-block-rank`"),
        ("rules: {numba: eror}", ":1: .*did you mean `error`"),
        ("python: {aliases: {my.jit: numba.njti}}", ":1: .*did you mean `numba.njit`"),
        ("ignore: [numba]\nignore: [cuda]\n", ":2: .*`ignore`"),
        ("overrides: [{ignore: [numba]}]", ":1: .*needs `files`"),
        ("entry-points: {a.nothing: {x: 1}}", ":1: .*has no parameter `x`"),
        ("entry-points: {gone.f: {x: 1}}", ":1: .*no module"),
        ("cpp: {compile-commands: out}", ":1: .*out/compile_commands.json does not exist"),
        ("select: [numba\n", r":\d: "),
        ("select: [numba]".encode("utf-16"), ": .*UTF-16"),
    ],
)
def test_a_mistake_names_its_line(kernlint, text, message):
    kernlint.write({".kernlint.yaml": text, "a.py": ERROR, "a.cpp": THIS_CAPTURE})
    result = kernlint("check")
    assert result.returncode == 2
    assert re.match(r"\.kernlint\.yaml" + message, result.stderr)


def test_an_alias_of_a_decorator(kernlint):
    source = FIXABLE.replace("from numba import njit", "from {} import fast as njit")
    kernlint.write({"a.py": source.format("outside"), "b.py": source.format("inside")})
    kernlint.write({"inside.py": "import plugins\nfast = plugins.find('jit')\n"})
    assert kernlint.places() == []
    aliases = "python: {aliases: {outside.fast: numba.njit, inside.fast: numba.njit}}"
    kernlint.write({".kernlint.yaml": aliases})
    assert kernlint.places() == [("a.py", 6), ("b.py", 6)]


def test_an_alias_of_a_dispatch(kernlint):
    kernlint.write({"a.cpp": THIS_CAPTURE.replace("Kokkos::parallel_for", "mylib::for_each")})
    kernlint.write({".kernlint.yaml": "cpp: {aliases: {mylib::for_each: Kokkos::parallel_for}}"})
    assert found(kernlint) == [("a.cpp", "warning", "kokkos-this-capture")]


def test_a_project_for_the_host_alone(kernlint):
    kernlint.write({"a.cpp": THIS_CAPTURE, ".kernlint.yaml": "kokkos: {targets: [host]}"})
    assert found(kernlint) == []
    kernlint.write({".kernlint.yaml": "kokkos: {targets: [host, cuda]}"})
    assert len(found(kernlint)) == 1


def test_flags_are_relative_to_the_file(kernlint):
    source = "__global__ void k() {}\nvoid run() { k<<<1, SIDE * DEPTH>>>(); }\n"
    kernlint.write({"p/src/a.cu": source, "p/sizes.h": "#define SIDE 64\n"})
    kernlint.write({"p/.kernlint.yaml": "cpp: {flags: [-include, sizes.h, -DDEPTH=32]}"})
    assert found(kernlint) == [("p/src/a.cu", "error", "cuda-launch-config")]


def test_an_entry_point_gives_types(kernlint):
    source = """\
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

def scale(x, tiled=False):
    spec = pl.BlockSpec((8,), lambda i: (i,))
    return pl.pallas_call(kernel, x, grid=2, in_specs=[spec], out_specs=spec)(x)
"""
    kernlint.write({"src/mylib/__init__.py": "", "src/mylib/ops.py": source})
    assert found(kernlint) == []
    points = 'entry-points: {mylib.ops.scale: {x: "float32[n, 128]", tiled: true}}'
    kernlint.write({".kernlint.yaml": "python: {paths: [src]}\n" + points})
    assert found(kernlint) == [("src/mylib/ops.py", "error", "pallas-block-rank")]
