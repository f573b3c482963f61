#include "analyzer/cpp/tree/protocol.h"
#include "analyzer/cpp/worker/exporter.h"
#include "analyzer/cpp/worker/parse.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>

namespace kernlint::cpp {
namespace {

using llvm::dyn_cast;
using llvm::isa;

void add_marks(Exporter& out, const clang::Decl& declaration, std::vector<Mark>& marks) {
  for (const clang::Decl* each : declaration.redecls()) {
    for (const auto* attribute : each->specific_attrs<clang::AnnotateAttr>()) {
      if (llvm::count_if(marks,
                         [&](const Mark& mark) { return mark.name == attribute->getAnnotation(); }))
        continue;
      marks.push_back({attribute->getAnnotation().str(),
                       attribute->args_size() > 0 ? constant_of(out, **attribute->args_begin())
                                                  : std::nullopt});
    }
  }
}

Variable::Storage storage_of(const clang::ValueDecl& declaration) {
  const auto* variable = dyn_cast<clang::VarDecl>(&declaration);
  if (isa<clang::FieldDecl>(declaration))
    return Variable::Storage::Field;
  if (isa<clang::ParmVarDecl>(declaration))
    return Variable::Storage::Parameter;
  if (isa<clang::NonTypeTemplateParmDecl>(declaration))
    return Variable::Storage::Constant;
  if (!variable || variable->hasLocalStorage())
    return Variable::Storage::Local;
  return variable->isLocalVarDecl() ? Variable::Storage::StaticLocal : Variable::Storage::Global;
}

bool has_guessed_type(Exporter& out, const clang::ValueDecl& variable) {
  if (variable.isInvalidDecl() || is_guessed(out, variable.getType()))
    return true;
  const auto* declarator = dyn_cast<clang::DeclaratorDecl>(&variable);
  const clang::TypeSourceInfo* written = declarator ? declarator->getTypeSourceInfo() : nullptr;
  return written && out.seen.has_errors() &&
         !out.seen.errors_in(out.seen.range_of(written->getTypeLoc().getSourceRange())).empty();
}

Function::Kind kind_of(const clang::FunctionDecl& function) {
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function))
    return constructor->isCopyOrMoveConstructor() ? Function::Kind::Copy
                                                  : Function::Kind::Constructor;
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  if (!method || method->isStatic())
    return Function::Kind::Free;
  return isa<clang::CXXDestructorDecl>(method) ? Function::Kind::Destructor
         : clang::isLambdaCallOperator(method) ? Function::Kind::Lambda
                                               : Function::Kind::Method;
}

/// The declaration that has the body in the source: for an instance, its template's.
const clang::FunctionDecl& as_written(const clang::FunctionDecl& function) {
  const bool is_specialized =
      function.getTemplateSpecializationKind() == clang::TSK_ExplicitSpecialization;
  const clang::FunctionDecl* pattern =
      is_specialized ? nullptr : function.getTemplateInstantiationPattern(false);
  const clang::FunctionDecl* written = pattern ? pattern : &function;
  return written->getDefinition() ? *written->getDefinition() : *written;
}

/// Looks at what stands before the name in each declaration, where marks and macros go.
void inspect_heads(Exporter& out, const clang::FunctionDecl& written, Function& result) {
  for (const clang::FunctionDecl* each : written.redecls()) {
    const Range head = out.seen.range_of({each->getOuterLocStart(), each->getLocation()});
    if (!head)
      continue;
    const Range before = out.seen.with_prefix(head);
    result.has_macro |= out.seen.has_macro_in(before);
    result.is_damaged |= !out.seen.errors_in(before).empty();
  }
}

std::string spelling_of(const clang::FunctionDecl& function) {
  clang::PrintingPolicy policy = function.getASTContext().getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  std::string text;
  llvm::raw_string_ostream stream(text);
  function.getNameForDiagnostic(stream, policy, /*Qualified=*/true);
  return text;
}

void describe_signature(Exporter& out, const clang::FunctionDecl& function, Function& result) {
  result.result = export_type(out, function.getReturnType());
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    result.parameters.push_back(export_variable(out, *parameter));
    result.is_damaged |= out.damaged.contains(parameter);
  }
  if (const clang::TemplateArgumentList* arguments = function.getTemplateSpecializationArgs())
    export_arguments(out, arguments->asArray(), result.arguments);
  const clang::FunctionDecl& written = as_written(function);
  add_marks(out, function, result.marks);
  add_marks(out, written, result.marks);
  if (result.origin != Origin::User)
    return;
  if (out.with_spellings)
    result.spelling = spelling_of(function);
  result.range = out.seen.range_of(written.getNameInfo().getSourceRange());
  result.extent = out.seen.range_of(written.getSourceRange());
  result.result_range = out.seen.range_of(written.getReturnTypeSourceRange());
  result.instantiated_at = out.seen.range_of(function.getPointOfInstantiation());
  if (result.kind == Function::Kind::Lambda)
    result.range =
        out.seen.range_of(written.getParent()->getOuterLexicalRecordContext()->getLocation());
  else
    inspect_heads(out, written, result);
}

/// One error in an instance makes Clang drop its whole body. The template's body then stands for
/// it.
void add_pattern(Exporter& out, const clang::FunctionDecl& instance, Function& result) {
  const clang::FunctionTemplateDecl* pattern = as_written(instance).getDescribedFunctionTemplate();
  if (!pattern || !instance.isTemplateInstantiation() || instance.hasBody() ||
      !pattern->getTemplatedDecl()->hasBody())
    return;
  result.pattern = export_function(out, *pattern->getTemplatedDecl());
  for (const clang::NamedDecl* parameter : *pattern->getTemplateParameters()) {
    if (parameter->isParameterPack())
      break;
    const auto* constant = dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
    result.constants.push_back(constant ? export_variable(out, *constant) : VariableId::None);
  }
}

void export_declarations(Exporter& out, const clang::DeclContext& scope);

bool is_asked_for(clang::TemplateSpecializationKind kind) {
  return kind == clang::TSK_ExplicitInstantiationDefinition;
}

/// Another unit checks the templates and kernels of a borrowed header, and they are most of its
/// text. Its plain functions stay, since some rules ask what the whole unit may call.
bool is_left_to_callers(Exporter& out, const clang::FunctionDecl& function) {
  const auto is_kernel = [](const clang::AnnotateAttr* mark) {
    return mark->getAnnotation() == "kernel";
  };
  return !function.isTemplateInstantiation() && out.seen.is_borrowed(function.getLocation()) &&
         (function.isDependentContext() ||
          llvm::any_of(function.specific_attrs<clang::AnnotateAttr>(), is_kernel));
}

/// Implicit instances are left to the calls that reach them: one that a damaged call made may have
/// guessed arguments.
void export_declaration(Exporter& out, const clang::Decl& declaration) {
  if (const auto* functions = dyn_cast<clang::FunctionTemplateDecl>(&declaration)) {
    export_declaration(out, *functions->getTemplatedDecl());
    for (const clang::FunctionDecl* instance : functions->specializations()) {
      if (is_asked_for(instance->getTemplateSpecializationKind()))
        export_declaration(out, *instance);
    }
  } else if (const auto* classes = dyn_cast<clang::ClassTemplateDecl>(&declaration)) {
    if (!out.seen.is_borrowed(classes->getLocation()))
      export_declarations(out, *classes->getTemplatedDecl());
  } else if (const auto* function = dyn_cast<clang::FunctionDecl>(&declaration)) {
    if (function->hasBody() && !function->isImplicit() && !is_left_to_callers(out, *function))
      export_function(out, *function);
  } else if (const auto* variable = dyn_cast<clang::VarDecl>(&declaration)) {
    export_variable(out, *variable);
  } else if (const auto* befriended = dyn_cast<clang::FriendDecl>(&declaration)) {
    if (befriended->getFriendDecl())
      export_declaration(out, *befriended->getFriendDecl());
  } else if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(declaration)) {
    export_declarations(out, *llvm::cast<clang::DeclContext>(&declaration));
  }
}

void export_instantiations(Exporter& out, const clang::Stmt* statement) {
  const auto* name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(statement);
  const auto* function = name ? dyn_cast<clang::FunctionDecl>(name->getDecl()) : nullptr;
  if (const auto index = function ? out.seen.instantiation_at(name->getLocation()) : std::nullopt) {
    out.tree.instantiations[*index] = export_function(out, *function);
  } else if (statement) {
    for (const clang::Stmt* child : statement->children())
      export_instantiations(out, child);
  }
}

void export_declarations(Exporter& out, const clang::DeclContext& scope) {
  // `decls` would read all that the precompiled header declares in this scope.
  for (const clang::Decl* declaration : scope.noload_decls()) {
    const auto* function = dyn_cast<clang::FunctionDecl>(declaration);
    if (function && function->getIdentifier() &&
        std::string_view(function->getName()) == instantiator_name)
      export_instantiations(out, function->getBody());
    else if (!declaration->isFromASTFile() && !declaration->isImplicit() &&
             out.seen.origin_of(declaration->getLocation()) == Origin::User)
      export_declaration(out, *declaration);
  }
}

} // namespace

std::string qualified_name(const clang::NamedDecl& declaration) {
  const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&declaration);
  std::string name =
      constructor ? constructor->getParent()->getNameAsString() : declaration.getNameAsString();
  for (const clang::DeclContext* scope = declaration.getDeclContext();
       scope && !scope->isFunctionOrMethod(); scope = scope->getParent()) {
    const auto* named = dyn_cast<clang::NamedDecl>(scope);
    if (named && named->getIdentifier() && !scope->isInlineNamespace())
      name = concat(std::string_view(named->getName()), "::", name);
  }
  return name;
}

VariableId export_variable(Exporter& out, const clang::ValueDecl& variable) {
  if (const auto known = out.variables.find(variable.getCanonicalDecl());
      known != out.variables.end())
    return known->second;
  const auto id = append<VariableId>(out.tree.variables);
  out.variables[variable.getCanonicalDecl()] = id;
  const auto* parameter = dyn_cast<clang::ParmVarDecl>(&variable);
  Variable result{.name = variable.getNameAsString(),
                  .range = out.seen.range_of(variable.getLocation()),
                  .origin = out.seen.origin_of(variable.getLocation()),
                  .storage = storage_of(variable),
                  .is_optional =
                      parameter && (parameter->hasDefaultArg() || parameter->isParameterPack())};
  bool is_damaged = has_guessed_type(out, variable);
  result.is_external =
      result.storage == Variable::Storage::Global && !is_damaged && variable.isExternallyVisible();
  add_marks(out, variable, result.marks);
  if (result.origin == Origin::User)
    note_long_argument(out, variable);
  const auto* object = dyn_cast<clang::VarDecl>(&variable);
  if (object && !parameter && result.origin == Origin::User) {
    result.initializer = export_initializer(out, object->getAnyInitializer(), object->getType());
    is_damaged |=
        out.tree[result.initializer].is_damaged && variable.getType()->getContainedDeducedType();
  }
  if (is_damaged)
    out.damaged.insert(&variable);
  else
    result.type = export_type(out, result.storage == Variable::Storage::Constant
                                       ? variable.getType().withConst()
                                       : variable.getType());
  at(out.tree.variables, id) = std::move(result);
  return id;
}

FunctionId export_function(Exporter& out, const clang::FunctionDecl& any) {
  if (const auto known = out.functions.find(any.getCanonicalDecl()); known != out.functions.end())
    return known->second;
  const auto id = append<FunctionId>(out.tree.functions);
  out.functions[any.getCanonicalDecl()] = id;
  const clang::FunctionDecl& function = any.getDefinition() ? *any.getDefinition() : any;
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  // A user may declare a library's function again.
  const clang::SourceLocation home =
      (function.hasBody() ? as_written(function) : *as_written(function).getFirstDecl())
          .getLocation();
  Function result{.name = qualified_name(function),
                  .origin =
                      function.getBuiltinID() != 0 ? Origin::System : out.seen.origin_of(home),
                  .kind = kind_of(function),
                  .is_const = method && method->isConst(),
                  .is_constexpr = function.isConstexpr(),
                  .is_virtual = method && method->isVirtual(),
                  .is_noreturn = function.isNoReturn(),
                  .is_implicit = function.isImplicit() || function.isDefaulted(),
                  .is_dependent = function.isDependentContext(),
                  .is_damaged = function.isInvalidDecl(),
                  .is_borrowed = !function.isTemplateInstantiation() && out.seen.is_borrowed(home)};
  if (method)
    result.owner = export_record(out, *method->getParent());
  if (result.origin != Origin::System) {
    describe_signature(out, function, result);
    if (function.hasBody())
      out.pending.emplace_back(id, &function);
    else if (result.origin == Origin::User && out.seen.may_lack_bodies())
      add_pattern(out, function, result);
  }
  at(out.tree.functions, id) = std::move(result);
  return id;
}

void export_unit(clang::ASTContext& context, Observations& seen, bool with_spellings) {
  Exporter out(context, seen);
  out.with_spellings = with_spellings;
  out.has_opaque_types =
      !context.getTranslationUnitDecl()->lookup(&context.Idents.get(opaque_namespace)).empty();
  export_declarations(out, *context.getTranslationUnitDecl());
  for (; !out.pending.empty(); out.pending.pop_front()) {
    const auto [id, function] = out.pending.front();
    const NodeId body = export_body(out, *function);
    at(out.tree.functions, id).body = body;
  }
}

} // namespace kernlint::cpp
