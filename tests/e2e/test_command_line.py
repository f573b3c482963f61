import json

import pytest
from programs import CLEAN, ERROR, NOTE, UNKNOWN_KERNEL, WARNING


@pytest.mark.parametrize(
    ("program", "options", "status"),
    [
        (CLEAN, [], 0),
        (ERROR, [], 1),
        (ERROR, ["--exit-zero"], 0),
        (WARNING, [], 1),
        (WARNING, ["--fail-on", "error"], 0),
        (NOTE, [], 0),
        (NOTE, ["--fail-on", "note"], 1),
        (UNKNOWN_KERNEL, [], 0),
        (UNKNOWN_KERNEL, ["--fail-on-skipped"], 1),
    ],
)
def test_exit_status(kernlint, program, options, status):
    kernlint.write({"main.py": program})
    assert kernlint("check", *options).returncode == status


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "check"),
        (["chek"], "chek"),
        (["check", "--frobnicate"], "--frobnicate"),
        (["check", "--output-format", "yaml"], "yaml"),
        (["check", "-j", "many"], "many"),
        (["check", "--select", "pallas-block-rnak"], "did you mean `pallas-block-rank`"),
        (
            ["check", "--exit-zero", "absent.py"],
            "absent.py: error: not analysed: it does not exist",
        ),
        (["check", "-o", "/dev/null/report.txt"], "null/report.txt cannot be written"),
        (["rule", "block-rank"], "did you mean `pallas-block-rank`"),
    ],
)
def test_a_wrong_call(kernlint, arguments, complaint):
    result = kernlint(*arguments)
    assert result.returncode == 2
    assert complaint in result.stderr


@pytest.mark.parametrize(
    ("options", "flagged"),
    [
        (["--select", "numba"], ["error.py", "note.py"]),
        (["--select", "pykokkos,numba-undecided-type"], ["note.py", "warning.py"]),
        (["--select", "pallas", "--extend-select", "pykokkos"], ["warning.py"]),
        (["--ignore", "numba", "--ignore", "pallas"], ["warning.py"]),
        (["--select", "numba-undecided-type", "--ignore", "numba"], ["note.py"]),
        (["--select", "numba", "--ignore", "numba"], []),
    ],
)
def test_selection(kernlint, options, flagged):
    kernlint.write({"error.py": ERROR, "note.py": NOTE, "warning.py": WARNING})
    assert [path for path, _ in kernlint.places(*options, ".")] == flagged


def test_json(kernlint):
    kernlint.write({"pkg/é.py": ERROR.replace("[]", '"é", []'), "other.py": UNKNOWN_KERNEL})
    report = kernlint.report("./pkg", "other.py")
    (finding,) = report.pop("findings")
    assert finding.pop("message")
    assert finding.pop("help")
    assert finding == {
        "rule": "numba-untyped-container",
        "severity": "error",
        "path": "pkg/é.py",
        "line": 5,
        "column": 17,
        "end_line": 5,
        "end_column": 19,
        "cell": None,
        "labels": [],
        "fix": None,
    }
    reason = "the kernel of this launch is not known"
    assert report == {
        "version": 1,
        "skipped": [{"path": "other.py", "line": 4, "reason": reason}],
        "summary": {"files": 2, "kernels": 2, "kernels_skipped": 1, "kernels_partial": 0},
    }


def test_concise_output_and_summary(kernlint):
    kernlint.write({"a.py": ERROR, "b.py": UNKNOWN_KERNEL})
    finding, summary = kernlint("check", "--output-format", "concise").stdout.splitlines()
    assert finding.startswith("a.py:5:12: error[numba-untyped-container]: Numba cannot infer")
    assert summary == (
        "Checked 2 kernels in 2 files: 1 error. "
        "1 kernel was not analysed (`-v` says where and why)."
    )
    assert kernlint("check", "--output-format", "concise", "-q").stdout == finding + "\n"
    assert kernlint("check", "--statistics", "-q").stdout.split() == [
        "1",
        "numba-untyped-container",
    ]


def test_carets_stand_under_their_text(kernlint):
    kernlint.write({"a.py": ERROR.replace("    return []", '\treturn "漢", []')})
    assert '5 |     return "漢", []\n  |                  ^^ ' in kernlint("check").stdout


def test_a_long_line_is_cut(kernlint):
    kernlint.write({"a.py": ERROR.replace("[]", "0, " * 500 + "[]" + ", 0" * 500)})
    source, carets = kernlint("check").stdout.splitlines()[3:5]
    assert len(source) < 200
    assert source.index("[]") == carets.index("^^")


def test_colours_only_on_request(kernlint):
    kernlint.write({"a.py": ERROR})
    assert "\x1b[" not in kernlint("check").stdout
    assert "\x1b[" in kernlint("check", "--color", "always").stdout


def test_output_file(kernlint):
    kernlint.write({"a.py": ERROR})
    result = kernlint("check", "--output-format", "json", "-o", "report.json")
    assert (result.returncode, result.stdout) == (1, "")
    assert json.loads((kernlint.folder / "report.json").read_text()) == kernlint.report()


def test_standard_input_replaces_the_file_on_disk(kernlint):
    kernlint.write({"a.py": CLEAN})
    result = kernlint("check", "--stdin-filename", "a.py", "-", stdin=ERROR)
    assert "--> a.py:5:12" in result.stdout


def test_any_number_of_threads_gives_one_report(kernlint):
    kernlint.write({f"{n}.py": [ERROR, NOTE, WARNING][n % 3] for n in range(30)})
    assert len(kernlint.places("-j", "1")) == 30
    assert kernlint("check", "-j", "1").stdout == kernlint("check", "-j", "7").stdout


def test_rule(kernlint):
    names = [line.split()[0] for line in kernlint("rule").stdout.splitlines()]
    assert kernlint("rule", names[0]).stdout.startswith(f"# {names[0]}\n")
    assert kernlint("rule", "--all").stdout.count("## Example") == len(names)
    assert {line[:6] for line in kernlint("rule", "numba").stdout.splitlines()} == {"numba-"}


@pytest.mark.parametrize("options", [["-o", "out.txt"], ["--output-format=json"]])
def test_kernels_names_a_bad_file_on_standard_error_if_the_report_is_for_a_program(
    kernlint, options
):
    result = kernlint("kernels", "absent.py", *options)
    assert result.returncode == 2
    assert "absent.py: error: not analysed: it does not exist" in result.stderr
