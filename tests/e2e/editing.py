"""What the tests of the language server share."""

from lsp_client import position

PULLING = {"textDocument": {"diagnostic": {}}}
REFRESHING = {
    **PULLING,
    "workspace": {"diagnostics": {"refreshSupport": True}, "inlayHint": {"refreshSupport": True}},
}
EVERYTHING = {"start": position(0, 0), "end": position(10**6, 0)}
# Makes a file heavy enough to get drafts.
BALLAST = "\n" + ("# " + "-" * 78 + "\n") * 1000


def place_of(text, part, encoding="utf-16"):
    """The position at which `part` first stands."""
    lines = text[: text.index(part)].split("\n")
    width = {"utf-8": 1, "utf-16": 2, "utf-32": 4}[encoding]
    spelled = lines[-1].encode(encoding if width == 1 else f"{encoding}-le")
    return position(len(lines) - 1, len(spelled) // width)


def replacing(text, old, new, encoding="utf-16"):
    """The incremental change from the first `old` to `new`."""
    end = place_of(text.replace(old, old + "\0", 1), "\0", encoding)
    return {"range": {"start": place_of(text, old, encoding), "end": end}, "text": new}


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]


def found(diagnostics):
    """The rule and the line of each finding."""
    return [
        (one["code"], one["range"]["start"]["line"] + 1)
        for one in diagnostics
        if one["code"] != "not-checked"
    ]


def await_codes(server, name, wanted):
    while codes(server.pushed(name)) != wanted:
        pass


def await_method(server, method):
    return server.wait_for(lambda message: message.get("method") == method)


def hover(server, name, text, part):
    result = server.about(name, "hover", position=place_of(text, part))
    return result and result["contents"]["value"]


def with_hints(server, name, text):
    """The text as an editor shows it."""
    hints = server.about(name, "inlayHint", range=EVERYTHING)
    inserts = [
        {
            "range": {"start": hint["position"], "end": hint["position"]},
            "newText": " " * hint["paddingLeft"] + f"«{hint['label']}»",
        }
        for hint in hints
    ]
    return applied(text, inserts)


def applied(text, edits):
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]

    def offset(place):
        return sum(map(len, lines[: place["line"]])) + 2 * place["character"]

    units = b"".join(lines)
    for edit in sorted(edits, key=lambda edit: -offset(edit["range"]["start"])):
        start, end = (offset(edit["range"][side]) for side in ("start", "end"))
        units = units[:start] + edit["newText"].encode("utf-16-le") + units[end:]
    return units.decode("utf-16-le")


def actions(server, name, only=None):
    context = {"diagnostics": [], "only": only}
    return server.about(name, "codeAction", range=EVERYTHING, context=context)
