#include "analyzer/driver/cpp/python/calls.h"

#include "analyzer/frameworks/frameworks.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/names/bindings.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/source/search.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::driver {
namespace {

using namespace python;

constexpr std::string_view name_from_build = "TORCH_EXTENSION_NAME";

} // namespace

Extensions::Extensions(ProjectIndex& index) {
  std::set<std::string_view> words;
  for (const cpp::PythonBinding& binding : index.bindings()) {
    bindings_.emplace(binding.name, &binding);
    words.insert(binding.module);
  }
  if (words.erase(name_from_build) > 0) {
    built_ = index.extension_names();
    words.insert(built_.begin(), built_.end());
    words.insert("cpp_extension");
  }
  words_ = join(words, " ");
}

bool Extensions::may_be_called_in(std::string_view text) const {
  return contains_any(text, words_);
}

std::optional<ir::ForeignCall> Extensions::callee(std::string_view module, std::string_view name,
                                                  bool is_operator) const {
  using Convention = ir::ForeignCall::Convention;
  std::vector<const cpp::PythonBinding*> definitions;
  std::set<std::string> functions;
  for (const cpp::PythonBinding* binding :
       llvm::make_second_range(llvm::make_range(bindings_.equal_range(name)))) {
    const bool is_built =
        binding->module == name_from_build && (module.empty() || built_.contains(module));
    if (binding->is_operator != is_operator || (binding->module != module && !is_built))
      continue;
    if (binding->is_definition)
      definitions.push_back(binding);
    if (!binding->is_for_host && !binding->function.empty())
      functions.insert(binding->function);
  }
  if (definitions.size() != 1 || functions.size() != 1 || definitions[0]->is_unusual)
    return std::nullopt;
  return ir::ForeignCall{.convention = is_operator ? Convention::Operator : Convention::Function,
                         .function = *functions.begin(),
                         .parameters = definitions[0]->parameters};
}

std::map<Span, ir::ForeignCall> Extensions::find_calls(const ast::Module& tree) const {
  const Bindings& bindings = bindings_of(tree);
  std::map<Span, ir::ForeignCall> calls;
  ast::walk_all(tree.body, [&](const ast::Expr& expr) {
    const auto* call = expr.as<ast::Call>();
    if (!call)
      return;
    const auto* member = call->callee->as<ast::Attribute>();
    const auto* load = member ? bindings.value_of(*member->object).as<ast::Call>() : nullptr;
    const std::string qualified = bindings.qualified_name(*call->callee);
    llvm::StringRef path = qualified;
    const bool is_operator = path.consume_front("torch.ops.");
    if (is_operator)
      path.consume_back(".default");
    const auto [package, name] = path.rsplit('.');
    std::optional<ir::ForeignCall> found;
    if (load && bindings.qualified_name(*load->callee) == "torch.utils.cpp_extension.load")
      found = callee("", member->name, false);
    else if (!last_part(package).empty())
      found = callee(last_part(package), name, is_operator);
    if (found)
      calls.emplace(expr.span, std::move(*found));
  });
  return calls;
}

std::vector<ir::ForeignCall> evaluate_calls(const Workspace& workspace, const std::string& path,
                                            const std::map<Span, ir::ForeignCall>& listed) {
  ir::Interest interest;
  interest.foreign_calls = &listed;
  interest.cancellation = workspace.request.cancellation;
  ir::Facts facts = evaluate_file(workspace.project, all_models(), path, interest);
  const std::shared_ptr<const SizeTable> sizes = std::move(facts.sizes);
  std::vector<ir::ForeignCall> calls;
  for (ir::Site& site : facts.sites) {
    auto* call = std::any_cast<ir::ForeignCall>(&site.cases.front());
    if (call && site.cases.size() == 1 && site.is_certain && !site.failure_expected)
      calls.emplace_back(std::move(*call)).sizes = sizes;
  }
  return calls;
}

std::string to_string(const ir::ForeignCall& call) {
  const auto place = [](Span span) {
    return span ? concat(span.file->path(), ':', span.begin, '-', span.end) : "";
  };
  const auto describe = [&](const ir::ForeignCall::Argument& one) {
    const Tensor& tensor = one.tensor;
    return concat(place(one.origin), ' ', one.keyword, ' ', to_string(tensor.dtype),
                  to_string(tensor.extents),
                  to_string(Shape{one.integer, tensor.count, static_cast<int>(one.kind),
                                  static_cast<int>(tensor.device), tensor.dtype.weak,
                                  tensor.is_contiguous, one.has_rank}));
  };
  const auto declare = [](const ir::ForeignCall::Parameter& one) {
    return concat(one.name, one.has_default ? "=" : "", one.is_keyword_only ? "*" : "");
  };
  return concat(
      call.function, ' ', place(call.span), join(call.arguments, ",", describe),
      join(call.parameters, ",", declare), to_string(call.grid), to_string(call.block),
      to_string(Shape{call.shared_bytes, static_cast<int>(call.convention), call.is_open}),
      to_string(Shape(call.assumptions.begin(), call.assumptions.end())));
}

} // namespace kernlint::driver
