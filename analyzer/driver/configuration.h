// The files `.kernlint.yaml`. The nearest one above a file applies to it.
#pragma once

#include "analyzer/diagnostics/finding.h"
#include "analyzer/python/names/dependencies.h"

#include <set>

namespace kernlint::driver {

struct Configuration {
  python::Dependencies::Versions versions;
};

/// Those that apply to `checked`, by their folder. A bad one is added to `failures`.
std::map<std::string, Configuration> read_configurations(const FileSystem& files,
                                                         const std::set<std::string>& checked,
                                                         std::vector<Skipped>& failures);

} // namespace kernlint::driver
