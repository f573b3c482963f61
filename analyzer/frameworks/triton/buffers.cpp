#include "analyzer/frameworks/triton/buffers.h"

#include "analyzer/python/evaluator/arrays/allocations.h"
#include "analyzer/python/evaluator/arrays/tensors.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/names/uses.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

namespace kernlint::triton {
namespace {

/// The `with` statements around a place, and what each enters.
std::vector<std::pair<Span, const ast::Expr*>> contexts_around(const ast::Function& function,
                                                               Span place) {
  std::vector<std::pair<Span, const ast::Expr*>> contexts;
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    if (const auto* with = stmt.as<ast::With>(); with && stmt.span.contains(place)) {
      for (const ast::With::Item& item : with->items)
        contexts.emplace_back(stmt.span, item.context);
    }
  });
  return contexts;
}

/// Whether it names the device of something other than that tensor. A constant, or what a call
/// gives, may well be the current one.
bool names_other_device(const ast::Call& call, std::string_view tensor) {
  const ast::Expr* device = call.arguments.empty() ? nullptr : call.arguments.front();
  return device && (device->as<ast::Name>() || device->as<ast::Attribute>()) &&
         !ast::has_name(*device, tensor);
}

/// The `torch.cuda.device(...)` that is entered after the allocation and before the launch.
Span device_switch(Context& cx, const ast::Function& function, const Allocation& allocation,
                   Span launch) {
  if (names_setting(tree_at(cx, launch), "set_device", function.span))
    return {};
  for (const auto& [statement, context] : contexts_around(function, launch)) {
    const auto* call = context->as<ast::Call>();
    if (call && imported_name(cx, *call->callee) == "torch.cuda.device" &&
        !statement.contains(allocation.span) &&
        names_other_device(*call, allocation.variable->as<ast::Name>()->id))
      return context->span;
  }
  return {};
}

bool is_left_on_host(Context& cx, const ast::Function& function, Value tensor,
                     const Allocation& allocation) {
  // A tensor with no elements has a null pointer, which any device accepts.
  return device_of(tensor) == Device::Host && known_storage(tensor) &&
         known_storage(tensor)->is_torch && count_of(cx, tensor) != 0 &&
         imported_name(cx, *allocation.call->callee).starts_with("torch.") &&
         !allocation.keyword("device") && !allocation.keyword("pin_memory") &&
         contexts_around(function, allocation.span).empty();
}

/// Whether the file passes `device=` anywhere, and so does not count on a default device.
bool places_tensors(Context& cx, Span place) {
  bool found = false;
  ast::walk_with_functions(tree_at(cx, place).body, [&](const ast::Stmt& stmt) {
    const auto* assignment = stmt.as<ast::Assign>();
    const auto* call =
        assignment && assignment->value ? assignment->value->as<ast::Call>() : nullptr;
    found |= call && std::ranges::count(call->keywords, "device", &ast::Keyword::name) > 0;
  });
  return found;
}

bool is_method_of_autograd(Context& cx, const ast::Function& method) {
  bool found = false;
  ast::walk_with_functions(tree_at(cx, method.span).body, [&](const ast::Stmt& stmt) {
    const auto* type = stmt.as<ast::ClassDef>();
    found |= type && stmt.span.contains(method.span) &&
             std::ranges::any_of(type->bases, [&](const ast::Expr* base) {
               return is_one_of(imported_name(cx, *base),
                                "torch.autograd.Function torch.autograd.function.Function");
             });
  });
  return found;
}

} // namespace

bool is_raw_gradient(Context& cx, Value tensor) {
  const auto* opaque = tensor.as<Unknown>();
  const ast::Function* root = cx.stack.empty() ? nullptr : cx.stack.front();
  if (!opaque || !opaque->is_free || !root || root->name != "backward" || is_contiguous(cx, tensor))
    return false;
  const auto keeps_arguments = [&](const ast::Expr* decorator) {
    const auto* call = decorator->as<ast::Call>();
    return is_one_of(member_name(cx, call ? *call->callee : *decorator),
                     "staticmethod custom_bwd once_differentiable");
  };
  return std::ranges::count(root->parameters, opaque->name, &ast::Parameter::name) > 0 &&
         std::ranges::all_of(root->decorators, keeps_arguments) && is_method_of_autograd(cx, *root);
}

void check_devices(Context& cx, const Launch& launch) {
  const ast::Function* function = cx.frame ? cx.frame->function : nullptr;
  const auto is_suspect = [](Value one) {
    return one.as<Array>() && device_of(one) != Device::Unknown;
  };
  Values arguments;
  for (const Value argument : launch.arguments) {
    if (const auto* choice = argument.as<Choice>())
      std::ranges::transform(choice->alternatives, std::back_inserter(arguments),
                             &Alternative::value);
    else
      arguments.push_back(argument);
  }
  if (!function || !function->span.contains(launch.span) ||
      std::ranges::none_of(arguments, is_suspect))
    return;
  std::vector<std::pair<Value, Allocation>> allocations;
  Span placed;
  for (const Value argument : arguments) {
    if (const std::optional<Allocation> allocation = allocation_of(*function, argument)) {
      allocations.emplace_back(argument, *allocation);
      if (allocation->keyword("device") && device_of(argument) != Device::Host)
        placed = allocation->keyword("device")->span;
    }
  }
  for (const auto& [tensor, allocation] : allocations) {
    const std::string name(allocation.variable->as<ast::Name>()->id);
    const ast::Expr* device = allocation.keyword("device");
    const auto* text = device ? device->as<ast::StringLiteral>() : nullptr;
    const Span switched =
        text && text->value == "cuda" && contexts_around(*function, allocation.span).empty()
            ? device_switch(cx, *function, allocation, launch.span)
            : Span();
    if (switched)
      record(
          cx, {allocation.span},
          WrongDevice{WrongDevice::Kind::DefaultGpu, name, allocation.span, launch.span, switched});
    else if (is_left_on_host(cx, *function, tensor, allocation) &&
             (placed || places_tensors(cx, launch.span)))
      record(cx, {allocation.span},
             WrongDevice{WrongDevice::Kind::Host, name, allocation.span, launch.span, placed});
  }
}

} // namespace kernlint::triton
