#include "analyzer/driver/report/baseline.h"

#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/xxhash.h>

namespace kernlint::driver {
namespace {

constexpr std::int64_t format_version = 1;

/// A line with no spaces and no comment, so that neither a formatter nor a remark changes it. Of
/// a string that holds the comment's mark, a part is lost, which does no harm.
std::string code_of(Span line) {
  constexpr std::size_t max_length = 200;
  const llvm::StringRef mark = line.file->format() == Format::Cpp ? "//" : "#";
  std::string code = llvm::StringRef(line.written()).split(mark).first.str();
  std::erase_if(code, llvm::isSpace);
  std::ranges::replace(code, '\'', '"');
  return as_utf8(std::string_view(code).substr(0, max_length));
}

Span first_line(const Finding& finding) {
  return finding.primary.span.file->line_at(finding.primary.span.begin);
}

} // namespace

Baseline::Baseline(const std::string& path) : folder_(parent_path(path)) {}

Result<Baseline> Baseline::read(const FileSystem& files, const std::string& path) {
  const Result<std::string> bytes = files.read(path);
  if (const auto failure = bytes ? refuse_binary(*bytes) : bytes.failure())
    return *failure;
  const llvm::StringRef text = without_byte_order_mark(*bytes);
  llvm::Expected<llvm::json::Value> parsed = llvm::json::parse(text);
  if (!parsed)
    return Failure{"it is no baseline, since it is not JSON: " + toString(parsed.takeError())};
  const llvm::json::Object* top = parsed->getAsObject();
  const llvm::json::Array* listed = top ? top->getArray("baseline") : nullptr;
  if (!listed)
    return Failure{"it is no baseline, since it has no list `baseline`"};
  if (top->getInteger("version") != format_version)
    return Failure{concat("its `version` is not ", format_version, "; use a later kernlint")};
  Baseline baseline(path);
  for (const llvm::json::Value& item : *listed) {
    llvm::json::Path::Root root;
    llvm::json::ObjectMapper fields(item, root);
    Entry entry;
    if (!fields || !fields.map("path", entry.path) || !fields.map("rule", entry.rule) ||
        !fields.map("code", entry.code) || !fields.map("after", entry.after))
      return Failure{concat("entry ", baseline.size() + 1, ": ", toString(root.getError()))};
    baseline.entries_.insert(std::move(entry));
  }
  return baseline;
}

Baseline::Entry Baseline::entry_for(const Finding& finding) const {
  Span line = first_line(finding);
  Entry entry{as_utf8(relative_path(line.file->path(), folder_)), std::string(finding.rule),
              code_of(line)};
  while (entry.after.empty() && line.begin > 0) {
    line = line.file->line_at(line.begin - 1);
    entry.after = code_of(line);
  }
  return entry;
}

std::size_t Baseline::filter(std::vector<Finding>& findings,
                             llvm::function_ref<bool(const Finding&)> applies) const {
  std::multiset<Entry> left = entries_;
  const std::size_t before = findings.size();
  for (const bool is_exact : {true, false}) {
    std::vector<Finding> kept;
    for (Finding& finding : findings) {
      Entry wanted = entry_for(finding);
      wanted.after = is_exact ? wanted.after : "";
      const auto match = left.lower_bound(wanted);
      if ((!applies || applies(finding)) && match != left.end() &&
          *match ==
              Entry{wanted.path, wanted.rule, wanted.code, is_exact ? wanted.after : match->after})
        left.erase(match);
      else
        kept.push_back(std::move(finding));
    }
    findings = std::move(kept);
  }
  return before - findings.size();
}

void Baseline::update(const std::vector<Finding>& findings, HasRun has_run,
                      const FileSystem& files) {
  std::erase_if(entries_, [&](const Entry& entry) {
    const std::string path = absolute_path(entry.path, folder_);
    return has_run(entry.rule, path) || files.kind(path) == FileKind::Missing;
  });
  std::vector<Finding> fresh = findings;
  filter(fresh);
  for (const Finding& finding : fresh)
    entries_.insert(entry_for(finding));
}

// One line for each entry keeps merges of the file simple.
std::string Baseline::text() const {
  const auto line = [](const Entry& entry) {
    std::string text = "\n  ";
    llvm::raw_string_ostream stream(text);
    llvm::json::OStream json(stream);
    json.object([&] {
      json.attribute("path", entry.path);
      json.attribute("rule", entry.rule);
      json.attribute("code", entry.code);
      json.attribute("after", entry.after);
    });
    return text;
  };
  return concat("{\"version\": ", format_version, ", \"baseline\": [", join(entries_, ",", line),
                "\n]}\n");
}

void add_fingerprints(std::vector<Finding>& findings, const std::string& directory) {
  std::map<std::string, int> counts;
  for (Finding& finding : findings) {
    const std::string key = concat(relative_path(finding.primary.span.file->path(), directory),
                                   '\n', finding.rule, '\n', code_of(first_line(finding)), '\n');
    finding.fingerprint = llvm::utohexstr(llvm::xxh3_64bits(concat(key, counts[key]++)),
                                          /*LowerCase=*/true, 2 * sizeof(std::uint64_t));
  }
}

} // namespace kernlint::driver
