"""Faults in PyTorch extensions, and in Kokkos code behind a project's own loop wrapper."""

import re
from collections.abc import Iterator

from cpp_faults import Match, closing, code_of, kinds_of, lambdas, stores, within
from faults import Edit, Source


def wrapped_lambdas(code: str) -> Iterator[tuple[Match, str]]:
    """The bodies of wrappers such as `par_for` over several ranges, each with its last counter."""
    for head in lambdas(code, r"(?!parallel_)\w+_for"):
        if re.fullmatch(r"(?:\s*(?:const\s+)?int\s+\w+\s*,)+\s*(?:const\s+)?int\s+\w+\s*", head[3]):
            yield head, head[3].split()[-1]


def row_stores(code: str) -> Iterator[Match]:
    """Each `u(m, k, j, i) = f(i)` before any branch. Groups: `u(m, k, j, `, `i` and `) =`."""
    for head, counter in wrapped_lambdas(code):
        pattern = (
            rf"(?<=[;{{}}])\s*([\w.]+\([\w\s,]+,\s*)({counter})(\)\s*=)[^=;][^;]*\b{counter}\b"
        )
        for store in within(code, head, pattern):
            if not re.search(r"\bif\b", code[head.end() : store.start()]):
                yield store


def one_column(source: Source) -> Iterator[Edit]:
    return (Edit(*store.span(2), "0") for store in row_stores(code_of(source)))


def reads_neighbour(source: Source) -> Iterator[Edit]:
    for store in row_stores(code_of(source)):
        yield Edit(store.end(3), store.end(3), f" {store[1]}{store[2]} + 1) +")


def missing_index(source: Source) -> Iterator[Edit]:
    for store in row_stores(code_of(source)):
        yield Edit(store.start(1) + store[1].rindex(","), store.end(2), "")


def wrapped_by_reference(source: Source) -> Iterator[Edit]:
    return (Edit(*head.span(2), "[&]") for head, _ in wrapped_lambdas(code_of(source)))


def launches(code: str) -> Iterator[tuple[int, int]]:
    """Where the arguments of each launch open and close."""
    for found in re.finditer(r">>>\s*\(", code):
        yield found.end() - 1, closing(code, found.end() - 1)


def short_launch(source: Source) -> Iterator[Edit]:
    code = code_of(source)
    for opening, end in launches(code):
        if last := re.search(r",\s*[\w.]+(?:<\w+>\(\))?\s*$", code[opening:end]):
            yield Edit(opening + last.start(), end, "")


def output_on_host(source: Source) -> Iterator[Edit]:
    """A tensor loses its options, and the next launch gets its pointer."""
    code = code_of(source)
    factory = r"(\w+) =\s*(?:at|torch)::(?:empty|zeros)\(\{[^{};]*\}(,[^;]*)\);"
    for made in re.finditer(factory, code):
        opening, end = next((one for one in launches(code) if one[0] > made.end()), (0, 0))
        is_same_function = "\n}" not in code[made.end() : opening]
        if is_same_function and re.search(rf"\b{made[1]}\.data_ptr", code[opening:end]):
            yield Edit(*made.span(2), "")


def other_dtype(source: Source) -> Iterator[Edit]:
    """A tensor that is read as `int64_t` or `int` is made as `float32`."""
    code = code_of(source)
    factory = r"(\w+) =\s*(?:at|torch)::(?:empty|zeros|full)\([^;]*::(kLong|kInt\d*)\b[^;]*;"
    for made in re.finditer(factory, code):
        rest = code[made.end() :].partition("\n}")[0]
        if re.search(rf"\b{made[1]}\.data_ptr<int\w*>", rest):
            yield Edit(*made.span(2), "kFloat")


def strided_race(source: Source) -> Iterator[Edit]:
    """In a grid-stride loop that a macro such as `CUDA_1D_KERNEL_LOOP(i, n)` makes."""
    code = code_of(source)
    for head in re.finditer(r"\b(?:CUDA_\w*LOOP)\((\w+),[^;{]*\{", code):
        yield from (Edit(*store.span(1), "0") for store in stores(code, head, head[1]))


KINDS = [
    *kinds_of(
        "kokkos",
        b"KOKKOS_LAMBDA",
        ("in a wrapper, a row stores to one column", "view-race", one_column),
        ("in a wrapper, a store reads its neighbour", "view-race", reads_neighbour),
        ("in a wrapper, a view loses an index", "view-index", missing_index),
        ("in a wrapper, `[&]` for `KOKKOS_LAMBDA`", "reference-capture", wrapped_by_reference),
    ),
    *kinds_of(
        "cuda",
        b"data_ptr",
        ("a launch loses its last argument", "launch-arguments", short_launch),
        ("an output tensor is made on the CPU", "memory-space", output_on_host),
        ("a tensor is made with another dtype", "tensor-type", other_dtype),
    ),
    *kinds_of(
        "cuda", b"_LOOP", ("a grid-stride loop stores to element 0", "global-race", strided_race)
    ),
]
