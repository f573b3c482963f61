#include "analyzer/driver/output/output.h"
#include "analyzer/source/encoding.h"

#include <llvm/Support/JSON.h>

namespace kernlint::driver {
namespace {

constexpr int format_version = 1;

class Writer {
public:
  explicit Writer(const Output& out) : out_(out), json_(out.stream, 2) {}

  /// The document around `key`, an array that `write_items` fills.
  void document(const Report& report, std::string_view key,
                llvm::function_ref<void()> write_items) {
    json_.object([&] {
      json_.attribute("version", format_version);
      json_.attributeArray(key, write_items);
      json_.attributeArray("skipped", [&] {
        for (const Skipped& item : report.skipped)
          skipped(item);
      });
      if (out_.with_assumptions)
        json_.attributeArray("assumptions", [&] {
          for (const AppliedAssumption& item : report.assumptions)
            assumed(item);
        });
      json_.attributeObject("summary", [&] {
        json_.attribute("files", report.files.size());
        json_.attribute("kernels", report.kernels.size());
        json_.attribute("kernels_skipped", report.kernels_skipped());
        json_.attribute("kernels_partial", report.kernels_partial());
        if (report.baselined > 0)
          json_.attribute("baselined", report.baselined);
      });
    });
    out_.stream << '\n';
  }

  void finding(const Finding& finding) {
    json_.object([&] {
      text("rule", finding.rule);
      text("severity", to_string(*finding.severity));
      text("message", finding.message);
      text("help", finding.help);
      range(finding.primary.span);
      cell(finding.primary.span.start().cell, true);
      json_.attributeArray("labels", [&] {
        for (const Label& label : finding.labels) {
          json_.object([&] {
            place(label.span);
            cell(label.span.start().cell);
            text("message", label.message);
          });
        }
      });
      if (finding.fix)
        json_.attributeObject("fix", [&] { fix(*finding.fix); });
      else
        json_.attribute("fix", nullptr);
    });
  }

  void kernel(const Kernel& kernel) {
    json_.object([&] {
      text("framework", kernel.framework);
      text_or_null("name", kernel.name);
      place(kernel.definition);
      cell(kernel.definition.start().cell);
      text_or_null("skipped", kernel.skipped);
      json_.attributeArray("uses", [&] {
        for (const Kernel::Use& one : kernel.uses)
          use(one);
      });
      json_.attributeArray("requires", [&] {
        for (const std::string& requirement : kernel.contract())
          json_.value(as_utf8(requirement));
      });
      json_.attributeArray("accesses", [&] {
        for (const auto& [where, access] : kernel.accesses) {
          json_.object([&, span = where.first, writes = where.second, proof = access] {
            place(span);
            json_.attribute("writes", writes);
            json_.attribute("index", std::array{"known", "loaded",
                                                "opaque"}[static_cast<std::size_t>(proof.index)]);
            text_or_null("bounds_doubt", proof.bounds);
            text_or_null("race_doubt", proof.races);
          });
        }
      });
    });
  }

private:
  /// A file's name need not be UTF-8, and JSON must be.
  void text(llvm::StringRef key, llvm::StringRef value) { json_.attribute(key, as_utf8(value)); }

  void text_or_null(llvm::StringRef key, llvm::StringRef value) {
    value.empty() ? json_.attribute(key, nullptr) : text(key, value);
  }

  void place(Span span) {
    text("path", out_.path(span.file->path()));
    json_.attribute("line", span.start().line);
    json_.attribute("column", span.start().column);
  }

  void range(Span span) {
    place(span);
    const Position end = span.file->position(span.end);
    json_.attribute("end_line", end.line);
    json_.attribute("end_column", end.column);
  }

  void cell(std::uint32_t number, bool is_always_there = false) {
    if (number > 0)
      json_.attribute("cell", number);
    else if (is_always_there)
      json_.attribute("cell", nullptr);
  }

  void fix(const Fix& repair) {
    text("message", repair.message);
    text("applicability", repair.is_safe ? "safe" : "unsafe");
    json_.attributeArray("edits", [&] {
      for (const Edit& edit : repair.edits) {
        json_.object([&] {
          range(edit.span);
          cell(edit.span.start().cell);
          text("content", edit.text);
        });
      }
    });
  }

  void skipped(const Skipped& item) {
    json_.object([&] {
      text("path", out_.path(item.path));
      json_.attribute("line", std::max(item.line, 1U));
      cell(item.cell);
      text("reason", item.reason);
    });
  }

  void assumed(const AppliedAssumption& item) {
    json_.object([&] {
      text("name", item.assumption->name);
      text("statement", item.assumption->statement);
      place(item.place);
      cell(item.place.start().cell);
    });
  }

  void use(const Kernel::Use& one) {
    json_.object([&] {
      if (one.launch)
        json_.attributeObject("launch", [&] { place(one.launch); });
      else
        json_.attribute("launch", nullptr);
      text_or_null("grid", one.grid);
      text_or_null("block", one.block);
      text("parameters", one.parameters);
      if (one.body.empty() && one.locals.empty())
        return;
      json_.attributeArray("locals", [&] {
        for (const ir::Kernel::Local& local : one.locals) {
          json_.object([&] {
            text("name", local.name);
            json_.attribute("line", local.span.start().line);
            text("type", local.type);
          });
        }
      });
    });
  }

  const Output& out_;
  llvm::json::OStream json_;
};

} // namespace

void print_json(const Output& out, const Report& report) {
  Writer writer(out);
  writer.document(report, "findings", [&] {
    for (const Finding& finding : report.findings)
      writer.finding(finding);
  });
}

void print_kernels_json(const Output& out, const Report& report) {
  Writer writer(out);
  writer.document(report, "kernels", [&] {
    for (const Kernel& kernel : report.kernels)
      writer.kernel(kernel);
  });
}

} // namespace kernlint::driver
