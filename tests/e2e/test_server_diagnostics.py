"""What the server reports for one document."""

from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from conftest import ROOT
from editing import PULLING, codes, found, place_of, replacing
from lsp_client import position
from programs import CLEAN, CUDA_ERROR, ERROR, FIXABLE, NOTE, UNKNOWN_KERNEL, WARNING
from rule_tests import faulty_applications

SEVERITIES = {"error": 1, "warning": 2, "note": 3}
EMOJI = FIXABLE.replace("return np", "s = 'é😀'; return np")


@pytest.mark.parametrize("framework", sorted({one.framework for one in faulty_applications()}))
def test_it_reports_what_check_does_on_the_rule_tests(kernlint, server, framework):
    names = []
    for program in (one for one in faulty_applications() if one.framework == framework):
        program.write(kernlint.folder / program.test)
        kernlint.write({f"{program.test}/pyproject.toml": ""})
        names.append([f"{program.test}/{name}" for name in program.files])
    wanted = {
        (one["path"], one["rule"], one["line"], SEVERITIES[one["severity"]])
        for one in kernlint.report()["findings"]
    }
    shown = set()
    for program in names:
        for name in program:
            server.open(name)
        for name in program:
            for one in server.pulled(name):
                if one["code"] != "not-checked":
                    line = one["range"]["start"]["line"] + 1
                    shown.add((name, one["code"], line, one["severity"]))
        for name in program:
            server.close(name)
    assert shown == wanted != set()


def test_a_diagnostic_has_both_sides_its_help_and_its_page(kernlint, server):
    text = (ROOT / "examples/pallas_scale.py").read_text()
    server.open("main.py", text)
    (one,) = server.pushed("main.py")
    assert (one["source"], one["code"]) == ("kernlint", "pallas-block-rank")
    assert one["range"] == replacing(text, "(8,)", "")["range"]
    assert "\nhelp: give one entry" in one["message"]
    other = one["relatedInformation"][-1]
    assert other["message"] == "array has shape (16, 128)"
    assert other["location"]["uri"] == server.uri("main.py")
    assert other["location"]["range"]["start"] == place_of(text, "jnp.ones((16")
    page = Path(unquote(urlparse(one["codeDescription"]["href"]).path))
    assert page.read_text() == kernlint("rule", "pallas-block-rank").stdout


@pytest.mark.parametrize(("text", "severity"), [(ERROR, 1), (WARNING, 2), (NOTE, 3)])
def test_severities(server, text, severity):
    server.open("main.py", text)
    assert [one["severity"] for one in server.pushed("main.py")] == [severity]


@pytest.mark.parametrize("offered", [None, ["utf-8", "utf-16"], ["ucs-1", "utf-32"]])
def test_positions_are_in_the_encoding_that_was_agreed(start_server, offered):
    encoding = next((name for name in offered or [] if name.startswith("utf")), "utf-16")
    server = start_server(initializes=False)
    result = server.initialize(capabilities={"general": {"positionEncodings": offered}})
    assert result["capabilities"]["positionEncoding"] == encoding
    server.open("main.py", EMOJI)
    (one,) = server.pushed("main.py")
    assert one["range"]["start"] == place_of(EMOJI, "np.zeros", encoding)
    server.change("main.py", replacing(EMOJI, "int)", "np.int8)", encoding))
    assert server.pushed("main.py") == []


@pytest.mark.parametrize(
    "text",
    [
        EMOJI.replace("\n", "\r\n"),
        EMOJI.replace("\n", "\r"),
        "\ufeff" + EMOJI,
        EMOJI.replace("import numpy as np", "# coding: latin-1").replace(
            "njit\n", "njit; import numpy as np\n", 1
        ),
    ],
    ids=["crlf", "cr", "mark", "coding"],
)
def test_text_as_editors_hold_it(server, text):
    server.open("main.py", text)
    (one,) = server.pushed("main.py")
    assert one["range"]["start"] == place_of(EMOJI, "np.zeros")
    server.change("main.py", {"range": one["range"], "text": "np.zeros(n)"})
    assert server.pushed("main.py") == []


def test_changes_apply_in_order_and_stop_at_the_ends(server):
    server.open("main.py", CLEAN)
    past = {"start": position(4, 11), "end": position(4, 99)}
    end = {"start": position(99, 0), "end": position(99, 5)}
    top = {"start": position(0, 0), "end": position(0, 0)}
    changes = [(past, "[]"), (end, "pass\n"), (top, "\n\n")]
    server.change("main.py", *({"range": place, "text": text} for place, text in changes))
    assert found(server.pushed("main.py")) == [("numba-untyped-container", 7)]


def test_closing_takes_the_diagnostics_back(server):
    server.open("main.py", ERROR)
    assert server.pushed("main.py")
    server.close("main.py")
    del server.versions["main.py"]
    assert server.pushed("main.py") == []


def test_a_client_that_pulls_gets_nothing_twice(start_server):
    server = start_server(capabilities=PULLING)
    server.open("main.py", ERROR)
    first = server.about("main.py", "diagnostic")
    assert codes(first["items"]) == ["numba-untyped-container"]
    again = {"previousResultId": first["resultId"]}
    assert server.about("main.py", "diagnostic", **again)["kind"] == "unchanged"
    server.change("main.py", {"text": CLEAN})
    assert server.about("main.py", "diagnostic", **again)["items"] == []
    assert server.unclaimed == []


@pytest.mark.parametrize(
    ("name", "language", "text"),
    [
        ("untitled:Untitled-1", "python", ERROR),
        ("untitled:Untitled-1", "cuda-cpp", CUDA_ERROR),
        ("script", "python", ERROR),
        ("kernel.cu.in", "cuda", CUDA_ERROR),
        ("no folder/50% é#.py", "", ERROR),
    ],
)
def test_buffers_that_are_no_ordinary_files(server, name, language, text):
    server.open(name, text, language or "unknown")
    assert [one["severity"] for one in server.pushed(name)] == [1]


def test_what_is_not_checked_is_said(server):
    server.open("main.py", UNKNOWN_KERNEL)
    (one,) = server.pushed("main.py")
    assert (one["code"], one["severity"], one["range"]["start"]["line"]) == ("not-checked", 4, 3)
    assert "the kernel of this launch is not known" in one["message"]


def test_a_worker_that_crashes_is_a_warning(stand_in, start_server):
    stand_in("kill -SEGV $$")
    server = start_server()
    server.open("main.cu", CUDA_ERROR)
    (one,) = server.pushed("main.cu")
    assert (one["code"], one["severity"]) == ("not-checked", 2)
    assert "crashed" in one["message"]
