#include "analyzer/driver/configuration.h"

#include "analyzer/source/path.h"
#include "analyzer/source/text.h"

#include <yaml-cpp/yaml.h>

namespace kernlint::driver {
namespace {

constexpr std::string_view packages = "jax numba numba-cuda numba-scipy rocket-fft";

Failure failure_at(const YAML::Node& node, std::string reason) {
  return {std::move(reason), static_cast<std::uint32_t>(node.Mark().line + 1)};
}

std::optional<Failure> read_versions(const YAML::Node& node, Configuration& configuration) {
  if (!node.IsMap() && !node.IsNull())
    return failure_at(node,
                      "`versions` takes packages with their versions, as in `{jax: \"0.8.3\"}`");
  for (const auto& entry : node) {
    const std::string& package = entry.first.Scalar();
    if (!is_one_of(package, packages))
      return failure_at(entry.first, concat("no rule depends on the version of `", package,
                                            "`; the packages are: ", packages));
    const auto version = python::parse_version(entry.second.Scalar());
    if (!version)
      return failure_at(entry.first,
                        concat("`", package, "` needs one version, such as \"0.8.3\""));
    configuration.versions[package] = *version;
  }
  return std::nullopt;
}

Result<Configuration> parse(const std::string& text) {
  const YAML::Node top = YAML::Load(text);
  if (!top.IsMap() && !top.IsNull())
    return failure_at(top, "it must hold keys with values, such as `versions: {jax: \"0.8.3\"}`");
  Configuration configuration;
  for (const auto& entry : top) {
    if (entry.first.Scalar() != "versions")
      return failure_at(entry.first, concat("unknown key `", entry.first.Scalar(),
                                            "`; the only key is `versions`"));
    if (auto failure = read_versions(entry.second, configuration))
      return std::move(*failure);
  }
  return configuration;
}

Result<Configuration> read(const FileSystem& files, const std::string& path) {
  const auto text = files.read(path);
  if (!text)
    return text.failure();
  try {
    return parse(*text);
  } catch (const YAML::Exception& error) {
    return Failure{"it is not YAML: " + error.msg, static_cast<std::uint32_t>(error.mark.line + 1)};
  }
}

} // namespace

std::map<std::string, Configuration> read_configurations(const FileSystem& files,
                                                         const std::set<std::string>& checked,
                                                         std::vector<Skipped>& failures) {
  std::map<std::string, Configuration> configurations;
  std::set<std::string> seen;
  for (const std::string& file : checked) {
    for (std::string folder = parent_path(file); seen.insert(folder).second;
         folder = parent_path(folder)) {
      const std::string path = join_path(folder, ".kernlint.yaml");
      if (files.kind(path) == FileKind::Missing)
        continue;
      if (auto configuration = read(files, path))
        configurations[folder] = std::move(*configuration);
      else
        failures.push_back(
            {path, configuration.failure().line, configuration.failure().reason, true});
      break;
    }
  }
  return configurations;
}

} // namespace kernlint::driver
