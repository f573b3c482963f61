// What compute-sanitizer prints, and what an emitted kernel does before it traps.
#include "analyzer/source/files/path.h"
#include "backends/run/observation.h"

#include <llvm/Support/Regex.h>

namespace kernlint::backends {
namespace {

using Kind = Fault::Kind;
using Parts = llvm::SmallVector<llvm::StringRef>;

std::int64_t number_in(llvm::StringRef text) {
  return std::strtoll(text.str().c_str(), nullptr, 0);
}

Line line_for(llvm::StringRef path, llvm::StringRef number) {
  return {path.starts_with("/") ? absolute_path(path, "/") : path.str(),
          static_cast<std::uint32_t>(number_in(number))};
}

/// The first two places in a report that are not in our own headers.
void read_places(llvm::StringRef report, Fault& fault) {
  static const llvm::Regex place(" in ([^:\n]+):([0-9]+)");
  for (Parts parts; fault.other.number == 0 && place.match(report, &parts);
       report = report.substr(static_cast<std::size_t>(parts[0].end() - report.begin()))) {
    if (file_name(parent_path(line_for(parts[1], parts[2]).path)) != "kernlint")
      (fault.at.number == 0 ? fault.at : fault.other) = line_for(parts[1], parts[2]);
  }
}

/// Names the input that lies nearest.
void read_address(llvm::StringRef report, const std::vector<DeviceArray>& arrays, Fault& fault) {
  static const llvm::Regex address("(Address|Access to|Access at) (0x[0-9a-f]+)");
  Parts parts;
  if (!report.contains("__global__") || !address.match(report, &parts))
    return;
  std::optional<std::int64_t> nearest;
  for (const DeviceArray& array : arrays) {
    const std::int64_t index =
        (number_in(parts[2]) - static_cast<std::int64_t>(array.address)) / array.element_bytes;
    const std::int64_t distance = index < 0 ? -index : index - array.extent;
    if (distance < nearest.value_or(distance + 1)) {
      nearest = distance;
      std::tie(fault.array, fault.index, fault.extent) = std::tie(array.name, index, array.extent);
    }
  }
}

} // namespace

void complete_paths(Observation& observation, const std::string& source) {
  for (Fault& fault : observation.faults) {
    for (Line* line : {&fault.at, &fault.other})
      line->path = line->path == file_name(source) ? source : line->path;
  }
}

void read_device_output(std::string_view output, const std::vector<DeviceArray>& arrays,
                        Observation& observation) {
  static const llvm::Regex overrun(
      "kernlint: ([^\n]+):([0-9]+): `([^`]*)` axis (-?[0-9]+) index (-?[0-9]+) extent ([0-9]+)");
  static const llvm::Regex refusal("kernlint: [^\n]+:([0-9]+): refused: ([^\n]*)");
  static const llvm::Regex heading(
      "========= (Invalid __[^\n]*|(Error|ERROR|Warning|WARN|WARNING): Race reported|"
      "Barrier error detected[^\n]*)");
  static const llvm::Regex summary("========= (ERROR|RACECHECK) SUMMARY: [1-9]");
  static const llvm::Regex complaint("========= ([A-Z][a-z][^\n]*)");
  Parts parts;
  if (overrun.match(output, &parts)) {
    observation.faults = {{.kind = Kind::Overrun,
                           .at = line_for(parts[1], parts[2]),
                           .array = parts[3].str(),
                           .axis = number_in(parts[4]),
                           .index = number_in(parts[5]),
                           .extent = number_in(parts[6])}};
  } else if (refusal.match(output, &parts)) {
    observation.faults.clear();
    observation.refusal = concat(parts[2].str(), " on line ", parts[1].str());
  } else if (llvm::StringRef(output).contains("device-side assert")) {
    observation.faults.clear();
    observation.refusal = "an assertion fails";
  } else if (heading.match(output, &parts)) {
    const llvm::StringRef report =
        llvm::StringRef(output.substr(static_cast<std::size_t>(parts[0].data() - output.data())))
            .split("Saved host backtrace")
            .first;
    const bool is_race = !parts[2].empty();
    Fault fault{.kind = is_race                           ? Kind::Race
                        : parts[1].starts_with("Invalid") ? Kind::Overrun
                                                          : Kind::Crash,
                .text = is_race ? "two threads race on shared memory" : parts[1].trim().str()};
    read_places(report, fault);
    read_address(report, arrays, fault);
    fault.other = is_race ? fault.other : Line();
    observation.faults = {fault};
  } else if (summary.match(output) && observation.faults.empty() && observation.trouble.empty()) {
    observation.trouble =
        concat("compute-sanitizer reports \"",
               complaint.match(output, &parts) ? parts[1].str() : "an error", '"');
  }
}

} // namespace kernlint::backends
