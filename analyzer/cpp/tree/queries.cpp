#include "analyzer/cpp/tree/queries.h"

#include "analyzer/assumptions/cpp.h"
#include "analyzer/domain/interval.h"
#include "analyzer/support/text.h"

#include <algorithm>
#include <cmath>

namespace kernlint::cpp {
namespace {

using Kind = Node::Kind;

class Wholeness {
public:
  Wholeness(const Unit& unit, const Node& body) : unit_(unit), body_(body) {}

  /// The answer rests on a `sqrt` or a `log2` being exact.
  bool needs_exact_result = false;

  bool holds(const Node& node) {
    if (is_integral(unit_[node.type]))
      return true;
    switch (node.kind) {
    case Kind::Literal: return node.real && std::trunc(*node.real) == *node.real;
    case Kind::Cast:
    case Kind::Unary: return all(node, 0);
    case Kind::Binary: return is_one_of(node.text, "+ - *") && all(node, 0);
    case Kind::Conditional: return all(node, 1);
    case Kind::Call: return gives_whole(node);
    case Kind::Variable: return stays_whole(node.variable);
    default: return false;
    }
  }

private:
  bool all(const Node& node, std::size_t first) {
    return std::all_of(node.children.begin() + static_cast<std::ptrdiff_t>(first),
                       node.children.end(), [&](NodeId child) { return holds(unit_[child]); });
  }

  bool gives_whole(const Node& call) {
    const std::string_view name = short_name(callee_name(unit_, call));
    if (is_one_of(name, "ceil ceilf floor floorf round roundf trunc truncf rint rintf nearbyint "
                        "nearbyintf copysign copysignf"))
      return true;
    const bool may_be_exact = is_one_of(name, "log2 log2f sqrt sqrtf");
    needs_exact_result |= may_be_exact;
    return (may_be_exact || is_one_of(name, "abs fabs fabsf min max fmin fminf fmax fmaxf fmod "
                                            "fmodf pow powf exp2 exp2f ldexp")) &&
           all(call, 0);
  }

  bool stays_whole(VariableId id) {
    const Variable& variable = unit_[id];
    if (std::ranges::count(open_, id) > 0)
      return true;
    const auto assigns = [&](const Node& node) {
      return node.kind == Kind::Assign && is_variable(unit_, unit_.child(node, 0), id);
    };
    const bool is_set_later = variable.initializer == NodeId::None &&
                              variable.storage == Variable::Storage::Local &&
                              contains(unit_, body_, assigns);
    if (variable.initializer == NodeId::None && !is_set_later)
      return false;
    open_.push_back(id);
    const bool result =
        (is_set_later || holds(unit_[variable.initializer])) &&
        !contains(unit_, body_, [&](const Node& node) {
          return assigns(node) && (node.text == "/" || !holds(unit_.child(node, 1)));
        });
    open_.pop_back();
    return result;
  }

  const Unit& unit_;
  const Node& body_;
  std::vector<VariableId> open_;
};

bool are_same_expression(const Unit& unit, const Node& left, const Node& right) {
  const auto own_parts = [](const Node& node) {
    return std::tie(node.kind, node.variable, node.function, node.constant, node.real, node.text);
  };
  const Node& first = as_written(unit, left);
  const Node& second = as_written(unit, right);
  return own_parts(first) == own_parts(second) &&
         std::ranges::equal(first.children, second.children, [&](NodeId one, NodeId other) {
           return are_same_expression(unit, unit[one], unit[other]);
         });
}

/// `x` and 3 for `x + 3`. Any other expression is itself, plus 0.
std::pair<const Node*, std::optional<std::int64_t>> without_constant(const Unit& unit,
                                                                     const Node& node) {
  const Node& sum = as_written(unit, node);
  if (sum.kind != Kind::Binary || !is_one_of(sum.text, "+ -"))
    return {&sum, 0};
  const Node& left = as_written(unit, unit.child(sum, 0));
  const Node& right = as_written(unit, unit.child(sum, 1));
  if (right.constant)
    return {&left, checked_multiply(right.constant, sum.text == "+" ? 1 : -1)};
  if (left.constant && sum.text == "+")
    return {&right, left.constant};
  return {&sum, 0};
}

} // namespace

bool Unparsed::has_any(std::string_view words) const {
  bool is_found = false;
  for_each_word(words, [&](std::string_view word) { is_found |= names.contains(word); });
  return is_found;
}

Span Unit::name_ending(Span whole, std::string_view name) {
  const std::size_t length = whole.text().size();
  return !name.empty() && whole.text().ends_with(name) ? whole.part(length - name.size(), length)
                                                       : Span();
}

Span Unit::span(Range range) const {
  const SourceFile* file = sources[range.file];
  return file && range.begin <= range.end && range.end <= file->text().size()
             ? Span{file, range.begin, range.end}
             : Span();
}

void walk(const Unit& unit, const Node& node, llvm::function_ref<bool(const Node&)> visit) {
  if (unit.is_empty(node) || !visit(node))
    return;
  for (const NodeId child : node.children)
    walk(unit, unit[child], visit);
  if (node.kind == Kind::Declare)
    walk(unit, unit[unit[node.variable].initializer], visit);
  else if (node.kind == Kind::Lambda)
    walk(unit, unit[unit[node.function].body], visit);
}

bool contains(const Unit& unit, const Node& node, llvm::function_ref<bool(const Node&)> test) {
  bool found = false;
  walk(unit, node, [&](const Node& part) { return !(found = found || test(part)); });
  return found;
}

bool mentions(const Unit& unit, const Node& node, VariableId variable) {
  return contains(unit, node, [&](const Node& part) {
    return part.kind == Kind::Variable && part.variable == variable;
  });
}

void for_each_function(const Unit& unit,
                       llvm::function_ref<void(FunctionId, const Function&)> visit) {
  for (std::size_t i = 1; i < unit.functions.size(); ++i)
    visit(static_cast<FunctionId>(i), unit.functions[i]);
}

const Node& as_written(const Unit& unit, const Node& node) {
  return node.kind == Kind::Cast && !node.flag ? as_written(unit, unit.child(node, 0)) : node;
}

bool is_connective(const Node& node) {
  return (node.kind == Kind::Cast && !node.flag) ||
         (node.kind == Kind::Unary && node.text == "!") ||
         (node.kind == Kind::Binary && (node.text == "&&" || node.text == "||"));
}

bool is_variable(const Unit& unit, const Node& node, VariableId variable) {
  const Node& written = as_written(unit, node);
  return written.kind == Kind::Variable && written.variable == variable;
}

std::optional<std::int64_t> constant_difference(const Unit& unit, const Node& left,
                                                const Node& right) {
  const auto [first, first_offset] = without_constant(unit, left);
  const auto [second, second_offset] = without_constant(unit, right);
  return are_same_expression(unit, *first, *second)
             ? checked_add(first_offset, checked_multiply(second_offset, -1))
             : std::nullopt;
}

bool may_fail(const Unit& unit, const Node& node) {
  return contains(unit, node, [&](const Node& part) {
    return part.kind == Kind::Throw || (part.kind == Kind::Call && unit[part.function].is_noreturn);
  });
}

std::string_view callee_name(const Unit& unit, const Node& call) {
  return call.function == FunctionId::None ? call.text : unit[call.function].name;
}

std::string_view short_name(std::string_view qualified) {
  const std::size_t scope = qualified.rfind("::", qualified.find("operator "));
  return scope == std::string_view::npos ? qualified : qualified.substr(scope + 2);
}

bool is_whole(const Unit& unit, const Node& expression, const Node& body) {
  Wholeness wholeness(unit, body);
  return wholeness.holds(expression) &&
         (!wholeness.needs_exact_result ||
          rely_on(assumptions::exact_root_or_logarithm, unit.span(expression)));
}

std::vector<const Node*> returns_with_values(const Unit& unit, const Function& function) {
  std::vector<const Node*> found;
  walk(unit, unit[function.body], [&](const Node& node) {
    if (node.kind == Kind::Return) {
      const Node& operand = as_written(unit, unit.child(node, 0));
      const Type::Kind type = unit[operand.type].kind;
      // In a template, an element or a sum has no type yet, but it will have one.
      if (type == Type::Kind::Unknown
              ? !operand.is_damaged &&
                    (operand.kind == Kind::Subscript || operand.kind == Kind::Variable)
              : type != Type::Kind::Void &&
                    (type != Type::Kind::Parameter || operand.kind == Kind::Variable))
        found.push_back(&node);
    }
    return node.kind != Kind::Lambda;
  });
  return found;
}

const Type& returned_type(const Unit& unit, const Node& statement) {
  return plain(unit, as_written(unit, unit.child(statement, 0)).type);
}

std::vector<Capture> captures_of(const Unit& unit, const Node& lambda) {
  std::vector<Capture> captures;
  captures.reserve(lambda.children.size());
  for (const NodeId id : lambda.children)
    captures.push_back({unit[id].variable, unit[id].flag, unit[id].range});
  const Function& function = unit[lambda.function];
  std::vector<VariableId> known(function.parameters);
  walk(unit, unit[function.body], [&](const Node& node) {
    if (node.kind == Kind::Declare || node.kind == Kind::ForEach)
      known.push_back(node.variable);
    if (node.kind == Kind::Lambda)
      std::ranges::copy(unit[node.function].parameters, std::back_inserter(known));
    const bool is_local = node.kind == Kind::Variable && !node.constant &&
                          unit[node.variable].storage <= Variable::Storage::Parameter;
    if ((!is_local && node.kind != Kind::This) || std::ranges::count(known, node.variable) > 0)
      return node.kind != Kind::SizeOf;
    known.push_back(node.variable);
    if (const auto listed = std::ranges::find(captures, node.variable, &Capture::variable);
        listed != captures.end())
      listed->range = node.range;
    else if (function.is_dependent && !lambda.text.empty())
      captures.push_back(
          {node.variable, lambda.text == "&" || node.kind == Kind::This, node.range});
    return true;
  });
  return captures;
}

const Mark* find_mark(const std::vector<Mark>& marks, std::string_view name) {
  const auto mark = std::ranges::find(marks, name, &Mark::name);
  return mark == marks.end() ? nullptr : &*mark;
}

const Problem* first_problem(const Unit& unit, Range range) {
  const auto problem = std::ranges::find_if(
      unit.problems, [&](const Problem& each) { return range && range.contains(each.range); });
  return problem == unit.problems.end() ? nullptr : &*problem;
}

const Type& plain(const Unit& unit, TypeId type) {
  return unit[unit[unit[type].kind == Type::Kind::Reference ? unit[type].element : type].plain];
}

const Record& record_of(const Unit& unit, TypeId type) { return unit[plain(unit, type).record]; }

const Record* find_in_bases(const Unit& unit, const Record& record,
                            llvm::function_ref<bool(const Record&)> test) {
  if (test(record))
    return &record;
  for (const TypeId base : record.bases) {
    if (const Record* found = find_in_bases(unit, record_of(unit, base), test))
      return found;
  }
  return nullptr;
}

TypeId alias_of(const Unit& unit, TypeId type, std::string_view name) {
  TypeId result = TypeId::None;
  find_in_bases(unit, record_of(unit, type), [&](const Record& record) {
    const auto alias = std::ranges::find(record.aliases, name, &Record::Alias::name);
    result = alias == record.aliases.end() ? TypeId::None : alias->type;
    return alias != record.aliases.end();
  });
  return result;
}

const Type& element_of(const Unit& unit, TypeId type) {
  const Type& element = unit[plain(unit, type).element];
  return element.kind == Type::Kind::Array ? element_of(unit, element.plain) : unit[element.plain];
}

DType dtype_of(const Type& type) {
  const auto bits = static_cast<std::uint8_t>(type.bytes * 8);
  if (type.kind == Type::Kind::Bool)
    return dtypes::boolean;
  if (!is_arithmetic(type))
    return {};
  return {type.kind == Type::Kind::Float ? DType::Kind::Float
          : type.is_signed               ? DType::Kind::Signed
                                         : DType::Kind::Unsigned,
          bits};
}

bool is_integral(const Type& type) {
  return type.kind >= Type::Kind::Bool && type.kind <= Type::Kind::Enum;
}

bool is_arithmetic(const Type& type) { return is_integral(type) || type.kind == Type::Kind::Float; }

bool is_small_float(const Unit& unit, TypeId type) {
  const Record& record = record_of(unit, type);
  return record.origin == Origin::Model && record.fields.size() == 1 &&
         plain(unit, type).bytes > 0 && plain(unit, type).bytes <= 2;
}

} // namespace kernlint::cpp
