// A `guvectorize` function against its layout.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::numba {
namespace {

using Fault = std::optional<GufuncFault>;
/// The names of each operand's core dimensions.
using Operands = std::vector<std::vector<llvm::StringRef>>;

Operands operands_in(llvm::StringRef text) {
  Operands operands;
  for (text = text.split('(').second; !text.empty(); text = text.split('(').second) {
    operands.emplace_back();
    for (const llvm::StringRef name : llvm::split(text.split(')').first, ',')) {
      if (!name.trim().empty())
        operands.back().push_back(name.trim());
    }
  }
  return operands;
}

Fault check_types(const Jitted& jitted, const Operands& all, std::size_t inputs) {
  for (const Signature& signature : jitted.options.signatures) {
    if (signature.parameters && signature.parameters->size() != all.size())
      return {{GufuncFault::Kind::Types,
               jitted.options.span,
               {},
               "",
               all.size(),
               signature.parameters->size()}};
    for (std::size_t i = 0; signature.parameters && i < all.size(); ++i) {
      const Type& type = (*signature.parameters)[i];
      const std::string name(jitted.syntax().parameters[i].name);
      const std::size_t rank = type.rank.value_or(0);
      if (type.kind == Type::Kind::Scalar && i >= inputs)
        return {{GufuncFault::Kind::ScalarOutput, jitted.options.span, {}, name}};
      if (type.kind != Type::Kind::Unknown && rank != all[i].size() &&
          !(all[i].empty() && rank == 1))
        return {{GufuncFault::Kind::Rank, jitted.options.span, {}, name, all[i].size(), rank}};
    }
  }
  return std::nullopt;
}

/// Whether the statement may write into the array `name`, or hand it to something that does.
bool may_write(const ast::Stmt& stmt, std::string_view name) {
  int mentions = 0;
  ast::for_each_expression(stmt, [&](const ast::Expr& root) {
    ast::walk(root, [&](const ast::Expr& expr) {
      const auto* member = expr.as<ast::Attribute>();
      const auto* call = expr.as<ast::Call>();
      mentions += is_name(expr, name) ? 1 : 0;
      if ((member && is_name(*member->object, name) &&
           (member->name == "shape" || member->name == "size")) ||
          (call && is_name(*call->callee, "len") && call->arguments.size() == 1 &&
           is_name(*call->arguments.front(), name)))
        --mentions;
    });
  });
  const auto* assignment = stmt.as<ast::Assign>();
  return mentions > (assignment && is_name(*assignment->targets.front(), name) ? 1 : 0);
}

Fault check_output(const ast::Function& syntax, const ast::Parameter& output) {
  Span rebinding;
  bool is_written = false;
  ast::walk_with_functions(syntax.body, [&](const ast::Stmt& stmt) {
    const auto* assignment = stmt.as<ast::Assign>();
    // After a rebinding that always runs, the name means another array.
    const bool is_lost =
        rebinding && std::ranges::count(syntax.body, rebinding, &ast::Stmt::span) > 0;
    if (!is_lost && may_write(stmt, output.name))
      is_written = true;
    else if (assignment && is_name(*assignment->targets.front(), output.name))
      rebinding = rebinding.or_else(stmt.span);
  });
  if (is_written)
    return std::nullopt;
  return {{rebinding ? GufuncFault::Kind::Rebound : GufuncFault::Kind::Unwritten,
           rebinding.or_else(output.span),
           {},
           std::string(output.name)}};
}

Fault find_fault(const Jitted& jitted) {
  const auto [left, right] = llvm::StringRef(*jitted.options.layout).split("->");
  const auto& parameters = jitted.syntax().parameters;
  Operands all = operands_in(left);
  const std::size_t inputs = all.size();
  for (const auto& output : operands_in(right)) {
    for (const llvm::StringRef name : output) {
      if (llvm::isDigit(name.front()) ||
          llvm::none_of(llvm::ArrayRef(all).take_front(inputs),
                        [&](const auto& input) { return llvm::is_contained(input, name); }))
        return {{GufuncFault::Kind::FreeDimension, jitted.options.span, {}, name.str()}};
    }
    all.push_back(output);
  }
  if (all.size() != parameters.size())
    return {{GufuncFault::Kind::Parameters,
             jitted.options.span,
             {},
             "",
             all.size(),
             parameters.size()}};
  Fault fault = check_types(jitted, all, inputs);
  for (std::size_t i = inputs; !fault && i < all.size(); ++i)
    fault = check_output(jitted.syntax(), parameters[i]);
  return fault;
}

} // namespace

bool is_allocated_output(const Jitted& jitted, std::size_t parameter) {
  const Options& options = jitted.options;
  return options.layout && !options.signatures.empty() &&
         parameter >= operands_in(llvm::StringRef(*options.layout).split("->").first).size();
}

void check_gufunc(Context& cx, const Jitted& jitted) {
  if (Fault fault = jitted.options.layout ? find_fault(jitted) : std::nullopt) {
    fault->decorator = jitted.options.span;
    record_text(cx, jitted.syntax().name_span, std::move(*fault));
  }
}

} // namespace kernlint::numba
