import pytest
from programs import ERROR, FIXABLE, PALLAS_LAUNCH

BASELINE = ("--baseline", "known.json")
# As format 1 was released. Every later release must read it.
FORMAT_1 = """\
{"version": 1, "baseline": [
  {"path":"a.py","rule":"numba-invalid-dtype","code":"returnnp.zeros(n,dtype=int)",\
"after":"defcounts(n):"}
]}
"""


@pytest.fixture
def adopted(kernlint):
    kernlint.write({"a.py": FIXABLE, "known.json": FORMAT_1})
    return kernlint


def test_writing_gives_format_1(kernlint):
    kernlint.write({"a.py": FIXABLE})
    result = kernlint("check", "--write-baseline", "known.json")
    assert (result.returncode, result.stdout) == (0, "known.json now lists 1 finding.\n")
    assert (kernlint.folder / "known.json").read_text() == FORMAT_1


def test_it_survives_moved_and_reformatted_lines(adopted):
    moved = "\n\n# Moved.\n" + FIXABLE.replace("n, dtype", "n,dtype").replace("counts", "tally")
    adopted.write({"a.py": moved.replace("\n", "\r\n")})
    result = adopted("check", *BASELINE)
    assert (result.returncode, "The baseline hides 1 finding." in result.stdout) == (0, True)


def test_a_copy_of_an_old_fault_is_new(adopted):
    adopted.write({"a.py": FIXABLE.replace("counts", "copied") + FIXABLE, "b.py": FIXABLE})
    assert adopted.places(*BASELINE) == [("a.py", 6), ("b.py", 6)]


def test_it_serves_from_another_folder(adopted):
    adopted.write({"sub/b.py": ""})
    adopted.folder /= "sub"
    assert adopted.places("..", "--baseline", "../known.json") == []


def test_writing_for_a_part_keeps_the_rest(adopted):
    adopted.write({"b.py": ERROR})
    adopted("check", "b.py", "--write-baseline", "known.json")
    assert adopted.report(*BASELINE)["summary"]["baselined"] == 2


@pytest.mark.parametrize("text", ["<<<<<<< HEAD\n", "[]", '{"version": 2, "baseline": []}'])
def test_another_file_is_neither_used_nor_overwritten(adopted, text):
    adopted.write({"known.json": text})
    for option in ("--baseline", "--write-baseline"):
        result = adopted("check", option, "known.json")
        assert (result.returncode, "known.json" in result.stderr) == (2, True)
    assert (adopted.folder / "known.json").read_text() == text


def test_a_finding_in_an_unchecked_caller_gets_the_baseline_of_its_own_folder(kernlint):
    kernlint.write({"pyproject.toml": "", "kernel.py": "def copy(x_ref):\n    pass\n"})
    kernlint.write({"app/main.py": PALLAS_LAUNCH})
    assert kernlint.places("kernel.py") == [("app/main.py", 6)]
    kernlint("check", "--write-baseline", "app/known.json")
    kernlint.write({"app/.kernlint.yaml": "baseline: known.json\n"})
    assert kernlint.places("kernel.py") == []
