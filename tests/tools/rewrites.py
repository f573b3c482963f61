"""Rewrites of a program that keep its meaning, and keep each statement on its line."""

import ast
import io
import itertools
import re
import tokenize

COMMENT = (
    "ascend NPU mlu tlx xpu globals() set_default_dtype ENABLE_NRT constexpr forceobj "
    "isinstance( hasattr( TRITON_ALLOW_NON_CONSTEXPR_GLOBALS a._numba_type_ = b version "
    "deviceptr is_device_ptr Kokkos::parallel_for cudaFuncSetAttribute"
)
# PyKokkos writes a variable's name into C++, where these are keywords.
RESERVED = {"auto", "double", "long", "new", "register", "short", "signed", "template", "this"}


def fresh_names():
    yield from ["npu", "ascend", "xpu", "my_device", "my_version", "my_constexpr"]
    yield from (f"renamed{number}" for number in itertools.count())


def comment_python(source):
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type in (tokenize.NEWLINE, tokenize.NL):
            lines[token.start[0] - 1] += f"  # {COMMENT}"
    return "\n".join(lines)


def replace_nodes(source, texts):
    lines = source.encode().split(b"\n")
    for node in sorted(texts, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        first, last = node.lineno - 1, node.end_lineno - 1
        joined = lines[first][: node.col_offset] + texts[node].encode()
        joined += lines[last][node.end_col_offset :]
        lines[first : last + 1] = [joined] + [b""] * (last - first)
    return b"\n".join(lines).decode()


def uses_of(tree, names):
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {node: names[node.id] for node in found if node.id in names}


def stored_in(tree):
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {node.id for node in found if not isinstance(node.ctx, ast.Load)}


def declared_in(tree):
    """The names that are bound by something other than an assignment or an import."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            names.update(node.names)
        elif not isinstance(node, ast.alias | ast.keyword):
            names.update(getattr(node, field, None) for field in ("name", "arg", "rest"))
    return names


def variable_of(alias):
    return alias.asname or alias.name.split(".")[0]


def rename_python(source):
    tree = ast.parse(source)
    kept = declared_in(tree) | RESERVED
    kept |= {variable_of(node) for node in ast.walk(tree) if isinstance(node, ast.alias)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef):
            for statement in node.body:
                if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                    kept |= stored_in(statement)
        # Numba's `locals={"k": int32}` names a variable in a string.
        elif isinstance(node, ast.keyword) and node.arg == "locals":
            kept |= {part.value for part in ast.walk(node) if isinstance(part, ast.Constant)}
    kept |= set(dir(__import__("builtins")))
    names = dict(zip(sorted(stored_in(tree) - kept), fresh_names(), strict=False))
    return replace_nodes(source, uses_of(tree, names))


def alias_python(source):
    tree = ast.parse(source)
    kept = declared_in(tree) | stored_in(tree) | {"*"}
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    for node in imports:
        # PyKokkos translates a function by the name that the call spells.
        is_spelled = isinstance(node, ast.ImportFrom) and (
            node.module == "__future__" or "pykokkos" in source
        )
        for alias in node.names:
            if is_spelled or ("." in alias.name and not alias.asname):
                kept.add(variable_of(alias))
    variables = {variable_of(alias) for node in imports for alias in node.names} - kept
    names = dict(zip(sorted(variables), fresh_names(), strict=False))
    for alias in (alias for node in imports for alias in node.names):
        alias.asname = names.get(variable_of(alias), alias.asname)
    statements = {node: ast.unparse(node) for node in imports}
    return replace_nodes(source, uses_of(tree, names) | statements)


def comment_cpp(source):
    lines = source.split("\n")
    return "\n".join(line if line.endswith("\\") else f"{line} // {COMMENT}" for line in lines)


def rename_cpp(source):
    declared = re.findall(
        r"^ +(?:for \()?(?:const )?(?:int|float|double|auto) (\w+) =", source, re.M
    )
    for old, new in zip(sorted(set(declared)), fresh_names(), strict=False):
        if not re.search(rf"(\.|->|::|#\w* *|%)\b{old}\b|\b{old} *\(", source):
            source = re.sub(rf"\b{old}\b", new, source)
    return source


def alias_cpp(source):
    """Gives Kokkos's namespace another name, on the first blank line after its header."""
    parts = re.split(r"(?<=#include <Kokkos_Core.hpp>\n)((?:#include.*\n)*)\n", source, maxsplit=1)
    if len(parts) == 1:
        return source
    head, includes, rest = parts
    return f"{head}{includes}namespace kk = Kokkos;\n{rest.replace('Kokkos::', 'kk::')}"


def rewrite(kind, name, source):
    in_python, in_cpp = REWRITES[kind]
    # Other files use what a package's own file imports.
    if name.endswith(".py") and not (name.endswith("__init__.py") and in_python is alias_python):
        return in_python(source)
    return in_cpp(source) if name.endswith((".cu", ".cuh", ".cpp", ".h", ".hpp")) else source


REWRITES = {
    "comments": (comment_python, comment_cpp),
    "renamed locals": (rename_python, rename_cpp),
    "aliased imports": (alias_python, alias_cpp),
}
