"""Code actions."""

import pytest
from conftest import ROOT
from editing import actions, applied, codes, found
from lsp_client import position
from programs import CUDA_ERROR, FIXABLE, FIXED

FIXES = sorted((ROOT / "tests/fixes").glob("*/*.fixed.*"))
MIXED = FIXABLE + "\n@njit\ndef more(n):\n    return np.zeros(n, 'float')\n"
RULE = "numba-invalid-dtype"


def edits_of(server, name, action):
    return action["edit"]["changes"][server.uri(name)]


@pytest.mark.parametrize(
    "fixed", [path for path in FIXES if "mobula" not in path.name], ids=lambda path: path.stem
)
def test_each_fix_is_offered_and_gives_what_the_command_line_does(start_server, kernlint, fixed):
    kernlint.write({".kernlint.yaml": "extend-select: [hazards]\n"})
    server = start_server()
    name = fixed.name.replace(".fixed", "")
    text = fixed.with_name(name).read_text()
    server.open(name, text)
    for _ in range(10):
        offered = [
            one for one in actions(server, name, ["quickfix"]) if "Suppress" not in one["title"]
        ]
        if not offered:
            break
        assert offered[0]["title"].endswith("(unsafe)") != offered[0]["isPreferred"]
        text = applied(text, edits_of(server, name, offered[0]))
        server.change(name, {"text": text})
    assert text == fixed.read_text()


def test_only_the_findings_in_the_range_have_actions(server):
    server.open("main.py", FIXABLE)
    (one,) = server.pushed("main.py")

    def titles(start):
        place = {"start": start, "end": start}
        context = {"diagnostics": [], "only": ["quickfix"]}
        return server.about("main.py", "codeAction", range=place, context=context)

    assert [action["diagnostics"] for action in titles(one["range"]["end"])] == [[one], [one]]
    assert titles(position(0, 0)) == []


@pytest.mark.parametrize("kind", ["source", "source.fixAll", "source.fixAll.kernlint"])
def test_fix_all_applies_the_safe_fixes(kernlint, server, kind):
    text = MIXED + FIXABLE.replace("counts", "again")
    server.open("main.py", text)
    (action,) = actions(server, "main.py", [kind])
    assert action["kind"] == "source.fixAll.kernlint"
    fixed = applied(text, edits_of(server, "main.py", action))
    assert fixed == kernlint("check", "--fix", "-", stdin=text).stdout
    assert fixed.count("np.int64") == 2


def test_edits_name_their_version_if_the_client_can_use_it(start_server):
    server = start_server(capabilities={"workspace": {"workspaceEdit": {"documentChanges": True}}})
    server.open("main.py", "")
    server.change("main.py", {"text": FIXABLE})
    (change,) = actions(server, "main.py")[0]["edit"]["documentChanges"]
    assert change["textDocument"] == {"uri": server.uri("main.py"), "version": 2}
    assert applied(FIXABLE, change["edits"]) == FIXED


def body(text):
    return FIXABLE.replace("return np.zeros(n, dtype=int)", text)


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("main.py", FIXABLE, f"dtype=int)  # kernlint: ignore[{RULE}]\n"),
        ("main.py", body("return np.zeros(n, int)  # noqa"), f"# noqa  # kernlint: ignore[{RULE}]"),
        (
            "main.py",
            body("return [], np.zeros(n, int)  # kernlint: ignore[numba-untyped-container] why"),
            f"ignore[numba-untyped-container, {RULE}] why",
        ),
        (
            "main.py",
            body("return 1, \\\n        np.zeros(n, int), \\\n        2").replace("\n", "\r\n"),
            f"\r\n    # kernlint: ignore[{RULE}]\r\n    return 1",
        ),
        (
            "main.py",
            body('return np.zeros(n, int), """\n"""'),
            f"\n    # kernlint: ignore[{RULE}]\n    return",
        ),
        ("main.cu", CUDA_ERROR, "(x); }  // kernlint: ignore[cuda-launch-config]\n"),
    ],
    ids=["plain", "comment", "list", "backslash", "string", "cpp"],
)
def test_suppress_here(server, name, text, wanted):
    server.open(name, text)
    assert len(found(server.pushed(name))) == 1
    (action,) = [one for one in actions(server, name) if one["title"].startswith("Suppress")]
    suppressed = applied(text, edits_of(server, name, action))
    assert wanted in suppressed
    server.change(name, {"text": suppressed})
    assert codes(server.pushed(name)) == []
