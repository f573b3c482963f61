// What libFuzzer's inputs are given to. A target aborts on anything but a report or a refusal.
#pragma once

#include <string>

namespace kernlint::fuzz {

// checks.cpp

/// A Python file: it is checked, printed in each format, and fixed.
void python(const std::string& text);
void notebook(const std::string& text);
/// A configuration, which then applies to a faulty program. It is read as a baseline too.
void configuration(const std::string& text);
/// One line for each of Numba's signature, a gufunc's layout, an einsum, and an entry point's type.
void signature(const std::string& text);
/// A `pyproject.toml` with its `[tool.kernlint]`, and each other kind of file that pins versions.
void project(const std::string& text);
/// A CUDA or Kokkos file. The worker that `KERNLINT_CLANG` names parses it, so the sanitizers see
/// the decoding of its tree, the evaluator and the analyses.
void cpp(const std::string& text);
/// A compilation database, and a build file, which then apply to a faulty CUDA file.
void build(const std::string& text);

// server.cpp

/// One message for each line. A line that starts with `!` is sent with no header.
void server(const std::string& text);

} // namespace kernlint::fuzz
