"""Check that each folder includes only itself and the folders before it in LAYERS."""

import re
import sys
from pathlib import Path

LAYERS = [
    "analyzer/support/",
    "analyzer/source/",
    "analyzer/diagnostics/",
    "analyzer/assumptions/",
    "analyzer/domain/",
    "analyzer/ir/",
    "analyzer/analyses/",
    "analyzer/python/syntax/",
    "analyzer/python/names/",
    "analyzer/python/flow/",
    "analyzer/python/evaluator/",
    "analyzer/models/",
    "analyzer/cpp/tree/",
    "analyzer/cpp/worker/",
    "analyzer/cpp/project/",
    "analyzer/cpp/evaluator/",
    "analyzer/frameworks/",
    "rules/",
    "analyzer/driver/",
    "backends/",
    "editors/lsp/",
    "cli/",
    "tests/",
]
# A `.inc` file is text that the build generates.
INCLUDE = re.compile(r'\s*#\s*include\s+"([^"]+)(?<!\.inc)"')


def layer_of(path: str) -> int | None:
    return next((n for n, layer in enumerate(LAYERS) if path.startswith(layer)), None)


def violations(path: str, text: str) -> list[str]:
    own = layer_of(path)
    if own is None:
        return [f"{path}: its folder is in no layer of scripts/check_layers.py"]
    found = []
    for number, line in enumerate(text.splitlines(), 1):
        if include := INCLUDE.match(line):
            other = layer_of(include[1])
            if other is None or other > own:
                found.append(f"{path}:{number}: {LAYERS[own]} may not include {include[1]}")
    return found


def main() -> int:
    found = [line for path in sys.argv[1:] for line in violations(path, Path(path).read_text())]
    for line in found:
        print(line)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
