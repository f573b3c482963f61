#include "analyzer/domain/size.h"
#include "analyzer/support/text.h"

namespace kernlint {
namespace {

bool is_division(const Atom& atom) {
  return atom.kind == Atom::Kind::FloorDivide || atom.kind == Atom::Kind::Modulo;
}

std::string operand(Size size) {
  const std::optional<AtomId> id = size.atom();
  const bool bare = size.constant() || (id && !is_division(size.polynomial()->table->atom(*id)));
  return bare ? to_string(size) : concat('(', to_string(size), ')');
}

std::string describe(const Atom& atom) {
  const auto call = [&](std::string_view name) {
    return concat(name, '(', to_string(atom.left), ", ", to_string(atom.right), ')');
  };
  switch (atom.kind) {
  case Atom::Kind::Symbol: return atom.name;
  case Atom::Kind::FloorDivide: return concat(operand(atom.left), " // ", operand(atom.right));
  case Atom::Kind::Modulo: return concat(operand(atom.left), " % ", operand(atom.right));
  case Atom::Kind::Min: return call("min");
  case Atom::Kind::Max: return call("max");
  case Atom::Kind::PowerOfTwo: return concat("next_power_of_2(", to_string(atom.left), ')');
  case Atom::Kind::Broadcast: break;
  }
  return call("broadcast");
}

void append_term(std::string& out, std::int64_t coefficient, const std::string& factors) {
  const std::string digits = concat(coefficient).substr(coefficient < 0 ? 1 : 0);
  if (coefficient < 0)
    out += out.empty() ? "-" : " - ";
  else if (!out.empty())
    out += " + ";
  if (factors.empty())
    out += digits;
  else
    out += digits == "1" ? factors : concat(digits, " * ", factors);
}

} // namespace

std::string to_string(Size size) {
  if (size.is_unknown())
    return "?";
  std::string out;
  if (const Polynomial* polynomial = size.polynomial()) {
    for (const auto& [monomial, coefficient] : polynomial->terms) {
      const bool alone = monomial.size() == 1 && coefficient == 1;
      append_term(out, coefficient, join(monomial, " * ", [&](AtomId id) {
                    const Atom& atom = polynomial->table->atom(id);
                    return alone || !is_division(atom) ? describe(atom)
                                                       : concat('(', describe(atom), ')');
                  }));
    }
  }
  if (size.offset() != 0 || out.empty())
    append_term(out, size.offset(), "");
  return out;
}

} // namespace kernlint
