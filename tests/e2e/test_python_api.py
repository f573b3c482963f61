"""`kernlint.check` and `kernlint.check_source`."""

import pytest
from conftest import PROGRAM

import kernlint as api

FAULTY = "__global__ void fill(float* x) {}\nvoid run(float* x) { fill<<<1, 2048>>>(x); }\n"


@pytest.fixture(autouse=True)
def built_program(monkeypatch, tmp_path):
    monkeypatch.setattr("kernlint._program.find_program", lambda: PROGRAM)
    monkeypatch.chdir(tmp_path)


def test_source_that_is_in_no_file():
    report = api.check_source(FAULTY, "generated/fill.cu")
    (finding,) = report.findings
    assert (finding.rule, finding.severity) == ("cuda-launch-config", "error")
    assert (finding.path, finding.line, finding.cell) == ("generated/fill.cu", 2, None)
    assert str(report).startswith("generated/fill.cu:2:")
    assert (report.files, report.kernels, report.skipped) == (1, 1, ())


def test_labels_are_typed():
    source = "__global__ void k(float* x) {\n  __shared__ float s[4];\n  *x = s[0];\n}\n"
    (finding,) = api.check_source(source, "a.cu").findings
    assert [(label.path, label.line) for label in finding.labels] == [("a.cu", 2)]


@pytest.mark.parametrize("name", ["a.cu", "-", "--fix"])
def test_a_path_is_never_an_option(kernlint, name):
    kernlint.write({f"{name}/a.cu": FAULTY, "other.cu": FAULTY})
    for paths in (name, [name], kernlint.folder / name):
        assert [finding.path for finding in api.check(paths).findings] == [f"{name}/a.cu"]


def test_options_and_the_working_directory(kernlint):
    kernlint.write({"src/a.cu": FAULTY.replace("2048", "N")})
    found = api.check("a.cu", options=["--", "-DN=2048"], cwd="src").findings
    assert [finding.path for finding in found] == ["a.cu"]
    assert str(api.check("src", options=["--ignore=cuda", "--", "-DN=2048"])) == "no findings"


def test_what_was_not_analysed_is_in_the_report():
    report = api.check_source("#include <sycl/sycl.hpp>\n", "a.cpp")
    assert "SYCL" in report.skipped[0].reason
    assert "a.cpp:1: not analysed in full" in str(report)


@pytest.mark.parametrize(
    ("options", "cause"),
    [([], "missing.py"), (["--select=cudda"], "cudda"), (["--nonsense"], "--nonsense")],
)
def test_bad_input_raises(options, cause):
    with pytest.raises(api.KernlintError, match=cause):
        api.check("missing.py", options=options)


def test_an_option_that_replaces_the_report_raises():
    with pytest.raises(api.KernlintError, match="no report"):
        api.check_source(FAULTY, "a.cu", options=["--output-format=concise"])


def test_no_paths_is_not_the_whole_folder():
    with pytest.raises(ValueError, match="no paths"):
        api.check([])
