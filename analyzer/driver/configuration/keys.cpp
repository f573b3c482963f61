// The keys of a configuration. `kernlint.schema.json` describes the same ones for editors.
#include "analyzer/driver/configuration/configuration.h"
#include "analyzer/driver/configuration/items.h"
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/frameworks/kokkos/facts.h"
#include "analyzer/frameworks/targets.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/search.h"
#include "analyzer/support/spelling.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::driver {
namespace {

using items::Item;
using python::EntryPoint;

bool is_name(llvm::StringRef word) {
  return !word.empty() && !llvm::isDigit(word.front()) && llvm::all_of(word, [](char letter) {
    return llvm::isAlnum(letter) || letter == '_' || !llvm::isASCII(letter);
  });
}

std::string qualified_name(const Item& item, const std::string& name, std::string_view separator) {
  if (!llvm::all_of(llvm::split(name, separator), is_name) ||
      (separator == "." && name.find('.') == std::string::npos))
    item.reject(concat('`', name, "` is no qualified name, such as `mylib", separator, "launch`"));
  return name;
}

std::string rule_name(const Item& item, const std::string& name) {
  if (const auto failure = check_rule_name(name))
    item.reject(failure->reason);
  return name;
}

std::vector<std::string> rule_names(const Item& item) {
  std::vector<std::string> names;
  for (const Item& each : list_of(item))
    names.push_back(rule_name(each, text_of(each)));
  return names;
}

std::vector<std::string> target_names(const Item& item) {
  std::vector<std::string> names;
  for (const Item& each : list_of(item)) {
    if (const auto failure = check_target(names.emplace_back(text_of(each))))
      each.reject(failure->reason);
  }
  return names;
}

void read_severities(const Item& item, Selection& selection) {
  for (const Item& entry : entries_of(item)) {
    const std::string name = rule_name(entry, entry.name);
    // Tools for YAML 1.1 rewrite a bare `off` as `false`.
    const std::string level = text_of(entry) == "false" ? "off" : text_of(entry);
    check_choice(entry, level, {"off", "note", "warning", "error"}, "level");
    if (level == "off")
      selection.ignore.push_back(name);
    else
      selection.severities[name] = *severity_named(level);
  }
}

std::map<std::string, items::Visit> selection_keys(Selection& selection) {
  return {
      {"select", [&](const Item& item) { selection.select = rule_names(item); }},
      {"extend-select", [&](const Item& item) { selection.extend_select = rule_names(item); }},
      {"ignore", [&](const Item& item) { llvm::append_range(selection.ignore, rule_names(item)); }},
      {"rules", [&](const Item& item) { read_severities(item, selection); }}};
}

EntryPoint::Argument read_argument(const Item& item) {
  if (item.kind == Item::Kind::Null)
    return std::monostate();
  const std::string whole = text_of(item);
  const llvm::StringRef text = whole;
  if (!item.is_quoted) {
    if (is_one_of(whole, "true True false False"))
      return text.equals_insensitive("true");
    if (whole == "None")
      return std::monostate();
    if (std::int64_t number = 0; !text.getAsInteger(10, number))
      return number;
    if (double number = 0; !text.getAsDouble(number))
      return number;
  }
  auto [dtype, extents] = text.split('[');
  EntryPoint::Typed typed{dtype.str()};
  // NumPy's codes, such as `f8`, are too easily meant as strings.
  if (!text.contains('['))
    return is_one_of(whole, "int float") || (text.size() > 3 && dtype_named(whole))
               ? EntryPoint::Argument(typed)
               : whole;
  if (!dtype_named(dtype))
    item.reject(concat("unknown dtype `", typed.dtype, "`; write one such as `float32`"));
  const bool is_closed = extents.consume_back("]");
  for (llvm::StringRef extent : llvm::split(extents, ',')) {
    extent = extent.trim();
    std::uint32_t number = 0;
    if (!is_closed || (extent.getAsInteger(10, number) && !is_name(extent) && extent != "?" &&
                       !extents.trim().empty()))
      item.reject(concat('`', whole, "` is no type such as \"float32[n, 128]\""));
    if (!extent.empty())
      typed.extents.push_back(extent.str());
  }
  return typed;
}

class Reader {
public:
  Reader(const FileSystem& files, Configuration& into) : files_(files), into_(into) {}

  void read(const Item& top) {
    std::vector<std::string> general;
    auto keys = selection_keys(into_.selection);
    keys.insert(
        {{"exclude", [&](const Item& item) { patterns(item, into_.excluded); }},
         {"baseline", [&](const Item& item) { baseline(item); }},
         {"overrides", [&](const Item& item) { overrides(item); }},
         {"targets", [&](const Item& item) { general = target_names(item); }},
         {"versions", [&](const Item& item) { versions(item); }},
         {"python", [&](const Item& item) { python(item); }},
         {"cpp", [&](const Item& item) { cpp(item); }},
         {"kokkos", [&](const Item& item) { kokkos(item); }},
         {"verify", [&](const Item& item) { into_.verify = read_verify(item, into_.folder); }},
         {"entry-points", [&](const Item& item) { entry_points(item); }}});
    read_keys(top, keys);
    into_.python.targets.insert(into_.python.targets.begin(),
                                python::Targets{{}, std::move(general)});
  }

private:
  void patterns(const Item& item, IgnoreRules& rules) const {
    for (const Item& each : list_of(item))
      rules.add_given(into_.folder, text_of(each));
  }

  void baseline(const Item& item) {
    into_.baseline = absolute_path(text_of(item), into_.folder);
    into_.baseline_line = item.line;
  }

  void overrides(const Item& item) {
    for (const Item& each : list_of(item)) {
      Configuration::Override& added = into_.overrides.emplace_back();
      auto keys = selection_keys(added.selection);
      keys["files"] = [&](const Item& files) { patterns(files, added.files); };
      std::optional<std::vector<std::string>> targets;
      keys["targets"] = [&](const Item& list) { targets = target_names(list); };
      read_keys(each, keys);
      if (targets)
        into_.python.targets.push_back(
            {[files = added.files](const std::string& path) { return files.covers(path, false); },
             std::move(*targets)});
      if (std::ranges::count(each.children(), "files", &Item::name) == 0)
        each.reject("an override needs `files`, such as `[\"tests/**\"]`");
    }
  }

  void versions(const Item& item) {
    for (const Item& entry : entries_of(item)) {
      check_choice(entry, entry.name, {versioned_packages.begin(), versioned_packages.end()},
                   "package");
      const auto version = python::parse_version(entry.text);
      if (!version || entry.is_respelled)
        entry.reject(concat('`', entry.name, "` needs one version, such as \"0.8.3\""));
      into_.python.versions[entry.name] = *version;
    }
  }

  void python(const Item& item) {
    const auto paths = [&](const Item& list) {
      for (const Item& each : list_of(list)) {
        into_.python.paths.push_back(absolute_path(text_of(each), into_.folder));
        if (files_.kind(into_.python.paths.back()) == FileKind::Missing)
          each.reject(concat("the folder `", text_of(each), "` does not exist"));
      }
    };
    const auto aliases = [&](const Item& table) {
      for (const Item& entry : entries_of(table)) {
        const std::string target = qualified_name(entry, text_of(entry), ".");
        if (!all_models().defines(all_models().canonical(target)))
          entry.reject(concat("kernlint has no model of `", target, "`; ",
                              did_you_mean(target, all_models().names(),
                                           "name one in full, such as `numba.njit`")));
        into_.python.aliases[qualified_name(entry, entry.name, ".")] = target;
      }
    };
    read_keys(item, {{"paths", paths}, {"aliases", aliases}});
  }

  void cpp(const Item& item) {
    const auto database = [&](const Item& path) {
      into_.cpp.database = absolute_path(text_of(path), into_.folder);
      into_.cpp.database_line = path.line;
    };
    const auto flags = [&](const Item& list) {
      for (const Item& each : list_of(list))
        into_.cpp.flags.push_back(text_of(each));
    };
    const auto aliases = [&](const Item& table) {
      for (const Item& entry : entries_of(table)) {
        if (entry.name.size() < 3)
          entry.reject("an alias needs a name of three letters or more");
        into_.cpp.aliases[qualified_name(entry, entry.name, "::")] =
            qualified_name(entry, text_of(entry), "::");
      }
    };
    read_keys(item, {{"compile-commands", database}, {"flags", flags}, {"aliases", aliases}});
  }

  void kokkos(const Item& item) {
    const auto targets = [&](const Item& list) {
      std::set<std::string> given;
      for (const Item& each : list_of(list)) {
        check_choice(each, text_of(each), {"host", "device", "cuda", "hip", "sycl"}, "target");
        given.insert(text_of(each));
      }
      if (given == std::set<std::string>{"host"})
        into_.project_facts.emplace(ProjectFact{ProjectFact::Kind::HostOnly});
    };
    read_keys(item, {{"targets", targets}});
  }

  void entry_points(const Item& item) {
    for (const Item& entry : entries_of(item)) {
      EntryPoint point{qualified_name(entry, entry.name, "."), {}, entry.line};
      for (const Item& argument : entries_of(entry))
        point.arguments.emplace_back(argument.name, read_argument(argument));
      into_.python.entry_points.push_back(std::move(point));
    }
  }

  const FileSystem& files_;
  Configuration& into_;
};

} // namespace

std::optional<Configuration> read_any_configuration(const FileSystem& files,
                                                    const std::string& path,
                                                    const std::string& folder) {
  const bool is_pyproject = file_name(path) == "pyproject.toml";
  const Result<std::string> text = files.read(path);
  if (is_pyproject && text && !contains_text(*text, "kernlint"))
    return std::nullopt;
  if (const auto failure = text ? refuse_binary(*text) : text.failure())
    return Configuration{.path = path, .failure = failure};
  try {
    const std::optional<Item> top =
        is_pyproject ? items::load_pyproject(*text) : items::load_yaml(*text);
    if (!top)
      return std::nullopt;
    Configuration configuration{path, folder, *text};
    configuration.python.source = file_name(path);
    Reader(files, configuration).read(*top);
    return configuration;
  } catch (const items::Mistake& mistake) {
    return Configuration{.path = path, .failure = mistake.failure};
  }
}

} // namespace kernlint::driver
