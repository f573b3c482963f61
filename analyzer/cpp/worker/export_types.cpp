#include "analyzer/cpp/tree/protocol.h"
#include "analyzer/cpp/worker/exporter.h"

#include <clang/AST/DeclTemplate.h>

namespace kernlint::cpp {
namespace {

using llvm::dyn_cast;

Type::Kind scalar_kind(const clang::Type& type) {
  return type.isVoidType()           ? Type::Kind::Void
         : type.isBooleanType()      ? Type::Kind::Bool
         : type.isEnumeralType()     ? Type::Kind::Enum
         : type.isIntegerType()      ? Type::Kind::Integer
         : type.isRealFloatingType() ? Type::Kind::Float
                                     : Type::Kind::Unknown;
}

std::int64_t size_of(const Exporter& out, clang::QualType type) {
  if (type->isDependentType() || type->isIncompleteType() || type->isUndeducedType() ||
      type->isPlaceholderType() || !type->isObjectType() || !type->isConstantSizeType())
    return 0;
  // Laying out a class may read much of the precompiled header.
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record && (record->isInvalidDecl() || !record->isTriviallyCopyable()))
    return 0;
  if (out.has_opaque_types && holds_opaque(type))
    return 0;
  return out.context.getTypeSizeInChars(type).getQuantity();
}

/// Such as `View<T*>` in a template: its name and arguments are known, and its members are not.
RecordId export_dependent_record(Exporter& out, const clang::TemplateSpecializationType& type) {
  const auto* pattern =
      llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(type.getTemplateName().getAsTemplateDecl());
  if (!pattern)
    return {};
  Record record{.name = qualified_name(*pattern),
                .origin = out.seen.origin_of(pattern->getLocation()),
                .is_open = true};
  export_arguments(out, type.template_arguments(), record.arguments);
  return append<RecordId>(out.tree.records, std::move(record));
}

Type describe(Exporter& out, clang::QualType type) {
  clang::PrintingPolicy policy = out.context.getPrintingPolicy();
  policy.AnonymousTagLocations = false;
  policy.SuppressUnwrittenScope = true;
  Type result{.is_const = type.isConstant(out.context),
              .is_volatile = type.isVolatileQualified(),
              .is_signed = type->isSignedIntegerOrEnumerationType(),
              .bytes = size_of(out, type),
              .spelling = type.getAsString(policy)};
  const clang::QualType canonical = type.getCanonicalType();
  if (type->isPointerType() || type->isReferenceType()) {
    result.kind = type->isPointerType() ? Type::Kind::Pointer : Type::Kind::Reference;
    result.element = export_type(out, type->getPointeeType());
  } else if (const clang::ArrayType* array = out.context.getAsArrayType(type)) {
    result.kind = Type::Kind::Array;
    result.element = export_type(out, array->getElementType());
    if (const auto* sized = dyn_cast<clang::ConstantArrayType>(array))
      result.count = sized->getSExtSize();
    else if (!array->isIncompleteArrayType())
      result.count = Type::unknown_length;
    if (const auto* open = dyn_cast<clang::DependentSizedArrayType>(array))
      result.length = export_expression(out, open->getSizeExpr());
  } else if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl()) {
    result.kind = Type::Kind::Record;
    result.record = export_record(out, *record);
  } else if (const auto* parameter = dyn_cast<clang::TemplateTypeParmType>(canonical)) {
    result.kind = Type::Kind::Parameter;
    result.count = parameter->getIndex();
  } else if (const auto* instance = dyn_cast<clang::TemplateSpecializationType>(canonical)) {
    result.record = export_dependent_record(out, *instance);
    result.kind = result.record == RecordId::None ? Type::Kind::Unknown : Type::Kind::Record;
  } else {
    result.kind = scalar_kind(*type);
  }
  return result;
}

/// An error in the body of a method costs that method alone.
bool has_damaged_members(Exporter& out, const clang::CXXRecordDecl& record) {
  std::vector<Range> errors = out.seen.errors_in(out.seen.range_of(record.getSourceRange()));
  const clang::CXXRecordDecl* written = record.getTemplateInstantiationPattern();
  if (written && errors.empty())
    errors = out.seen.errors_in(out.seen.range_of(written->getSourceRange()));
  for (const clang::Decl* member : (written ? written : &record)->decls()) {
    const clang::FunctionDecl* method = member->getAsFunction();
    if (errors.empty() || !method || !method->doesThisDeclarationHaveABody() || !method->getBody())
      continue;
    const Range body = out.seen.range_of(method->getBody()->getSourceRange());
    std::erase_if(errors, [&](Range error) { return body.contains(error); });
  }
  return !errors.empty();
}

void export_methods(Exporter& out, const clang::CXXRecordDecl& record, Record& result) {
  for (const clang::Decl* member : record.decls()) {
    const auto* shadow = dyn_cast<clang::UsingShadowDecl>(member);
    const clang::FunctionDecl* method =
        (shadow ? shadow->getTargetDecl() : member)->getAsFunction();
    result.is_open |= member->isInvalidDecl();
    if (!method)
      continue;
    if (method->getOverloadedOperator() == clang::OO_Call)
      result.call_operators.push_back(export_function(out, *method));
    else if (llvm::isa<clang::CXXDestructorDecl>(method) && method->isUserProvided())
      result.destructor = export_function(out, *method);
    else if (method->getIdentifier())
      result.method_names.emplace_back(method->getName());
  }
}

void export_members(Exporter& out, const clang::CXXRecordDecl& record, Record& result) {
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    result.bases.push_back(export_type(out, base.getType()));
    if (base.isVirtual() && !result.virtual_base)
      result.virtual_base = out.seen.range_of(base.getSourceRange());
    const RecordId inherited = out.tree[result.bases.back()].record;
    result.is_open |= inherited == RecordId::None || out.tree[inherited].is_open;
  }
  for (const clang::Decl* member : record.decls()) {
    if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(member))
      result.aliases.push_back(
          {alias->getNameAsString(), export_type(out, alias->getUnderlyingType())});
    else if (const auto* field = dyn_cast<clang::FieldDecl>(member); field && !record.isLambda())
      result.fields.push_back(export_variable(out, *field));
  }
  if (result.origin != Origin::User)
    return;
  export_methods(out, record, result);
  result.is_open |= !record.isLambda() && has_damaged_members(out, record);
}

} // namespace

bool is_opaque(clang::QualType type) {
  const clang::CXXRecordDecl* record = type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  const auto* scope = record ? dyn_cast<clang::NamespaceDecl>(record->getDeclContext()) : nullptr;
  return scope && std::string_view(scope->getName()) == opaque_namespace;
}

bool holds_opaque(clang::QualType type) {
  const clang::QualType element(type->getBaseElementTypeUnsafe(), 0);
  const clang::CXXRecordDecl* record = element->getAsCXXRecordDecl();
  const auto is_held = [](const auto& part) { return holds_opaque(part.getType()); };
  return is_opaque(element) ||
         (record && record->hasDefinition() &&
          (llvm::any_of(llvm::make_pointee_range(record->fields()), is_held) ||
           llvm::any_of(record->bases(), is_held)));
}

bool is_guessed(Exporter& out, clang::QualType type) {
  if (!out.seen.has_errors())
    return false;
  while (!type.isNull()) {
    const clang::Type* node = type.getTypePtr();
    if (node->containsErrors())
      return true;
    if (const auto* name = dyn_cast<clang::TypedefType>(node)) {
      const clang::TypedefNameDecl* alias = name->getDecl();
      if (alias->isInvalidDecl() ||
          !out.seen.errors_in(out.seen.range_of(alias->getSourceRange())).empty())
        return true;
    } else if (const auto* instance = dyn_cast<clang::TemplateSpecializationType>(node)) {
      for (const clang::TemplateArgument& argument : instance->template_arguments()) {
        if (argument.getKind() == clang::TemplateArgument::Type &&
            is_guessed(out, argument.getAsType()))
          return true;
      }
    }
    const clang::QualType next = node->getLocallyUnqualifiedSingleStepDesugaredType();
    const auto* array = dyn_cast<clang::ArrayType>(node);
    type = next.getTypePtr() != node ? next
           : array                   ? array->getElementType()
                                     : node->getPointeeType();
  }
  return false;
}

TypeId export_type(Exporter& out, clang::QualType type) {
  if (type.isNull() || is_guessed(out, type) || is_opaque(type))
    return {};
  // A canonical type has lost the names of template parameters.
  if (!type->isDependentType())
    type = type.getCanonicalType();
  if (const auto known = out.types.find(type.getAsOpaquePtr()); known != out.types.end())
    return known->second;
  const auto id = append<TypeId>(out.tree.types);
  out.types[type.getAsOpaquePtr()] = id;
  Type result = describe(out, type);
  result.plain = type.hasLocalQualifiers() ? export_type(out, type.getLocalUnqualifiedType()) : id;
  at(out.tree.types, id) = std::move(result);
  return id;
}

void export_arguments(Exporter& out, llvm::ArrayRef<clang::TemplateArgument> arguments,
                      std::vector<TypeId>& into) {
  for (const clang::TemplateArgument& argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Pack) {
      export_arguments(out, argument.pack_elements(), into);
    } else if (argument.getKind() == clang::TemplateArgument::Integral) {
      const std::int64_t value = argument.getAsIntegral().tryExtValue().value_or(-1);
      into.push_back(append<TypeId>(
          out.tree.types,
          Type{.kind = Type::Kind::Constant, .count = value, .spelling = concat(value)}));
    } else {
      const bool is_type = argument.getKind() == clang::TemplateArgument::Type;
      into.push_back(is_type ? export_type(out, argument.getAsType()) : TypeId::None);
    }
  }
}

RecordId export_record(Exporter& out, const clang::CXXRecordDecl& record) {
  if (const auto known = out.records.find(record.getCanonicalDecl()); known != out.records.end())
    return known->second;
  const clang::CXXRecordDecl* definition = record.getDefinition();
  const clang::CXXRecordDecl* written = record.getTemplateInstantiationPattern();
  const clang::SourceLocation name = (written      ? written
                                      : definition ? definition
                                                   : &record)
                                         ->getLocation();
  Record result{.name = qualified_name(record),
                .range = out.seen.range_of(name),
                .origin = out.seen.origin_of(name),
                .is_lambda = record.isLambda(),
                .is_union = record.isUnion(),
                .is_open = !definition || definition->isInvalidDecl()};
  const auto id = append<RecordId>(out.tree.records, result);
  out.records[record.getCanonicalDecl()] = id;
  if (const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(&record))
    export_arguments(out, instance->getTemplateArgs().asArray(), result.arguments);
  // Of the standard library, only a pair has members that programs use.
  if (definition && (result.origin != Origin::System || result.name == "std::pair"))
    export_members(out, *definition, result);
  at(out.tree.records, id) = std::move(result);
  return id;
}

} // namespace kernlint::cpp
