#include "backends/run/observation.h"

#include "analyzer/source/encoding.h"
#include "analyzer/source/files/scratch.h"
#include "analyzer/support/process.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Regex.h>

namespace kernlint::backends {
namespace {

using Kind = Fault::Kind;

struct Event {
  const llvm::json::Object& fields;

  std::string text(llvm::StringRef key) const { return fields.getString(key).value_or("").str(); }
  std::int64_t number(llvm::StringRef key) const { return fields.getInteger(key).value_or(0); }
  Line line(const std::string& key) const {
    const std::string path = text(key);
    return {path.starts_with('/') ? absolute_path(path, "/") : path,
            static_cast<std::uint32_t>(number(key + "_line"))};
  }
  Fault as_fault(Kind kind) const {
    return {kind,
            line("at"),
            line("other"),
            number("writes") != 0,
            number("other_writes") != 0,
            line("site"),
            text("who"),
            text("other_who"),
            text("array"),
            fields.getInteger("axis").value_or(-1),
            number("index"),
            number("extent"),
            text("text")};
  }
};

void add_event(const Event& event, Observation& seen, std::vector<DeviceArray>& arrays) {
  static const std::map<std::string, Kind> faults{
      {"overrun", Kind::Overrun},     {"misaligned", Kind::Misaligned},
      {"barrier", Kind::Barrier},     {"crash", Kind::Crash},
      {"hang", Kind::Hang},           {"race", Kind::Race},
      {"overwrite", Kind::Overwrite}, {"order", Kind::Order}};
  const std::string kind = event.text("event");
  const std::string text = event.text("text");
  if (faults.contains(kind)) {
    seen.faults.push_back(event.as_fault(faults.at(kind)));
  } else if (kind == "unwritten") {
    seen.unwritten.emplace_back(event.number("number"), event.as_fault(Kind::Unwritten));
  } else if (kind == "digest") {
    seen.digests[event.line("site")] += text;
  } else if (kind == "line") {
    seen.lines.insert(event.line("at"));
  } else if (kind == "wide_shift") {
    seen.wide_shift = event.line("at");
  } else if (kind == "refusal") {
    const Line at = event.line("at");
    seen.refusal = at.number > 0 ? concat(text, " on line ", at.number) : text;
  } else if (kind == "mistake" || kind == "no_device") {
    seen.trouble = "the harness gave up: " + text;
  } else if (kind == "dispatch") {
    std::int64_t& most = seen.iterations[event.line("site")];
    most = std::max(most, event.number("iterations"));
    seen.skipped = std::max(seen.skipped, event.number("skipped"));
    if (event.number("finished") > 0)
      seen.finished.insert(event.line("site"));
  } else if (kind == "unwatched") {
    seen.unwatched.insert(event.line("site"));
  } else if (kind == "result" && !seen.is_unordered) {
    char* rest = nullptr;
    const double value = std::strtod(text.c_str(), &rest);
    seen.results.push_back({event.line("site"), value, std::strtod(rest, nullptr)});
  } else if (kind == "allocation") {
    arrays.push_back({event.text("array"), static_cast<std::uint64_t>(event.number("address")),
                      event.number("bytes"), event.number("extent")});
  }
  seen.is_unordered |= kind == "unordered";
  seen.is_slow |= kind == "slow";
}

std::vector<std::int64_t> numbers_in(llvm::StringRef text) {
  std::vector<std::int64_t> numbers;
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, " ,<");
  for (const llvm::StringRef word : words)
    numbers.push_back(static_cast<std::int64_t>(std::strtoull(word.str().c_str(), nullptr, 10)));
  return numbers;
}

/// Parses Kokkos's message for an access out of bounds. Its wording changed in 4.3.
bool read_bounds_message(llvm::StringRef output, Fault& fault) {
  static const llvm::Regex old_form("View bounds error of view ([^\n]*) \\(([-0-9 <,]*)\\)");
  static const llvm::Regex new_form("out of bounds access label=\\(\"([^\n]*)\"\\) with indices "
                                    "\\[([-0-9,]*)\\] but extents \\[([0-9,]*)\\]");
  llvm::SmallVector<llvm::StringRef> parts;
  const bool is_old = old_form.match(output, &parts);
  if (!is_old && !new_form.match(output, &parts))
    return false;
  const std::vector<std::int64_t> first = numbers_in(parts[2]);
  const std::vector<std::int64_t> extents = is_old ? first : numbers_in(parts[3]);
  fault.kind = Kind::Overrun;
  fault.array = is_one_of(parts[1], "UNMANAGED **UNMANAGED**") ? "" : parts[1].str();
  const std::size_t rank = is_old ? first.size() / 2 : std::min(first.size(), extents.size());
  for (std::size_t axis = 0; axis < rank; ++axis) {
    fault.axis = rank == 1 ? -1 : static_cast<std::int64_t>(axis);
    fault.index = first[is_old ? 2 * axis : axis];
    fault.extent = extents[is_old ? (2 * axis) + 1 : axis];
    if (fault.index < 0 || fault.index >= fault.extent)
      break;
  }
  return true;
}

std::string last_line(llvm::StringRef output) {
  constexpr std::size_t max_length = 200;
  output = output.rtrim();
  return output.substr(output.rfind('\n') + 1).trim().take_front(max_length).str();
}

/// An abort or an exception is how code rejects its inputs, unless it is Kokkos's for an overrun.
void explain_crash(const Run& run, llvm::StringRef output, Observation& seen) {
  if (seen.faults.empty() || seen.faults.back().kind != Kind::Crash)
    return;
  Fault& crash = seen.faults.back();
  if (read_bounds_message(concat(crash.text, '\n', output.str()), crash) ||
      is_one_of(llvm::StringRef(crash.text).split(' ').first, "Segmentation Bus Illegal"))
    return;
  crash.text = crash.text == "Aborted" && !seen.last_words.empty() ? seen.last_words : crash.text;
  if (run.has_own_inputs)
    return;
  seen.refusal = concat("it stops with \"", crash.text, '"');
  seen.faults.pop_back();
}

Observation observe_once(const Run& run, std::vector<std::string> words, bool is_on_gpu,
                         const Options& options) {
  const Scratch scratch(options.build_folder);
  Command command{std::move(words), scratch.folder,    run.environment,
                  options.timeout,  options.megabytes, !is_on_gpu};
  command.words.push_back(run.executable);
  llvm::append_range(command.words, run.arguments);
  command.environment.insert(command.environment.end(),
                             {"KERNLINT_LOG=" + scratch.path("kernlint.log"), "OMP_NUM_THREADS=1",
                              "KOKKOS_NUM_THREADS=1", "OMP_PROC_BIND=false", "LC_ALL=C"});
  const Ending ending = run_process(command);
  Observation seen{.last_words = last_line(ending.output)};
  std::vector<DeviceArray> arrays;
  const auto log = real_file_system().read(scratch.path("kernlint.log"));
  for (const llvm::StringRef line : llvm::split(log ? llvm::StringRef(*log) : "", '\n')) {
    auto event = llvm::json::parse(as_utf8(line));
    if (event && event->getAsObject())
      add_event({*event->getAsObject()}, seen, arrays);
    llvm::consumeError(event.takeError());
  }
  if (is_on_gpu)
    read_device_output(ending.output, arrays, seen);
  else
    explain_crash(run, ending.output, seen);
  // On a GPU nothing tells a slow kernel from one that hangs.
  if (is_on_gpu && ending.kind == Ending::Kind::Timeout)
    seen.faults.push_back({Kind::Hang});
  if (!seen.faults.empty() && seen.faults.back().kind == Kind::Hang)
    seen.faults.back().text = ending.describe(command);
  else if (seen.trouble.empty() &&
           (ending.kind != Ending::Kind::Exit ||
            (ending.code != 0 && seen.faults.empty() && seen.refusal.empty())))
    seen.trouble = concat(
        "the run ", ending.describe(command),
        ending.kind == Ending::Kind::Timeout
            ? concat("; allow more with `--timeout`",
                     run.has_own_inputs ? ", or give smaller `arguments` under `verify`" : "")
        : ending.kind == Ending::Kind::Memory ? "; allow more with KERNLINT_VERIFY_MEGABYTES"
        : ending.kind == Ending::Kind::Exit && !seen.last_words.empty()
            ? concat(", after \"", seen.last_words, '"')
            : "");
  return seen;
}

} // namespace

Observation observe(const Run& run, const Toolchain& toolchain, const Options& options) {
  if (toolchain.sanitizer.empty())
    return observe_once(run, {}, toolchain.target == Target::Gpu, options);
  Observation seen;
  for (const std::string_view tool : {"memcheck", "racecheck", "synccheck"}) {
    seen = observe_once(run, {toolchain.sanitizer, concat("--tool=", tool), "--strip-paths=no"},
                        true, options);
    if (!seen.faults.empty() || !seen.refusal.empty() || !seen.trouble.empty())
      break;
  }
  return seen;
}

} // namespace kernlint::backends
