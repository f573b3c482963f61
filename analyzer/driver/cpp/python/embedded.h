// C++ that stands in a Python file: in a string that a library compiles, or in a notebook's cell.
//
// It is checked as a file of its own, in which all else is blank. So each place in it is that place
// in the Python file.
#pragma once

#include "analyzer/driver/report/outcome.h"
#include "analyzer/python/syntax/ast.h"
#include "analyzer/source/notebook.h"

namespace kernlint::driver {

struct EmbeddedProgram {
  const SourceFile* host;
  std::shared_ptr<const SourceFile> file;
  /// The call that compiles it, or its cell.
  Span compilation;
  /// See `cuda::Compiler`.
  std::string_view prelude;
  std::vector<std::string> flags;
  /// The functions that Python can call.
  std::set<std::string> functions;

  bool holds(Span place) const { return file->text()[place.begin] != ' '; }
};

/// Whether Python source names a function that compiles CUDA.
bool may_compile_strings(std::string_view text);
/// Leaves out those whose text is known only at run time.
std::vector<EmbeddedProgram> find_programs(const python::ast::Module& tree);
/// Whether `find_programs` takes this cell, whose magic says that it is not Python.
bool is_cpp_cell(const SourceFile& notebook, const Notebook::Cell& cell);
/// Makes what was found in the program stand in its host. Drops the fixes, which know nothing of
/// Python's quotes.
void move_to_host(const EmbeddedProgram& program, Outcome& outcome);

} // namespace kernlint::driver
