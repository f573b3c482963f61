// The part of NumPy that Numba implements: by `numpy.txt`, and by the types of the arguments.
#include "analyzer/assumptions/numba.h"
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace kernlint::numba {
namespace {

using Refusal = std::optional<UnsupportedCall>;

constexpr std::string_view table_text =
#include "tables/numba/numpy.inc"
    ;

/// What the releases 0.`first` to 0.`last` support of one function.
struct Row {
  int first;
  int last;
  llvm::StringRef support;
};

struct Table {
  /// By the target and the name, with a space between.
  llvm::StringMap<std::vector<Row>> rows;
  int oldest = INT_MAX;
  int newest = 0;
};

const Table& table() {
  static const Table parsed = [] {
    Table all;
    for (const llvm::StringRef line : llvm::split(table_text, '\n')) {
      if (line.empty() || line.starts_with("#"))
        continue;
      const std::size_t end = line.find(' ', line.find(' ') + 1);
      const auto [releases, support] = line.drop_front(end + 1).split(' ');
      const Row row{(*parse_version(releases))[1], (*parse_version(releases.split('-').second))[1],
                    support};
      all.rows[line.take_front(end)].push_back(row);
      all.oldest = std::min(all.oldest, row.first);
      all.newest = std::max(all.newest, row.last);
    }
    return all;
  }();
  return parsed;
}

std::span<const Row> rows_of(std::string_view target, std::string_view name) {
  const auto found = table().rows.find(concat(target, ' ', name));
  return found == table().rows.end() ? std::span<const Row>() : found->second;
}

Refusal refusal_by(llvm::StringRef support, const Call& call) {
  if (support == "none")
    return {{UnsupportedCall::Kind::Missing}};
  llvm::SmallVector<llvm::StringRef> names;
  support.split(names, ' ');
  const bool is_listed = names.front() != "any" && names.front() != "ufunc";
  for (const Keyword& keyword : call.keywords) {
    const bool is_refused = llvm::is_contained(names, concat('!', keyword.name));
    const bool is_unknown = is_listed ? !llvm::is_contained(names, llvm::StringRef(keyword.name))
                                      : names.front() == "ufunc";
    if (is_refused ? !is_listed || !keyword.value.as<None>() : is_unknown)
      return {{UnsupportedCall::Kind::Keyword, "", std::string(keyword.name)}};
  }
  const std::size_t self = call.name.starts_with("array.") ? 1 : 0;
  if (is_listed && call.positional.size() > names.size())
    return {{UnsupportedCall::Kind::Position, "", concat(names.size() - self)}};
  return std::nullopt;
}

/// It must be refused by the newest release that the project may run with.
Refusal refusal_by(Context& cx, std::span<const Row> rows, const Call& call) {
  if (std::ranges::none_of(
          rows, [&](const Row& row) { return refusal_by(row.support, call).has_value(); }))
    return std::nullopt;
  const auto refusal_in = [&](int minor) {
    const auto row = std::ranges::find_if(
        rows, [&](const Row& one) { return one.first <= minor && minor <= one.last; });
    return row == rows.end() ? std::nullopt : refusal_by(row->support, call);
  };
  const Dependency numba = dependency_of(cx, "numba", call.span);
  int newest = table().newest;
  while (newest > table().oldest && numba.is_at_least({0, newest, 0}) == Truth::No)
    --newest;
  Refusal refusal = refusal_in(newest);
  if (!refusal)
    return refusal;
  refusal->depends_on_version = numba.is_at_least({0, table().newest + 1, 0}) == Truth::Yes;
  for (int minor = table().newest; minor >= table().oldest; --minor) {
    if (!refusal_in(minor) && minor > newest)
      refusal->supported_since = {0, minor, 0};
    else if (!refusal_in(minor) && numba.least &&
             numba.is_at_least({0, minor + 1, 0}) != Truth::Yes)
      refusal->depends_on_version = true;
  }
  return refusal;
}

/// BLAS and LAPACK take floats of one dtype, in one or two dimensions.
Refusal refusal_of_operands(Context& cx, const Values& operands) {
  std::vector<Type> types;
  for (const Value operand : operands)
    types.push_back(type_of(cx, operand));
  const auto is_refused = [&](const Type& type) {
    const DType first = types.front().dtype;
    return type.has_axes && (type.rank > 2U || (type.dtype.is_known() &&
                                                (!type.dtype.is_inexact() ||
                                                 (first.is_known() && first != type.dtype))));
  };
  if (std::ranges::none_of(types, is_refused))
    return std::nullopt;
  return {{UnsupportedCall::Kind::Operands, "",
           join(types, " and ", [](const Type& type) { return to_string(type); })}};
}

Refusal refusal_by_types(Context& cx, const Call& call) {
  const std::string_view name = last_part(call.name);
  const Value first = call.argument(0);
  const auto is_list = [](Value value) { return is_container(value, ast::Collection::List); };
  if (is_one_of(name, "concatenate stack hstack vstack dstack column_stack") && is_list(first))
    return {{UnsupportedCall::Kind::List, "", "its arrays"}};
  if ((is_one_of(name, "zeros ones empty full") && is_list(call.argument(0, "shape"))) ||
      (name == "reshape" && is_list(call.argument(1))))
    return {{UnsupportedCall::Kind::List, "", "its shape"}};
  if (is_array_with_axes(cx, first) &&
      (call.name == "numpy.array" || call.name.starts_with("math.") ||
       (call.name.starts_with("builtins.") && call.positional.size() > 1)))
    return {{UnsupportedCall::Kind::Argument, "", "an array"}};
  if (is_one_of(name, "concatenate stack hstack vstack") && is_array_with_axes(cx, first) &&
      is_array_with_axes(cx, call.argument(1)))
    return {{UnsupportedCall::Kind::Argument, "", "its arrays one by one"}};
  if (is_one_of(name, "vstack hstack column_stack")) {
    std::set<std::size_t> ranks;
    for (const Value part : known_items(cx, first).value_or(Values()))
      ranks.insert(type_of(cx, part).rank.value_or(0));
    ranks.erase(0);
    if (name == "column_stack" ? ranks.upper_bound(2) != ranks.end() : ranks.size() > 1)
      return {{UnsupportedCall::Kind::Argument, "", "arrays of these ranks"}};
  }
  if (call.name == "numpy.arange" && call.keyword("start"))
    return {{UnsupportedCall::Kind::Keyword, "", "start"}};
  if (call.name == "numpy.clip" && first && type_of(cx, first).is_number())
    return {{UnsupportedCall::Kind::Argument, "", "a scalar"}};
  if (name == "sum" && call.argument(1, "axis").as<Tuple>() &&
      dependency_of(cx, "numba", call.span).is_at_least({0, 68, 0}) == Truth::No)
    return {{.kind = UnsupportedCall::Kind::Argument,
             .detail = "a tuple of axes",
             .supported_since = Version{0, 68, 0}}};
  if (const Value out = call.argument(2, "out"); call.name == "numpy.dot" && out && first)
    return refusal_of_operands(cx, {first, call.argument(1), out});
  if (is_one_of(name, "dot vdot solve lstsq") && call.positional.size() >= 2)
    return refusal_of_operands(cx, {first, call.argument(1)});
  if (call.name.starts_with("numpy.linalg.") && first &&
      is_one_of(name, "inv det norm cholesky eig eigh svd qr pinv"))
    return refusal_of_operands(cx, {first});
  return std::nullopt;
}

/// A string names a dtype only if Numba sees it as a constant, which an argument of host code is
/// not.
void check_dtype_name(Context& cx, const Call& call, Value dtype) {
  const auto is_its_origin = [&](const ast::Parameter& one) { return one.span == dtype.origin; };
  if (dtype && !dtype.as<String>() && type_of(cx, dtype).kind == Type::Kind::String &&
      std::ranges::any_of(cx.frame->function->parameters, [&](const ast::Parameter& one) {
        return is_its_origin(one) && !one.default_value;
      }))
    note_fault(cx, call.span,
               UnsupportedCall{UnsupportedCall::Kind::Argument, std::string(call.name),
                               "a dtype as a string that is no constant", call.span},
               true);
}

bool check_dtype(Context& cx, const Call& call) {
  const std::string_view name = last_part(call.name);
  const std::size_t position = is_one_of(name, "arange eye")       ? 3
                               : is_one_of(name, "full full_like") ? 2
                                                                   : 1;
  if (!is_one_of(name,
                 "zeros ones empty full zeros_like ones_like empty_like full_like array asarray "
                 "astype arange eye identity"))
    return false;
  const Value dtype = call.argument(position, "dtype");
  check_dtype_name(cx, call, dtype);
  const std::string_view given = external_name(dtype);
  const bool takes_float = is_one_of(name, "zeros ones empty full identity");
  if (!is_one_of(given, "builtins.int builtins.bool builtins.complex builtins.object") &&
      (given != "builtins.float" || takes_float))
    return false;
  note_fault(cx, call.span,
             BuiltinDType{keep(cx, last_part(given)), keep(cx, name), call.span,
                          bindings_at(cx, call.span).spelling_of("numpy", call.span)});
  return true;
}

/// Whether the object of an attribute may be a record of the user's own, and no array.
bool may_be_field(Context& cx, const Event& event) {
  return !type_of(cx, event.operands.front()).dtype.is_known() &&
         is_one_of(event.name,
                   "base choose compress data device diagonal dump dumps partition put trace");
}

/// Plug-ins implement some of what Numba lacks.
bool is_plugged_in(Context& cx, const Call& call, bool is_cuda) {
  return is_cuda ? dependency_of(cx, "numba-cuda", call.span).is_present
                 : call.name.starts_with("numpy.fft.") && has_plug_in(cx, "rocket-fft", call.span);
}

Refusal refusal_of(Context& cx, const Call& call, bool is_cuda) {
  const std::string_view parent = call.name.substr(0, call.name.rfind('.'));
  const auto rows = rows_of("cpu", parent);
  const bool is_of_ufunc = !rows.empty() && rows.back().support == "ufunc";
  Refusal refusal = refusal_by(
      cx, rows_of("cpu", is_of_ufunc ? concat("ufunc.", last_part(call.name)) : call.name), call);
  if (!refusal && is_cuda)
    refusal = refusal_by(cx, rows_of("cuda", call.name), call);
  if (refusal && is_plugged_in(cx, call, is_cuda))
    return std::nullopt;
  return refusal ? refusal : refusal_by_types(cx, call);
}

} // namespace

bool is_array_attribute(std::string_view name) {
  return !rows_of("cpu", concat("array.", name)).empty();
}

void check_numpy(Context& cx, const Event& event, bool is_cuda) {
  Refusal refusal;
  std::string function(event.call ? event.call->name : event.name);
  const bool is_on_array = !event.operands.empty() && is_array(event.operands.front());
  if (event.kind == Event::Kind::Function && event.name == "@") {
    refusal = refusal_of_operands(cx, event.operands);
  } else if (event.kind == Event::Kind::Attribute && is_on_array) {
    function = "array." + function;
    refusal = refusal_by(cx, rows_of("cpu", function), {.span = event.span, .name = function});
    if (refusal && may_be_field(cx, event) &&
        rely_on(assumptions::field_named_like_method, event.span))
      return;
  } else if (event.call &&
             (function.starts_with("math.") || is_one_of(function, "builtins.min builtins.max"))) {
    refusal = refusal_by_types(cx, *event.call);
  } else if (event.call &&
             (function.starts_with("numpy.") || (function.starts_with("array.") && is_on_array)) &&
             !check_dtype(cx, *event.call)) {
    refusal = refusal_of(cx, *event.call, is_cuda);
  }
  if (!refusal)
    return;
  refusal->function = std::move(function);
  refusal->span = event.span;
  refusal->is_cuda = is_cuda;
  note_fault(cx, event.span, std::move(*refusal));
}

} // namespace kernlint::numba
