#include "backends/subject.h"

namespace kernlint::backends {
namespace {

/// C++ in a Python string is a file of its own, with the path and the offsets of the Python file.
bool overlap(Span one, Span other) {
  return one && other && one.begin < other.end && other.begin < one.end &&
         one.file->path() == other.file->path();
}

std::pair<std::string_view, std::uint32_t> key_of(Span span) {
  return {span ? std::string_view(span.file->path()) : "", span.begin};
}

bool has_operation(const Subject& subject, llvm::function_ref<bool(const ir::Operation&)> test) {
  return std::ranges::any_of(subject.traces, [&](const Trace& trace) {
    return std::ranges::any_of(trace.kernel->body.operations, test);
  });
}

/// Constants and arguments have the places of their origins, outside the kernel.
bool is_own(const ir::Operation& operation) {
  return !operation.as<ir::Integer>() && !operation.as<ir::Real>() &&
         !operation.as<ir::Argument>() && !operation.as<ir::Opaque>();
}

bool points_at(const Finding& finding, llvm::function_ref<bool(Span)> test) {
  return test(finding.primary.span) ||
         std::ranges::any_of(finding.labels, [&](const Label& label) { return test(label.span); });
}

bool concerns(const Finding& finding, const Subject& subject) {
  const Span primary = finding.primary.span;
  return std::ranges::any_of(
             subject.traces,
             [&](const Trace& trace) {
               const ir::Kernel& kernel = *trace.kernel;
               return overlap(primary, kernel.launch ? kernel.launch->span : Span()) ||
                      points_at(finding, [&](Span span) {
                        return overlap(span, kernel.entry.extent.or_else(kernel.definition));
                      });
             }) ||
         has_operation(subject, [&](const ir::Operation& operation) {
           return is_own(operation) && overlap(primary, operation.span);
         });
}

} // namespace

std::optional<Backend> Subject::backend() const {
  if (!is_one_of(kernel->framework, "cuda kokkos mobula numba pykokkos"))
    return std::nullopt;
  const bool is_for_gpu = !traces.empty() && traces.front().kernel->entry.is_for_gpu;
  return is_for_gpu || kernel->framework == "cuda" ? Backend::Cuda : Backend::Kokkos;
}

bool Subject::is_launched_at(const Line& line) const {
  return std::ranges::any_of(traces, [&](const Trace& trace) {
    return trace.kernel->launch && touches(trace.kernel->launch->span, line);
  });
}

bool Subject::has_open_loop() const {
  return has_operation(*this, [](const ir::Operation& operation) {
    return operation.as<ir::Loop>() && !operation.as<ir::Loop>()->range;
  });
}

bool Subject::has_atomics(std::string_view name) const {
  return has_operation(*this, [&](const ir::Operation& operation) {
    const auto* atomic = operation.as<ir::Atomic>();
    return atomic && atomic->update.find(name) != std::string::npos;
  });
}

std::vector<Subject> subjects_of(const driver::Report& report) {
  std::vector<Subject> subjects;
  subjects.reserve(report.kernels.size());
  std::map<decltype(key_of({})), Subject*> by_definition;
  for (const driver::Kernel& kernel : report.kernels)
    by_definition[key_of(kernel.definition)] = &subjects.emplace_back(Subject{&kernel});
  for (const auto& unit : report.evaluations) {
    for (const ir::Kernel& kernel : unit->facts.kernels) {
      const auto entry = by_definition.find(key_of(kernel.definition));
      if (entry != by_definition.end() && kernel.skipped.empty())
        entry->second->traces.push_back({&kernel, unit.get()});
    }
  }
  for (Subject& subject : subjects) {
    for (const Finding& finding : report.findings) {
      if (!concerns(finding, subject))
        continue;
      subject.findings.push_back(&finding);
      if (finding.witness && overlap(finding.witness->kernel, subject.kernel->definition))
        subject.witnesses.push_back(*finding.witness);
    }
  }
  return subjects;
}

} // namespace kernlint::backends
