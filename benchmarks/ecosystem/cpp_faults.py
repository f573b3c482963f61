"""Faults in Kokkos, CUDA and MobulaOP. C++ is searched as text, with its comments blanked."""

import ast
import re
from collections.abc import Callable, Iterator

from faults import Edit, Kind, Source, find, is_closed

SUFFIXES = ".cpp .cc .cu .h .hpp .cuh"
Match = re.Match[str]
Places = Callable[[Source], Iterator[Edit]]


def code_of(source: Source) -> str:
    """One character for each byte. Comments, strings and macros' definitions are blank."""
    blanked = r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|#\s*define(?:\\\r?\n|.)*'
    return re.sub(blanked, lambda found: " " * len(found[0]), source.text.decode("latin-1"))


def closing(code: str, opening: int) -> int:
    depth = 0
    for bracket in re.compile(r"[(){}]").finditer(code, opening):
        depth += 1 if bracket[0] in "({" else -1
        if depth == 0:
            return bracket.start()
    return len(code)


def within(code: str, head: Match, pattern: str) -> Iterator[Match]:
    """The matches in the block that `head` opens with its last character."""
    return re.compile(pattern).finditer(code, head.end(), closing(code, head.end() - 1))


def rewriting(pattern: str, text: str) -> Places:
    """The first group of each match becomes `text`."""

    def places(source: Source) -> Iterator[Edit]:
        return (Edit(*found.span(1), text) for found in re.finditer(pattern, code_of(source)))

    return places


def stores(code: str, head: Match, counter: str) -> Iterator[Match]:
    """Each `out[i] = f(i)` or `out(i) = f(i)` that no test of equality comes before."""
    index = rf"[(\[]\s*({counter})\s*[)\]]"
    pattern = rf"(?<=[;{{}})])\s*\w+\s*{index}\s*=[^=;][^;]*\b{counter}\b"
    found = within(code, head, pattern)
    return (store for store in found if "==" not in code[head.end() : store.start()])


def lambdas(code: str, dispatch: str) -> Iterator[Match]:
    """Groups: what comes before the lambda, its macro, its parameters."""
    pattern = rf"\b{dispatch}\s*\(([^;{{}}]*?)(KOKKOS_LAMBDA)\s*\(([^()]*)\)\s*\{{"
    return re.finditer(pattern, code)


def ranged_lambdas(code: str) -> Iterator[tuple[Match, str]]:
    for head in lambdas(code, "parallel_for"):
        if parameter := re.fullmatch(r"\s*(?:const\s+)?(?:int|size_t|long)[\s&]+(\w+)\s*", head[3]):
            yield head, parameter[1]


def by_reference(source: Source) -> Iterator[Edit]:
    code = code_of(source)
    for head in lambdas(code, "parallel_(?:for|reduce)"):
        if not re.search("Host|Serial|OpenMP", code):
            yield Edit(*head.span(2), "[&]")


def copied_accumulator(source: Source) -> Iterator[Edit]:
    for head in lambdas(code_of(source), "parallel_reduce"):
        if found := re.search(r",[^,]*(&)\s*\w+\s*$", head[3]):
            yield Edit(head.start(3) + found.start(1), head.start(3) + found.end(1), " ")


def overwritten_sum(source: Source) -> Iterator[Edit]:
    code = code_of(source)
    for head in lambdas(code, "parallel_reduce"):
        if name := re.search(r"&\s*(\w+)\s*$", head[3]):
            updates = list(within(code, head, rf"\b{name[1]}\s*(\+=)"))
            yield from (Edit(*update.span(1), "=") for update in updates[:1])


def extra_index(source: Source) -> Iterator[Edit]:
    code = code_of(source)
    for head, counter in ranged_lambdas(code):
        for store in within(code, head, rf"[;{{}}\s]\w+\(\s*({counter})\s*\)\s*\+?=[^=]"):
            yield Edit(*store.span(1), f"{counter}, 1")


def kokkos_race(source: Source) -> Iterator[Edit]:
    code = code_of(source)
    for head, counter in ranged_lambdas(code):
        yield from (Edit(*store.span(1), "0") for store in stores(code, head, counter))


def cuda_race(source: Source) -> Iterator[Edit]:
    code = code_of(source)
    for head in re.finditer(r"__global__[^;{]*\{", code):
        for index in within(code, head, r"\b(?:int|size_t)\s+(\w+)\s*=[^;/%]*threadIdx\.x[^;/%]*;"):
            yield from (Edit(*store.span(1), "0") for store in stores(code, head, index[1]))


def lonely_barrier(source: Source) -> Iterator[Edit]:
    code = code_of(source)
    for head in re.finditer(r"__global__[^;{]*\{", code):
        for barrier in within(code, head, r"[;{}]\s*(__syncthreads\(\);)"):
            yield Edit(*barrier.span(1), "if (threadIdx.x == 0) { __syncthreads(); }")


def rounded_down(source: Source) -> Iterator[Edit]:
    """The grid of a kernel with a guard and no stride, whose size is no literal.

    A program with `main` has its sizes in sight, and they are usually whole blocks.
    """
    code = code_of(source)
    if re.search(r"\bmain\s*\(", code):
        return
    guarded = {
        head[1]
        for head in re.finditer(r"__global__[^;{(]*?(\w+)\s*\([^;{]*\{", code)
        if any(within(code, head, r"if\s*\(\s*\w+\s*(<|>=)"))
        and not any(within(code, head, "gridDim"))
    }
    size = r"([\w *]*[a-zA-Z][\w *]*)"
    rounding = rf"(?:CEIL_DIV|ceil_div|iDivUp)\({size},\s*(\w+)\)"
    for found in re.finditer(rf"(\w+) = ({rounding});\s*(\w+)<<<\s*\1\b", code):
        if found[5] in guarded:
            yield Edit(*found.span(2), f"({found[3]}) / {found[4]}")


def const_output(source: Source) -> Iterator[Edit]:
    code = code_of(source)
    for head in re.finditer(r"MOBULA_KERNEL[^;{]*,\s*(T)\s*\*\s*(\w+)\s*\)\s*\{", code):
        if any(within(code, head, rf"\b{head[2]}\b")):
            yield Edit(*head.span(1), "const T")


def mobula_race(source: Source) -> Iterator[Edit]:
    code = code_of(source)
    for head in re.finditer(r"\bparfor\s*\([^;{]*\[&\]\s*\(int (\w+)\)\s*\{", code):
        yield from (Edit(*store.span(1), "0") for store in stores(code, head, head[1]))


def mobula_calls(source: Source) -> Iterator[ast.Call]:
    for call in find(source.tree, ast.Call):
        if ast.unparse(call.func).startswith("mobula.func.") and is_closed(call):
            yield call


def short_call(source: Source) -> Iterator[Edit]:
    return (source.drop_last(call) for call in mobula_calls(source) if len(call.args) > 1)


def misspelled_call(source: Source) -> Iterator[Edit]:
    for call in mobula_calls(source):
        yield source.replace(call.func, ast.unparse(call.func) + "s")


no_size = rewriting(
    r"cudaMalloc\s*\([^;]*,[^;,]*\w\s*(\*\s*sizeof\s*\((?:float|double|int)\))\s*\)", ""
)
wrong_way = rewriting(r"cudaMemcpy\s*\([^;]*cudaMemcpy(DeviceToHost)", "HostToDevice")
huge_block = rewriting(r"<<<\s*\w+\s*,\s*(\w+)\s*(?:>>>|,)", "2048")
returns_int = rewriting(r"__global__\s+(void)\b[^;{]*\{", "int")


def kinds_of(framework: str, marker: bytes, *kinds: tuple[str, str, Places]) -> list[Kind]:
    return [Kind(framework, *kind, marker, SUFFIXES) for kind in kinds]


KINDS = [
    *kinds_of(
        "kokkos",
        b"KOKKOS_LAMBDA",
        ("`[&]` for `KOKKOS_LAMBDA`", "reference-capture", by_reference),
        ("an accumulator loses its `&`", "functor-signature", copied_accumulator),
        ("`sum =` for `sum +=`", "reduction-join", overwritten_sum),
        ("one more index on a view", "view-index", extra_index),
        ("all iterations store to element 0", "view-race", kokkos_race),
    ),
    *kinds_of(
        "cuda",
        b"__global__",
        ("an allocation loses its `sizeof`", "byte-count", no_size),
        ("a copy goes the wrong way", "memcpy-direction", wrong_way),
        ("a block of 2048 threads", "launch-config", huge_block),
        ("a kernel returns `int`", "kernel-returns", returns_int),
        ("only thread 0 reaches a barrier", "divergent-barrier", lonely_barrier),
        ("all threads store to element 0", "global-race shared-race", cuda_race),
        ("a grid rounds down", "grid-coverage", rounded_down),
    ),
    *kinds_of(
        "mobula",
        b"MOBULA_KERNEL",
        ("an output is `const`", "kernel-body kernel-signature", const_output),
        ("all iterations store to element 0", "race", mobula_race),
    ),
    Kind("mobula", "a call lacks an argument", "argument-count", short_call, b"mobula"),
    Kind("mobula", "a call is misspelled", "unknown-kernel", misspelled_call, b"mobula"),
]
