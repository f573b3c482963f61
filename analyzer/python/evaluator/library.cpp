#include "analyzer/python/evaluator/library.h"

#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

template <typename Entry>
void add_all(llvm::StringMap<Entry>& table, std::string_view modules, std::string_view names,
             const Entry& entry) {
  for_each_word(modules, [&](std::string_view module) {
    for_each_word(names, [&](std::string_view name) { table[concat(module, '.', name)] = entry; });
  });
}

template <typename Entry>
const Entry* find(const llvm::StringMap<Entry>& table, std::string_view name) {
  const auto entry = table.find(name);
  return entry == table.end() ? nullptr : &entry->second;
}

} // namespace

void Library::add(std::string_view modules, std::string_view names, const Model& model) {
  add_all(models_, modules, names, model);
}

void Library::add_constant(std::string_view modules, std::string_view names,
                           const Constant& constant) {
  add_all(constants_, modules, names, constant);
}

void Library::add_fallback(std::string_view modules, const Model& model) {
  for_each_word(modules, [&](std::string_view module) { fallbacks_[module] = model; });
}

void Library::add_alias(std::string_view name, std::string_view canonical) {
  aliases_[name] = canonical;
}

void Library::add_reexport(std::string_view name, std::string_view module) {
  reexports_.emplace_back(concat('.', name, '.'), concat(module, '.'));
}

void Library::add_package(std::string_view package) { packages_.emplace_back(package); }

void Library::add_user_code(std::string_view package) { user_code_.emplace_back(package); }

void Library::add_launchers(std::string_view names) { launchers_ += concat(' ', names); }

const Model* Library::model(std::string_view name) const {
  const Model* own = find(models_, name);
  return own ? own : find(fallbacks_, name.substr(0, name.rfind('.')));
}

bool Library::defines(std::string_view name) const {
  return models_.contains(name) || constants_.contains(name);
}

std::vector<std::string_view> Library::names() const {
  std::vector<std::string_view> all(models_.keys().begin(), models_.keys().end());
  all.insert(all.end(), constants_.keys().begin(), constants_.keys().end());
  std::ranges::sort(all);
  return all;
}

const Library::Constant* Library::constant(std::string_view name) const {
  return find(constants_, name);
}

std::string_view Library::canonical(std::string_view name) const {
  if (const std::string* alias = find(aliases_, name))
    return *alias;
  for (const auto& [infix, module] : reexports_) {
    const std::size_t at = name.find(infix);
    if (at == std::string_view::npos || is_modelled(name))
      continue;
    const std::string original = concat(module, name.substr(at + infix.size()));
    if (const auto model = models_.find(original); model != models_.end())
      return model->first();
    if (const auto constant = constants_.find(original); constant != constants_.end())
      return constant->first();
  }
  return name;
}

bool Library::is_modelled(std::string_view module) const {
  const auto holds_it = [&](const std::string& package) { return is_under(module, package); };
  return std::ranges::any_of(packages_, holds_it) && std::ranges::none_of(user_code_, holds_it);
}

bool Library::is_launcher(std::string_view name) const { return is_one_of(name, launchers_); }

bool is_under(std::string_view name, std::string_view prefix) {
  return !prefix.empty() && name.starts_with(prefix) &&
         (name.size() == prefix.size() || name[prefix.size()] == '.');
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

} // namespace kernlint::python
