// What the current function shows of an array that it allocates.
//
// The evaluator does not follow the contents of arrays. So these functions look at the uses of the
// variable that holds one, and give up at any use that may write it or give it another name.
#pragma once

#include "analyzer/domain/tensor.h"
#include "analyzer/python/evaluator/context.h"

namespace kernlint::python {

/// The `name = call(...)` that has made a tensor.
struct Allocation {
  const ast::Expr* variable;
  const ast::Call* call;
  Span span;

  /// Null if it has no such keyword.
  const ast::Expr* keyword(std::string_view name) const {
    const auto found = std::ranges::find(call->keywords, name, &ast::Keyword::name);
    return found == call->keywords.end() ? nullptr : found->value;
  }
};

std::optional<Allocation> allocation_of(const ast::Function& function, Value tensor);

/// What it holds when the call at `launch` gets it.
Contents contents_at(Context& cx, Value array, Span launch);
/// Whether nothing but its own subscripts can write it, up to the end of the first statement that
/// has one.
bool is_written_only_by_subscript(Context& cx, Value array);
/// The `array.sum(...)` or the like that is its first use after the launch.
Span reduction_after(Context& cx, Value array, Span launch);

} // namespace kernlint::python
