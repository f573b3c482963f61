#include "analyzer/cpp/tree/protocol.h"
#include "analyzer/cpp/worker/exporter.h"

#include <llvm/ADT/SmallPtrSet.h>

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtVisitor.h>

namespace kernlint::cpp {
namespace {

using Kind = Node::Kind;
using llvm::dyn_cast;
using llvm::isa;

/// What an expression only wraps, or null.
const clang::Expr* wrapped_by(const clang::Expr& expression) {
  using namespace clang;
  if (const auto* conversion = dyn_cast<ImplicitCastExpr>(&expression)) {
    const bool is_silent =
        llvm::is_contained({CK_LValueToRValue, CK_NoOp, CK_FunctionToPointerDecay,
                            CK_BuiltinFnToFnPtr, CK_DerivedToBase, CK_UncheckedDerivedToBase,
                            CK_ConstructorConversion, CK_UserDefinedConversion},
                           conversion->getCastKind());
    return is_silent || conversion->isPartOfExplicitCast() ? conversion->getSubExpr() : nullptr;
  }
  if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(&expression))
    return argument->getExpr();
  if (const auto* member = dyn_cast<CXXDefaultInitExpr>(&expression))
    return member->getExpr();
  if (const auto* rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&expression))
    return rewritten->getSemanticForm();
  if (const auto* list = dyn_cast<InitListExpr>(&expression))
    return list->isSemanticForm() && list->isTransparent() ? list->getInit(0) : nullptr;
  if (isa<ParenExpr, FullExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr,
          CXXStdInitializerListExpr>(expression))
    return dyn_cast<Expr>(*expression.child_begin());
  return nullptr;
}

/// Each method fills in the kind and the parts of `node`.
class Describer : public clang::ConstStmtVisitor<Describer> {
public:
  Describer(Exporter& out, Node& node) : out_(out), node_(node) {}

  void VisitExpr(const clang::Expr* expression) {
    node_.constant = constant_of(out_, *expression);
    if (node_.constant) {
      node_.kind = Kind::Literal;
      return;
    }
    for (const clang::Stmt* child : expression->children())
      node_.children.push_back(export_statement(out_, child));
  }
  void VisitFloatingLiteral(const clang::FloatingLiteral* number) {
    node_.kind = Kind::Literal;
    node_.real = number->getValueAsApproximateDouble();
  }
  void VisitStringLiteral(const clang::StringLiteral* text) {
    node_.kind = Kind::Literal;
    node_.text = text->getCharByteWidth() == 1 ? text->getString() : "";
  }
  void VisitCXXNullPtrLiteralExpr(const clang::Expr* /*null*/) { node_.kind = Kind::Null; }
  void VisitGNUNullExpr(const clang::Expr* /*null*/) { node_.kind = Kind::Null; }
  void VisitCXXThisExpr(const clang::Expr* /*self*/) { node_.kind = Kind::This; }
  void VisitCXXThrowExpr(const clang::CXXThrowExpr* raise) {
    set(Kind::Throw, {raise->getSubExpr()});
  }

  void VisitDeclRefExpr(const clang::DeclRefExpr* name) {
    if (is_corrected(name->getLocation()))
      return;
    name_declaration(*name->getDecl(), *name);
    for (const clang::TemplateArgumentLoc& argument : name->template_arguments()) {
      if (const clang::TypeSourceInfo* type = argument.getTypeSourceInfo())
        node_.is_damaged |= is_guessed(out_, type->getType());
    }
  }
  void VisitMemberExpr(const clang::MemberExpr* member) {
    if (is_opaque(member->getType()) && !isa<clang::FieldDecl>(member->getMemberDecl())) {
      node_.kind = Kind::Member;
      node_.text = member->getMemberDecl()->getNameAsString();
      node_.children = {object(member->getBase(), member->isArrow())};
      return;
    }
    if (!isa<clang::FieldDecl>(member->getMemberDecl())) {
      name_declaration(*member->getMemberDecl(), *member);
      return;
    }
    node_.children = {object(member->getBase(), member->isArrow())};
    if (is_corrected(member->getMemberLoc()))
      return;
    node_.kind = Kind::Member;
    node_.variable = export_variable(out_, *member->getMemberDecl());
    node_.is_damaged = out_.damaged.contains(member->getMemberDecl());
  }
  void VisitCXXDependentScopeMemberExpr(const clang::CXXDependentScopeMemberExpr* member) {
    name_unresolved_member(*member, member->getMember());
  }
  void VisitUnresolvedMemberExpr(const clang::UnresolvedMemberExpr* member) {
    name_unresolved_member(*member, member->getMemberName());
  }
  void VisitArraySubscriptExpr(const clang::ArraySubscriptExpr* element) {
    const bool is_open = element->isTypeDependent();
    set(Kind::Subscript, {is_open ? element->getLHS() : element->getBase(),
                          is_open ? element->getRHS() : element->getIdx()});
    // Until the array's type is known, Clang leaves the index as a reference.
    if (is_open && node_.children.back() != NodeId::None)
      out_.tree.nodes[static_cast<std::size_t>(node_.children.back())].use = Node::Use::Value;
  }

  void VisitUnaryOperator(const clang::UnaryOperator* operation) {
    const clang::UnaryOperatorKind op = operation->getOpcode();
    set(op == clang::UO_Deref                 ? Kind::Dereference
        : op == clang::UO_AddrOf              ? Kind::AddressOf
        : operation->isIncrementDecrementOp() ? Kind::Increment
                                              : Kind::Unary,
        {operation->getSubExpr()});
    node_.text = clang::UnaryOperator::getOpcodeStr(op).take_front(1);
    node_.flag = operation->isPostfix();
  }
  void VisitBinaryOperator(const clang::BinaryOperator* operation) {
    set(operation->isAssignmentOp() ? Kind::Assign : Kind::Binary,
        {operation->getLHS(), operation->getRHS()});
    node_.text = operation->getOpcodeStr().drop_back(operation->isAssignmentOp() ? 1 : 0);
  }
  void VisitConditionalOperator(const clang::ConditionalOperator* choice) {
    set(Kind::Conditional, {choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr()});
  }
  void VisitCastExpr(const clang::CastExpr* conversion) {
    set(conversion->getCastKind() == clang::CK_NullToPointer ? Kind::Null : Kind::Cast,
        {conversion->getSubExpr()});
    node_.flag = isa<clang::ExplicitCastExpr>(conversion);
  }
  void VisitUnaryExprOrTypeTraitExpr(const clang::UnaryExprOrTypeTraitExpr* size) {
    set(Kind::SizeOf, {size->isArgumentType() ? nullptr : size->getArgumentExpr()});
    node_.is_damaged = is_guessed(out_, size->getTypeOfArgument()) || has_errors(*size);
    node_.constant = constant_of(out_, *size);
  }

  void VisitCallExpr(const clang::CallExpr* call) {
    if (const auto* method = dyn_cast<clang::CXXMemberCallExpr>(call);
        method && method->getMethodDecl() && is_opaque(method->getObjectType())) {
      set(Kind::Unknown, {method->getImplicitObjectArgument()});
      if (!isa<clang::CXXConversionDecl>(method->getMethodDecl()))
        set(Kind::Call, {call->getArgs(), call->getNumArgs()});
      return;
    }
    describe_call(*call->getCallee(), {call->getArgs(), call->getNumArgs()});
    const clang::FunctionDecl* callee = call->getDirectCallee();
    if (callee && callee->isConstexpr() && node_.function != FunctionId::None)
      node_.constant = constant_of(out_, *call);
  }
  void VisitCXXOperatorCallExpr(const clang::CXXOperatorCallExpr* call) {
    if (call->isTypeDependent() && describe_dependent_operator(*call))
      return;
    if (const clang::FunctionDecl* callee = call->getDirectCallee();
        out_.has_opaque_types && callee && qualified_name(*callee).starts_with(opaque_namespace))
      return describe_opaque_operator(*call);
    VisitCallExpr(call);
    node_.flag = llvm::isa_and_nonnull<clang::CXXMethodDecl>(call->getDirectCallee());
  }
  void VisitCUDAKernelCallExpr(const clang::CUDAKernelCallExpr* launch) {
    Node call = node_;
    Describer(out_, call).VisitCallExpr(launch);
    node_.kind = Kind::Launch;
    node_.children = {add_node(out_, std::move(call))};
    for (const clang::Expr* operand : launch->getConfig()->arguments())
      node_.children.push_back(export_expression(out_, operand));
  }
  /// A call that failed keeps its callee and its arguments.
  void VisitRecoveryExpr(const clang::RecoveryExpr* broken) {
    const llvm::ArrayRef<const clang::Expr*> parts = broken->subExpressions();
    const auto* name =
        parts.empty() ? nullptr : dyn_cast<clang::DeclRefExpr>(parts[0]->IgnoreParenImpCasts());
    if (!parts.empty() && (isa<clang::UnresolvedLookupExpr>(parts[0]) ||
                           (name && isa<clang::FunctionDecl>(name->getDecl())))) {
      describe_call(*parts[0], parts.drop_front());
      note_miscount(out_, *broken, parts);
    } else {
      VisitExpr(broken);
    }
    node_.is_damaged = true;
  }

  void VisitCXXConstructExpr(const clang::CXXConstructExpr* creation) {
    set(Kind::Construct, {creation->getArgs(), creation->getNumArgs()});
    if (is_opaque(creation->getType()))
      node_.kind = Kind::Unknown;
    else if (!has_damaged_child() && !is_guessed(out_, creation->getType()))
      node_.function = export_function(out_, *creation->getConstructor());
  }
  void VisitCXXUnresolvedConstructExpr(const clang::CXXUnresolvedConstructExpr* creation) {
    set(Kind::Construct, {creation->arg_begin(), creation->arg_end()});
  }
  void VisitInitListExpr(const clang::InitListExpr* list) { describe_list(*list, list->inits()); }
  void VisitCXXParenListInitExpr(const clang::CXXParenListInitExpr* list) {
    describe_list(*list, list->getInitExprs());
  }
  void VisitCXXNewExpr(const clang::CXXNewExpr* creation) {
    const clang::FunctionDecl* allocator = creation->getOperatorNew();
    // Placement `new` writes through the pointer that it is given.
    if (allocator && allocator->isReservedGlobalPlacementOperator())
      return VisitExpr(creation);
    set(Kind::New, {creation->getArraySize().value_or(nullptr), creation->getInitializer()});
    node_.flag =
        allocator && allocator->isReplaceableGlobalAllocationFunction() && !allocator->hasBody();
  }
  void VisitLambdaExpr(const clang::LambdaExpr* lambda) {
    node_.kind = Kind::Lambda;
    node_.function = export_function(out_, *lambda->getCallOperator());
    node_.text = lambda->getCaptureDefault() == clang::LCD_ByRef    ? "&"
                 : lambda->getCaptureDefault() == clang::LCD_ByCopy ? "="
                                                                    : "";
    for (const clang::LambdaCapture& capture : lambda->captures()) {
      if (capture.capturesVLAType())
        continue;
      const clang::LambdaCaptureKind how = capture.getCaptureKind();
      node_.children.push_back(
          add_node(out_, {.kind = Kind::Capture,
                          .flag = how == clang::LCK_ByRef || how == clang::LCK_This,
                          .range = out_.seen.range_of(capture.getLocation()),
                          .variable = capture.capturesVariable()
                                          ? export_variable(out_, *capture.getCapturedVar())
                                          : VariableId::None}));
    }
  }

  bool has_damaged_child() const {
    return llvm::any_of(node_.children, [&](NodeId child) { return out_.tree[child].is_damaged; });
  }

private:
  void set(Kind kind, llvm::ArrayRef<const clang::Expr*> operands) {
    node_.kind = kind;
    for (const clang::Expr* operand : operands)
      node_.children.push_back(export_expression(out_, operand));
  }

  bool has_errors(const clang::Expr& expression) {
    return out_.seen.has_errors() &&
           !out_.seen.errors_in(out_.seen.range_of(expression.getSourceRange())).empty();
  }

  /// Clang goes on with the nearest name that it knows.
  bool is_corrected(clang::SourceLocation name) {
    node_.is_damaged |= out_.seen.has_error_at(name);
    return node_.is_damaged;
  }

  NodeId object(const clang::Expr* base, bool is_pointer) {
    const NodeId value = base ? export_expression(out_, base)
                              : add_node(out_, {.kind = Kind::This, .range = node_.range});
    if (!is_pointer)
      return value;
    const Type& pointer = out_.tree[out_.tree[value].type];
    const TypeId pointee = base && base->getType()->isPointerType()
                               ? export_type(out_, base->getType()->getPointeeType())
                               : pointer.element;
    const Node& inner = out_.tree[value];
    return add_node(out_, {.kind = Kind::Dereference,
                           .use = out_.tree[pointee].is_const ? Node::Use::ConstReference
                                                              : Node::Use::Reference,
                           .is_damaged = inner.is_damaged,
                           .type = inner.is_damaged ? TypeId::None : pointee,
                           .range = inner.range,
                           .children = {value}});
  }

  void name_declaration(const clang::ValueDecl& declaration, const clang::Expr& use) {
    if (const auto* function = dyn_cast<clang::FunctionDecl>(&declaration)) {
      node_.kind = Kind::Function;
      node_.function = export_function(out_, *function);
      return;
    }
    if (isa<clang::VarDecl, clang::BindingDecl, clang::NonTypeTemplateParmDecl>(declaration)) {
      node_.kind = Kind::Variable;
      node_.variable = export_variable(out_, declaration);
      node_.is_damaged = out_.damaged.contains(&declaration);
    }
    if (node_.kind != Kind::Variable || declaration.getType().isConstQualified())
      node_.constant = constant_of(out_, use);
    if (node_.kind != Kind::Variable && node_.constant)
      node_.kind = Kind::Literal;
  }

  template <typename Member>
  void name_unresolved_member(const Member& member, clang::DeclarationName name) {
    node_.kind = Kind::Member;
    node_.text = name.getAsString();
    note_long_argument(out_, name, member.template_arguments());
    // A name with no object may yet be a static member.
    node_.children = {member.isImplicitAccess() ? NodeId::None
                                                : object(member.getBase(), member.isArrow())};
  }

  void name_overloads(const clang::OverloadExpr& overloads) {
    node_.text = overloads.getName().getAsString();
    node_.constant = overloads.getNumTemplateArgs();
    for (const clang::NamedDecl* overload : overloads.decls()) {
      const clang::FunctionDecl* function = overload->getUnderlyingDecl()->getAsFunction();
      if (!function)
        continue;
      node_.text = qualified_name(*function);
      if (out_.seen.origin_of(function->getLocation()) != Origin::System)
        node_.candidates.push_back(export_function(out_, *function));
    }
  }

  void describe_call(const clang::Expr& written, llvm::ArrayRef<const clang::Expr*> arguments) {
    const clang::Expr* callee = written.IgnoreParenImpCasts();
    const auto* member = dyn_cast<clang::MemberExpr>(callee);
    const auto* name = dyn_cast<clang::DeclRefExpr>(callee);
    const clang::ValueDecl* named = member ? member->getMemberDecl()
                                    : name ? name->getDecl()
                                           : nullptr;
    const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(named);
    const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(named);
    if (const auto* overloads = dyn_cast<clang::UnresolvedLookupExpr>(callee)) {
      name_overloads(*overloads);
    } else if (!function || (member && method && method->isInstance())) {
      node_.flag = true;
      node_.children = {function ? object(member->getBase(), member->isArrow())
                                 : export_expression(out_, callee)};
    }
    set(Kind::Call, arguments);
    if (!function)
      return;
    if (member)
      note_long_argument(out_, function->getDeclName(), member->template_arguments());
    // The overload and the template arguments that Clang chose may rest on a guessed type.
    if (is_corrected(callee->getExprLoc()) || (name && has_errors(*name)) ||
        has_guessed_arguments(name)) {
      node_.is_damaged = true;
    } else if (has_damaged_child() && (function->isTemplateInstantiation() || method)) {
      node_.text = qualified_name(*function);
      node_.candidates = {};
    } else {
      node_.function = export_function(out_, *function);
    }
  }

  bool has_guessed_arguments(const clang::DeclRefExpr* name) {
    return name && llvm::any_of(name->template_arguments(),
                                [&](const clang::TemplateArgumentLoc& argument) {
                                  return argument.getTypeSourceInfo() &&
                                         is_guessed(out_, argument.getTypeSourceInfo()->getType());
                                });
  }

  /// In a template, `a += b` is a call as soon as any `operator+=` is in sight.
  bool describe_dependent_operator(const clang::CXXOperatorCallExpr& call) {
    const clang::OverloadedOperatorKind op = call.getOperator();
    const llvm::StringRef spelling = clang::getOperatorSpelling(op);
    if (op == clang::OO_PlusPlus || op == clang::OO_MinusMinus) {
      set(Kind::Increment, {call.getArg(0)});
      node_.text = spelling.take_front(1);
      node_.flag = call.getNumArgs() == 2;
    } else if (call.isInfixBinaryOp()) {
      set(call.isAssignmentOp() ? Kind::Assign : Kind::Binary, {call.getArg(0), call.getArg(1)});
      node_.text = spelling.drop_back(call.isAssignmentOp() ? 1 : 0);
    } else if (call.getNumArgs() == 1 && op != clang::OO_Call && op != clang::OO_Arrow) {
      set(op == clang::OO_Star  ? Kind::Dereference
          : op == clang::OO_Amp ? Kind::AddressOf
                                : Kind::Unary,
          {call.getArg(0)});
      node_.text = spelling;
    }
    return node_.kind != Kind::Unknown;
  }

  /// Its result is unknown. A call may do anything, unless its library only computes.
  void describe_opaque_operator(const clang::CXXOperatorCallExpr& call) {
    const clang::OverloadedOperatorKind op = call.getOperator();
    const llvm::ArrayRef<const clang::Expr*> operands(call.getArgs(), call.getNumArgs());
    if (call.isAssignmentOp() || op == clang::OO_PlusPlus || op == clang::OO_MinusMinus) {
      describe_dependent_operator(call);
    } else if (op == clang::OO_Call) {
      const bool only_computes = call.getDirectCallee()->hasAttr<clang::PureAttr>();
      set(only_computes ? Kind::Unknown : Kind::Call, operands);
    } else {
      set(Kind::Unknown, operands);
    }
    // What a subscript names may be written.
    if (op == clang::OO_Subscript)
      out_.tree.nodes[static_cast<std::size_t>(node_.children.front())].use = node_.use;
  }

  void describe_list(const clang::Expr& list, llvm::ArrayRef<clang::Expr*> items) {
    set(Kind::List, items);
    const clang::CXXRecordDecl* record = list.getType()->getAsCXXRecordDecl();
    if (!record || !record->hasDefinition() || record->isUnion() || list.isTypeDependent())
      return;
    std::vector<VariableId> targets(record->getNumBases());
    for (const clang::FieldDecl* field : record->fields()) {
      if (!field->isUnnamedBitField())
        targets.push_back(export_variable(out_, *field));
    }
    node_.children.resize(std::min(node_.children.size(), targets.size()));
    for (auto [item, target] : llvm::zip(node_.children, targets))
      item = add_node(out_, {.kind = Kind::Initialize, .variable = target, .children = {item}});
  }

  Exporter& out_;
  Node& node_;
};

/// Whether the `sizeof` of an opaque type goes into it, also through constants.
bool measures_opaque(Exporter& out, const clang::Stmt* part) {
  if (!part)
    return false;
  if (const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(part))
    return holds_opaque(size->getTypeOfArgument().getNonReferenceType());
  const auto* name = dyn_cast<clang::DeclRefExpr>(part);
  if (!name)
    return llvm::any_of(part->children(),
                        [&](const clang::Stmt* child) { return measures_opaque(out, child); });
  const clang::ValueDecl* named = name->getDecl();
  if (out.measures_opaque.try_emplace(named, false).second) {
    const auto* variable = dyn_cast<clang::VarDecl>(named);
    const bool measures =
        measures_opaque(out, variable ? variable->getAnyInitializer() : named->getBody());
    out.measures_opaque[named] = measures;
  }
  return out.measures_opaque[named];
}

Node::Use use_of(const Exporter& out, const clang::Expr& expression) {
  if (!expression.isGLValue() && !expression.isTypeDependent())
    return Node::Use::Value;
  return expression.getType().isConstant(out.context) ? Node::Use::ConstReference
                                                      : Node::Use::Reference;
}

} // namespace

std::optional<std::int64_t> constant_of(Exporter& out, const clang::Expr& expression) {
  clang::Expr::EvalResult result;
  if (expression.isInstantiationDependent() || expression.containsErrors() ||
      expression.getType().isNull() || !expression.getType()->isIntegralOrEnumerationType() ||
      !expression.EvaluateAsInt(result, out.context))
    return std::nullopt;
  if (out.has_opaque_types && measures_opaque(out, &expression))
    return std::nullopt;
  return result.Val.getInt().tryExtValue();
}

NodeId export_initializer(Exporter& out, const clang::Expr* initializer, clang::QualType type) {
  const auto* list = llvm::dyn_cast_or_null<clang::ParenListExpr>(initializer);
  if (!list)
    return export_expression(out, initializer);
  Node node{.kind = Kind::Construct,
            .type = export_type(out, type),
            .range = out.seen.range_of(list->getSourceRange())};
  for (unsigned i = 0; i < list->getNumExprs(); ++i)
    node.children.push_back(export_expression(out, list->getExpr(i)));
  return add_node(out, std::move(node));
}

NodeId export_expression(Exporter& out, const clang::Expr* expression) {
  if (!expression || expression->getType().isNull())
    return {};
  Node node{.use = use_of(out, *expression)};
  while (const clang::Expr* inner = wrapped_by(*expression))
    expression = inner;
  node.range = out.seen.range_of(expression->getSourceRange());
  node.is_lvalue = expression->isGLValue();
  Describer describer(out, node);
  describer.Visit(expression);
  node.is_damaged |= is_guessed(out, expression->getType()) || describer.has_damaged_child();
  if (node.is_damaged && node.kind != Kind::Call)
    node.constant.reset();
  // A cast and a constructor spell their type, whatever their operands are.
  const bool has_own_type = isa<clang::ExplicitCastExpr, clang::CXXConstructExpr>(expression);
  // The `float` that an opaque value converts to is only a stand-in.
  const bool is_stand_in = node.kind == Kind::Unknown && isa<clang::CXXMemberCallExpr>(expression);
  if ((!node.is_damaged || has_own_type) && !is_stand_in)
    node.type = export_type(out, expression->getType());
  return add_node(out, std::move(node));
}

} // namespace kernlint::cpp
