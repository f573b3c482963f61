"""Check the layers of the source.

- Each folder includes only itself and the folders before it in LAYERS.
- The core names no framework, except in comments.
- An analysis reads no source text: it has the syntax tree, and `Span::excerpt` for its messages.
"""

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
    "analyzer/index/",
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
# PyTorch's model is left out, since a tensor has a method `cuda`.
CORE = (
    "analyzer/support/",
    "analyzer/source/",
    "analyzer/diagnostics/",
    "analyzer/domain/",
    "analyzer/ir/",
    "analyzer/analyses/",
    "analyzer/index/",
    "analyzer/python/",
    "analyzer/models/models.",
    "analyzer/models/standard/",
    "analyzer/models/numpy/",
    "analyzer/models/jax/",
    "analyzer/cpp/tree/",
    "analyzer/cpp/evaluator/",
    "rules/common/",
)
FRAMEWORK = re.compile("cuda|gluon|kokkos|mobula|numba|pallas|triton", re.IGNORECASE)

ANALYSES = (
    "analyzer/analyses/",
    "analyzer/python/names/",
    "analyzer/python/flow/",
    "analyzer/python/evaluator/",
    "analyzer/models/",
    "analyzer/cpp/evaluator/",
    "analyzer/frameworks/",
)
# This is the parser of MobulaOP's declarations, which its own loader reads line by line.
PARSERS = ("analyzer/frameworks/mobula/loader.cpp",)
SOURCE_TEXT = re.compile(r"(\.|->|::)(text|written)\(\)|&(Span|SourceFile)::text\b")

COMMENT_OR_STRING = re.compile(r'//.*|/\*.*?\*/|("(?:\\.|[^"\\])*")')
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
        code = COMMENT_OR_STRING.sub(lambda match: match[1] or "", line)
        if path.startswith(CORE) and (name := FRAMEWORK.search(code)):
            found.append(f"{path}:{number}: the core may not name a framework ({name[0]})")
        if path.startswith(ANALYSES) and path not in PARSERS and SOURCE_TEXT.search(code):
            found.append(f"{path}:{number}: an analysis may not read source text")
    return found


def main() -> int:
    found = [line for path in sys.argv[1:] for line in violations(path, Path(path).read_text())]
    for line in found:
        print(line)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
