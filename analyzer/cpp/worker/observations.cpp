#include "analyzer/cpp/worker/observations.h"

#include "analyzer/cpp/worker/parse.h"
#include "analyzer/support/text.h"

#include <llvm/Support/Path.h>

#include <clang/AST/Decl.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>

namespace kernlint::cpp {
namespace {

namespace diag = clang::diag;

Problem::Kind kind_of(unsigned id) {
  switch (id) {
  case diag::err_unknown_typename:
  case diag::err_unknown_typename_suggest:
  case diag::err_unknown_nested_typename_suggest:
  case diag::err_typename_nested_not_found:
  case diag::err_no_template:
  case diag::err_no_template_suggest:
  case diag::err_no_member_template:
  case diag::err_no_member_template_suggest: return Problem::Kind::UnknownType;
  case diag::err_redefinition:
  case diag::err_redefinition_different_kind:
  case diag::err_redefinition_different_type:
  case diag::err_redefinition_different_typedef:
  case diag::err_redefinition_of_enumerator: return Problem::Kind::Redefinition;
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_var_use_suggest:
  case diag::err_no_member:
  case diag::err_no_member_suggest: return Problem::Kind::UnknownName;
  case diag::err_ovl_no_viable_function_in_call: return Problem::Kind::NoMatchingCall;
  case diag::err_typecheck_assign_const: return Problem::Kind::WriteToConst;
  case diag::err_typecheck_invalid_operands:
  case diag::err_typecheck_subscript_not_integer: return Problem::Kind::BadOperands;
  case diag::err_bracket_depth_exceeded: return Problem::Kind::TooDeep;
  case diag::err_expected:
  case diag::err_expected_after:
  case diag::err_expected_either:
  case diag::err_unterminated_block_comment:
  case diag::err_pp_unterminated_conditional: return Problem::Kind::Syntax;
  default: break;
  }
  const bool is_from_parser = id >= diag::DIAG_START_PARSE && id < diag::DIAG_START_AST;
  return is_from_parser ? Problem::Kind::Syntax : Problem::Kind::Other;
}

/// The models declare without defining, and nvcc allows what Clang's CUDA does not.
bool is_harmless(unsigned id) {
  return id == diag::err_undefined_internal_type || id == diag::err_ref_bad_target ||
         id == diag::err_attributes_are_not_compatible ||
         id == diag::err_ref_bad_target_global_initializer ||
         id == diag::err_asm_invalid_output_constraint ||
         id == diag::err_asm_invalid_input_constraint;
}

bool tells_instantiation(unsigned id) {
  return id == diag::note_function_template_spec_here ||
         id == diag::note_template_member_function_here;
}

/// A correction is Clang's guess among the few names that it was shown.
std::string message_of(const clang::Diagnostic& diagnostic) {
  llvm::SmallString<128> text;
  diagnostic.FormatDiagnostic(text);
  return text.str().split("; did you mean").first.str();
}

/// Takes the name and the namespace from the arguments of the message. A member that a class lacks
/// gets no name.
void add_name(const clang::Diagnostic& diagnostic, Problem& problem) {
  using Engine = clang::DiagnosticsEngine;
  // NOLINTBEGIN(performance-no-int-to-ptr): that is how Clang keeps the arguments.
  for (unsigned i = 0; i < std::min(diagnostic.getNumArgs(), 2U); ++i) {
    const Engine::ArgumentKind kind = diagnostic.getArgKind(i);
    if (i == 0 && kind == Engine::ak_identifierinfo) {
      problem.name = diagnostic.getArgIdentifier(i)->getName();
    } else if (i == 0 && kind == Engine::ak_declarationname) {
      problem.name =
          clang::DeclarationName::getFromOpaqueInteger(diagnostic.getRawArg(i)).getAsString();
    } else if (i == 0 && kind == Engine::ak_nameddecl) {
      problem.name =
          reinterpret_cast<clang::NamedDecl*>(diagnostic.getRawArg(i))->getNameAsString();
    } else if (kind == Engine::ak_declcontext) {
      const auto* scope = reinterpret_cast<clang::DeclContext*>(diagnostic.getRawArg(i));
      if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope))
        problem.scope = space->getQualifiedNameAsString();
      else if (!scope->isTranslationUnit())
        problem.name.clear();
    }
  }
  // NOLINTEND(performance-no-int-to-ptr)
}

template <typename Ranges>
auto starting_in(const Ranges& ranges, Range range) {
  const Range end{range.file, std::max(range.begin, range.end), 0};
  return llvm::make_range(ranges.lower_bound({range.file, range.begin, 0}),
                          ranges.lower_bound(end));
}

} // namespace

class Observations::Callbacks final : public clang::PPCallbacks {
public:
  Callbacks(Observations& seen, const clang::HeaderSearch& search) : seen_(seen), search_(search) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token& /*keyword*/,
                          llvm::StringRef name, bool /*is_angled*/,
                          clang::CharSourceRange /*name_range*/, clang::OptionalFileEntryRef file,
                          llvm::StringRef /*search_path*/, llvm::StringRef /*relative_path*/,
                          const clang::Module* /*module*/, bool /*is_imported*/,
                          clang::SrcMgr::CharacteristicKind /*kind*/) override {
    note_input(name, file, hash);
    seen_.lacks_header_ |= !file;
    if (const Range range = seen_.range_of(hash))
      seen_.tree.includes.push_back({name.str(), range, file.has_value()});
    else if (!file && seen_.tree.failure.empty() && seen_.origin_of(hash) == Origin::Model &&
             !is_in_step(hash))
      seen_.tree.failure = concat("the standard header `", name.str(),
                                  "` is not installed; install a C++ standard library");
  }

  void HasInclude(clang::SourceLocation location, llvm::StringRef name, bool /*is_angled*/,
                  clang::OptionalFileEntryRef file,
                  clang::SrcMgr::CharacteristicKind /*kind*/) override {
    note_input(name, file, location);
  }

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*before*/) override {
    if (reason == EnterFile && seen_.origin_of(location) == Origin::Model && is_in_step(location)) {
      seen_.step_starts_.push_back(location);
      seen_.problems_before_.push_back(seen_.tree.problems.size());
      if (seen_.has_errors() && !seen_.lacks_header_)
        seen_.on_faulty_preamble();
    }
  }

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation endif) override {
    if (const Range skipped = seen_.range_of({range.getBegin(), endif}))
      seen_.tree.inactive.push_back(skipped);
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    const clang::SourceLocation definition = macro.getMacroInfo()->getDefinitionLoc();
    if (name.getLocation().isFileID() && seen_.origin_of(name.getLocation()) == Origin::User &&
        seen_.origin_of(definition) != Origin::Model)
      seen_.macros_.insert(seen_.range_of(name.getLocation()));
  }

private:
  bool is_in_step(clang::SourceLocation location) const {
    return seen_.sources_->getFilename(location).starts_with(steps_folder);
  }

  /// The file that was found, and the places where a new file would be found in its place.
  void note_input(llvm::StringRef name, clang::OptionalFileEntryRef file,
                  clang::SourceLocation location) {
    const auto add = [&](const std::string& path) {
      if (!path.starts_with(virtual_folder) && noted_.insert(path).second)
        seen_.tree.inputs.push_back(path);
    };
    const Range range = seen_.range_of(location);
    if (file)
      add(file->getName().str());
    if (file && !range)
      return;
    const auto add_in = [&](llvm::StringRef folder) {
      add(name.starts_with("/") ? name.str() : concat(folder.str(), '/', name.str()));
    };
    if (range)
      add_in(llvm::sys::path::parent_path(seen_.tree.files[range.file]));
    for (const clang::DirectoryLookup& folder : search_.search_dir_range())
      add_in(folder.getName());
  }

  Observations& seen_;
  const clang::HeaderSearch& search_;
  std::set<std::string> noted_;
};

void Observations::watch(clang::Preprocessor& preprocessor) {
  sources_ = &preprocessor.getSourceManager();
  language_ = &preprocessor.getLangOpts();
  preprocessor.SetSuppressIncludeNotFoundError(true);
  preprocessor.addPPCallbacks(
      std::make_unique<Callbacks>(*this, preprocessor.getHeaderSearchInfo()));
}

Observations::File Observations::file_of(clang::FileID id) {
  if (const auto known = files_.find(id); known != files_.end())
    return known->second;
  const clang::OptionalFileEntryRef entry = sources_->getFileEntryRefForID(id);
  if (entry && entry->getName().starts_with(virtual_folder))
    return files_[id] = {Origin::Model, 0};
  if (!entry || sources_->isLoadedFileID(id))
    return files_[id] = {Origin::System, 0};
  llvm::SmallString<256> path = entry->getName();
  llvm::sys::path::remove_dots(path, true);
  if (sources_->isInSystemHeader(sources_->getLocForStartOfFile(id)) &&
      !users_.contains(std::string(path)))
    return files_[id] = {Origin::System, 0};
  const auto number =
      static_cast<std::uint32_t>(llvm::find(tree.files, path.str()) - tree.files.begin());
  if (number == tree.files.size()) {
    tree.files.emplace_back(path);
    texts_.push_back(sources_->getBufferData(id));
  }
  return files_[id] = {Origin::User, number};
}

Origin Observations::origin_of(clang::SourceLocation location) {
  return location.isInvalid()
             ? Origin::System
             : file_of(sources_->getFileID(sources_->getExpansionLoc(location))).origin;
}

std::string_view Observations::path_of(clang::SourceLocation location) {
  if (location.isInvalid())
    return {};
  return tree.files[file_of(sources_->getFileID(sources_->getExpansionLoc(location))).number];
}

Range Observations::range_of(clang::SourceRange tokens) {
  if (tokens.isInvalid() || !sources_ || origin_of(tokens.getBegin()) != Origin::User)
    return {};
  const auto in_file = [&](clang::CharSourceRange range) {
    return clang::Lexer::makeFileCharRange(range, *sources_, *language_);
  };
  clang::CharSourceRange text = in_file(clang::CharSourceRange::getTokenRange(tokens));
  if (text.isInvalid())
    text = in_file(sources_->getExpansionRange(tokens));
  if (text.isInvalid())
    text = in_file(sources_->getExpansionRange(tokens.getBegin()));
  if (text.isInvalid())
    return {};
  const auto [id, begin] = sources_->getDecomposedLoc(text.getBegin());
  return {file_of(id).number, begin, sources_->getFileOffset(text.getEnd())};
}

Range Observations::with_prefix(Range declaration) const {
  const std::size_t end = texts_[declaration.file].find_last_of(";{}#", declaration.begin);
  if (end == llvm::StringRef::npos)
    return {declaration.file, 0, declaration.end};
  const llvm::StringRef text = texts_[declaration.file];
  const std::size_t begin = text[end] == '#' ? text.find('\n', end) : end + 1;
  return {declaration.file,
          static_cast<std::uint32_t>(std::min<std::size_t>(begin, declaration.begin)),
          declaration.end};
}

std::optional<std::int64_t> Observations::instantiation_at(clang::SourceLocation location) const {
  constexpr std::int64_t first_line = 3;
  if (tree.instantiations.empty() || location.isInvalid() || !sources_->isInMainFile(location))
    return std::nullopt;
  const std::int64_t index = sources_->getExpansionLineNumber(location) - first_line;
  return index >= 0 && index < std::ssize(tree.instantiations) ? std::optional(index)
                                                               : std::nullopt;
}

void Observations::set_preamble(std::span<const Request::Step> steps) {
  preamble_ = steps;
  for (std::size_t step = 0; step < steps.size() && step + 1 < problems_before_.size(); ++step) {
    for (std::size_t i = problems_before_[step]; i < problems_before_[step + 1]; ++i)
      tree.problems[i].is_borrowed = steps[step].is_borrowed;
  }
}

// Clang gives each file a range of locations as it enters it, each above the one before.
bool Observations::is_borrowed(clang::SourceLocation location) const {
  const auto next = static_cast<std::size_t>(
      llvm::upper_bound(step_starts_, sources_->getExpansionLoc(location)) - step_starts_.begin());
  return next > 0 && next <= preamble_.size() && preamble_[next - 1].is_borrowed;
}

void Observations::note_dropped_instances(clang::SourceLocation location) {
  has_dropped_instances_ = true;
  tree.problems.push_back(
      {.range = range_of(location),
       .message = "the file needs more instances of templates than the limit allows"});
}

std::vector<Range> Observations::errors_in(Range range) const {
  const auto errors = starting_in(errors_, range);
  return {errors.begin(), errors.end()};
}

bool Observations::has_macro_in(Range range) const { return !starting_in(macros_, range).empty(); }

void Observations::add_note(const clang::Diagnostic& note) {
  Problem& problem = tree.problems.back();
  const bool is_instantiation = tells_instantiation(note.getID());
  if (is_instantiation && last_error_)
    errors_.erase(*std::exchange(last_error_, std::nullopt));
  if (is_instantiation && !problem.instantiation)
    problem.instantiation = instantiation_at(note.getLocation());
  if (!problem.range)
    problem.range = range_of(note.getLocation());
}

void Observations::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                    const clang::Diagnostic& diagnostic) {
  if (level == clang::DiagnosticsEngine::Note) {
    if (wants_notes_)
      add_note(diagnostic);
    return;
  }
  wants_notes_ =
      level >= clang::DiagnosticsEngine::Error && !is_harmless(diagnostic.getID()) &&
      // Outside functions, Clang's CUDA finds none of the allocators that C++20 declares.
      !message_of(diagnostic).ends_with("call to 'operator new'");
  if (!wants_notes_)
    return;
  const Range range = range_of(diagnostic.getLocation());
  tree.problems.push_back({kind_of(diagnostic.getID()), range, message_of(diagnostic)});
  if (Problem& problem = tree.problems.back();
      problem.is_unknown_name() || problem.kind == Problem::Kind::Redefinition)
    add_name(diagnostic, problem);
  error_locations_.insert(diagnostic.getLocation());
  on_error();
  last_error_ = range ? std::optional(errors_.insert(range)) : std::nullopt;
}

} // namespace kernlint::cpp
