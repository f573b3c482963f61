#include "analyzer/cpp/worker/lister.h"

#include "analyzer/support/text.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Lex/Preprocessor.h>

namespace kernlint::cpp {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Declaration = Listing::Declaration;

/// What a template or a `friend` declares.
const clang::Decl& core_of(const clang::Decl& declaration) {
  const auto* pattern = dyn_cast<clang::TemplateDecl>(&declaration);
  const auto* befriended = dyn_cast<clang::FriendDecl>(&declaration);
  const clang::Decl* inner = pattern      ? pattern->getTemplatedDecl()
                             : befriended ? befriended->getFriendDecl()
                                          : nullptr;
  return inner ? core_of(*inner) : declaration;
}

/// It asks for code, or checks a fact, and declares nothing that other code could use.
bool declares_nothing(const clang::Decl& declaration) {
  const auto* record = dyn_cast<clang::CXXRecordDecl>(&declaration);
  return isa<clang::StaticAssertDecl, clang::EmptyDecl, clang::FileScopeAsmDecl>(declaration) ||
         (record && clang::isTemplateInstantiation(record->getTemplateSpecializationKind()));
}

/// A member that is defined outside its class goes with the class, and an operator with the classes
/// of its operands.
std::vector<std::string> names_of(const clang::Decl& declaration, Observations& seen) {
  std::vector<std::string> names;
  const auto add = [&](const clang::Decl* any) {
    if (const auto* named = llvm::dyn_cast_or_null<clang::NamedDecl>(any);
        named && named->getIdentifier())
      names.push_back(named->getName().str());
  };
  const auto* function = dyn_cast<clang::FunctionDecl>(&declaration);
  if (const auto* owner = dyn_cast<clang::CXXRecordDecl>(declaration.getDeclContext())) {
    add(owner);
  } else if (function && !function->getIdentifier()) {
    for (const clang::ParmVarDecl* parameter : function->parameters()) {
      const clang::TagDecl* operand = parameter->getType().getNonReferenceType()->getAsTagDecl();
      if (operand && seen.origin_of(operand->getLocation()) == Origin::User)
        add(operand);
    }
  } else if (const auto* enumeration = dyn_cast<clang::EnumDecl>(&declaration)) {
    add(enumeration);
    std::ranges::for_each(enumeration->enumerators(), add);
  } else {
    add(&declaration);
  }
  return names;
}

void add_marks(const clang::Decl& declaration, Declaration& into) {
  for (const clang::Decl* each : declaration.redecls()) {
    for (const auto* attribute : each->specific_attrs<clang::AnnotateAttr>())
      into.marks.push_back(attribute->getAnnotation().str());
  }
}

/// Notes each header that is not the user's, unless another such header includes it.
class Libraries final : public clang::PPCallbacks {
public:
  Libraries(Observations& seen, const clang::SourceManager& sources)
      : seen_(seen), sources_(sources) {}

  void InclusionDirective(clang::SourceLocation hash, const clang::Token& /*keyword*/,
                          llvm::StringRef name, bool /*is_angled*/,
                          clang::CharSourceRange /*name_range*/,
                          clang::OptionalFileEntryRef /*file*/, llvm::StringRef /*search_path*/,
                          llvm::StringRef /*relative_path*/, const clang::Module* /*module*/,
                          bool /*is_imported*/,
                          clang::SrcMgr::CharacteristicKind /*kind*/) override {
    // The directive for a header that a flag includes lies in no file.
    const bool is_by_flag = sources_.isWrittenInBuiltinFile(hash) && !name.starts_with("/");
    name_ = is_by_flag || seen_.range_of(hash) ? name : "";
  }

  void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*before*/) override {
    if (reason == EnterFile && !name_.empty() && seen_.origin_of(location) != Origin::User)
      seen_.tree.listing.libraries.push_back(name_);
    name_.clear();
  }

private:
  Observations& seen_;
  const clang::SourceManager& sources_;
  std::string name_;
};

} // namespace

Lister::Lister(clang::Preprocessor& preprocessor, Observations& seen)
    : seen_(seen), listing_(seen.tree.listing) {
  preprocessor.addPPCallbacks(std::make_unique<Libraries>(seen, preprocessor.getSourceManager()));
  preprocessor.setTokenWatcher([this, &preprocessor](const clang::Token& token) {
    if (token.isAnnotation() || token.is(clang::tok::eof))
      return;
    const Range place =
        seen_.range_of(preprocessor.getSourceManager().getFileLoc(token.getLocation()));
    if (!place)
      return;
    numbers_[token.getLocation()] = static_cast<std::uint32_t>(listing_.tokens.size());
    listing_.text += preprocessor.getSpelling(token);
    listing_.tokens.push_back(
        {static_cast<std::uint32_t>(listing_.text.size()), place.file, place.begin});
  });
}

// Clang's own start of a declaration leaves some attributes out.
std::uint32_t Lister::statement_start(std::uint32_t token) const {
  for (int depth = 0; token > 0 && (depth < 0 || !is_one_of(listing_[token - 1], "; { } :"));)
    depth += listing_.nesting(--token);
  return token;
}

std::uint32_t Lister::statement_end(std::uint32_t token) const {
  while (token < listing_.tokens.size() && listing_[token] != ";" && listing_.nesting(token) >= 0)
    token = listing_.past_group(token);
  return listing_[token] == ";" ? token + 1 : token;
}

void Lister::add(const clang::Decl& declaration, bool is_outermost) {
  const clang::Decl& core = core_of(declaration);
  const auto first = numbers_.find(declaration.getBeginLoc());
  if (first == numbers_.end() || declares_nothing(core))
    return;
  Declaration result{.begin = statement_start(first->second),
                     .name = numbers_.lookup(core.getLocation()),
                     .is_damaged = core.isInvalidDecl(),
                     .is_outermost = is_outermost};
  add_marks(core, result);
  const auto* function = dyn_cast<clang::FunctionDecl>(&core);
  const clang::Stmt* body =
      function && function->doesThisDeclarationHaveABody() && !function->isDefaulted()
          ? function->getBody()
          : nullptr;
  if (body && numbers_.contains(body->getBeginLoc())) {
    result.body = numbers_.lookup(body->getBeginLoc());
    result.end = listing_.past_group(result.body);
  } else {
    result.body = result.end = statement_end(result.begin);
  }
  if (function) {
    result.kind = Declaration::Kind::Function;
    result.is_constant =
        function->isConstexpr() || function->isDefaulted() || function->isDeleted();
    result.is_damaged |= !seen_.errors_in(seen_.range_of(function->getSourceRange())).empty();
  } else if (const auto* variable = dyn_cast<clang::VarDecl>(&core)) {
    result.kind = Declaration::Kind::Variable;
    result.is_constant = variable->getType().isConstant(core.getASTContext());
  }
  if (is_outermost) {
    result.scopes = scopes_;
    result.names = names_of(core, seen_);
  }
  // The variable or the alias that has a nameless class as its type holds that class's tokens.
  const bool is_nameless = isa<clang::TagDecl>(core) && result.names.empty();
  if (is_outermost ? !is_nameless
                   : (function && !clang::isLambdaCallOperator(function)) || !result.marks.empty())
    listing_.declarations.push_back(std::move(result));
  if (const auto* inner = dyn_cast<clang::DeclContext>(&core))
    add_declarations(*inner, false);
}

void Lister::add_declarations(const clang::DeclContext& scope, bool is_outermost) {
  for (const clang::Decl* declaration : scope.noload_decls()) {
    const auto* record = dyn_cast<clang::CXXRecordDecl>(declaration);
    if (declaration->isFromASTFile() || !numbers_.contains(declaration->getBeginLoc()))
      continue;
    if (record && record->isLambda()) {
      if (const clang::CXXMethodDecl* call = record->getLambdaCallOperator())
        add_declarations(*call, false);
    } else if (const auto* space = dyn_cast<clang::NamespaceDecl>(declaration)) {
      scopes_.push_back(
          concat(space->isInline() ? "inline " : "", "namespace ", space->getName().str()));
      // It has no tokens, so that a `using` line finds the namespace even if nothing in it is
      // needed.
      const std::uint32_t first = numbers_.lookup(space->getBeginLoc());
      listing_.declarations.push_back(
          {.begin = first, .body = first, .end = first, .is_outermost = true, .scopes = scopes_});
      add_declarations(*space);
      scopes_.pop_back();
    } else if (const auto* linkage = dyn_cast<clang::LinkageSpecDecl>(declaration)) {
      add_declarations(*linkage, is_outermost);
    } else if (!declaration->isImplicit() && !isa<clang::ParmVarDecl>(declaration)) {
      add(*declaration, is_outermost);
    }
  }
}

} // namespace kernlint::cpp
