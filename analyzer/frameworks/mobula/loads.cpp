// `mobula.op.load`, and the one table of functions that all loads fill.
#include "analyzer/frameworks/mobula/python.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringRef.h>

namespace kernlint::mobula {
namespace {

using namespace python;

/// MobulaOP's own operators, which a load with no path prefers, and their functions.
constexpr std::string_view zoo = "Convolution FocalLoss IoULoss ROIAlign Softmax Sum Transpose";
constexpr std::string_view zoo_functions =
    "im2col col2im focal_loss_forward focal_loss_backward iou_loss_forward iou_loss_backward "
    "roi_align_forward roi_align_backward softmax_channel_forward softmax_batch_forward "
    "softmax_backward sum transpose_2d_ci transpose_2d_co";

using Table = std::map<std::string, Provided, std::less<>>;

struct Loads {
  struct Use {
    std::string name;
    Span span;
    bool failure_expected;
  };
  Table functions;
  /// Those of every operator in the project, loaded here or not. Filled when first needed.
  std::optional<std::multimap<std::string, Provided, std::less<>>> elsewhere;
  /// The folders that were loaded, and those that the zoo hid, each with its load.
  std::map<std::string, Span> folders;
  std::map<std::string, Span> hidden;
  std::vector<Use> unresolved;
  /// Some load may provide any name.
  bool is_open = false;
};

bool is_file(Context& cx, const std::string& path) {
  return cx.project.files().kind(path) == FileKind::File;
}

std::string file_of(const std::string& folder, std::string_view suffix) {
  return join_path(folder, concat(file_name(folder), suffix));
}

std::string script_of(Context& cx, const std::string& folder) {
  for (std::string path : {file_of(folder, ".py"), join_path(folder, "__init__.py")}) {
    if (is_file(cx, path))
      return path;
  }
  return {};
}

bool is_operator(Context& cx, const std::string& folder) {
  return is_file(cx, file_of(folder, ".cpp")) || !script_of(cx, folder).empty();
}

Operator read_file(Context& cx, const std::string& path) {
  const Result<const SourceFile*> file = cx.project.sources().get(path);
  return file ? read_operator(**file) : Operator{.flaws = {{}}};
}

void load_functions(Context& cx, const std::string& folder, Span span) {
  auto& loads = state_of<Loads>(cx);
  const std::string path = file_of(folder, ".cpp");
  loads.folders.try_emplace(folder, span);
  if (!is_file(cx, path))
    return;
  Operator loaded = read_file(cx, path);
  loads.is_open |= !loaded.flaws.empty();
  for (Declaration& declaration : loaded.declarations) {
    const std::string name = declaration.name;
    loads.functions[name] = {std::move(declaration), !loaded.flaws.empty()};
  }
  if (span)
    record(cx, {.place = span, .is_textual = true}, ir::Demand{path, "", span});
}

/// A relative path starts at the working directory. That is taken to be the script's folder, or
/// else one above it in the project.
std::string find_folder(Context& cx, const std::string& script, const std::string& relative) {
  const std::string top = find_project_root(cx.project.files(), script).folder;
  for (std::string start = parent_path(script); is_within(start, top); start = parent_path(start)) {
    if (std::string folder = absolute_path(relative, start); is_operator(cx, folder))
      return folder;
    if (start == "/")
      break;
  }
  return {};
}

void run_script(Context& cx, const std::string& folder) {
  const std::string script = script_of(cx, folder);
  if (!script.empty())
    load_module(cx, cx.project.place_of(script));
}

Value load(Context& cx, const Call& call) {
  auto& loads = state_of<Loads>(cx);
  const auto* name = call.argument(0, "module_name").as<String>();
  const Value given = call.argument(1, "path");
  const std::string script = call.span.file->path();
  if (!name || call.is_open() || (given && !given.as<String>())) {
    loads.is_open = true;
    return none(cx);
  }
  const std::string base = given ? given.as<String>()->text : "";
  const std::string relative =
      base.empty() || name->text.starts_with('/') ? name->text : concat(base, '/', name->text);
  const bool is_in_zoo =
      base.empty() && is_one_of(file_name('/' + name->text), zoo) && !name->text.starts_with('/');
  const std::string folder = find_folder(cx, script, is_in_zoo ? "opzoo/" + relative : relative);
  if (const std::string own = is_in_zoo ? find_folder(cx, script, relative) : "";
      !own.empty() && own != folder)
    loads.hidden.try_emplace(own, call.span);
  if (!folder.empty()) {
    load_functions(cx, folder, call.span);
    run_script(cx, folder);
  } else if (!is_in_zoo) {
    loads.is_open = true;
    const bool is_ours = is_within(absolute_path(relative, parent_path(script)),
                                   find_project_root(cx.project.files(), script).folder);
    record(cx, {call.span},
           MissingOperator{
               is_ours ? call.span : Span(),
               relative_path(absolute_path(relative, parent_path(script)), parent_path(script))});
  }
  return none(cx);
}

void gather(Context& cx, const std::string& folder, int depth, Loads& loads) {
  if (is_file(cx, file_of(folder, ".cpp")) && !loads.hidden.contains(folder)) {
    Operator loaded = read_file(cx, file_of(folder, ".cpp"));
    for (const Declaration& declaration : loaded.declarations)
      loads.elsewhere->emplace(declaration.name, Provided{declaration, !loaded.flaws.empty()});
  }
  const auto entries = cx.project.files().list(folder);
  for (const DirectoryEntry& entry :
       depth > 0 && entries ? *entries : std::vector<DirectoryEntry>()) {
    if (entry.kind == FileKind::Directory && !entry.name.starts_with('.') &&
        !is_one_of(entry.name, "build node_modules site-packages"))
      gather(cx, join_path(folder, entry.name), depth - 1, loads);
  }
}

/// The declaration of `name` in one of the folder's files with this extension.
Span find_declaration(Context& cx, const std::string& folder, std::string_view extensions,
                      std::string_view name) {
  const auto entries = cx.project.files().list(folder);
  for (const DirectoryEntry& entry : entries ? *entries : std::vector<DirectoryEntry>()) {
    if (!is_one_of(extension(entry.name), extensions))
      continue;
    for (const Declaration& declaration :
         read_file(cx, join_path(folder, entry.name)).declarations) {
      if (declaration.name == name)
        return declaration.name_span;
    }
  }
  return {};
}

void judge_unresolved(Context& cx, const ast::Module& /*tree*/) {
  auto& loads = state_of<Loads>(cx);
  if (loads.is_open || (loads.folders.empty() && loads.hidden.empty()))
    return;
  for (const Loads::Use& use : loads.unresolved) {
    if (loads.functions.contains(use.name))
      continue;
    UnknownFunction unknown{use.span, use.name};
    for (const auto& [name, function] : loads.functions)
      unknown.provided.emplace_back(name, function.declaration.name_span);
    for (const auto& [folder, load] : loads.folders) {
      unknown.in_header =
          unknown.in_header.or_else(find_declaration(cx, folder, ".h .hpp .cuh", use.name));
      unknown.load = unknown.load.or_else(load);
    }
    for (const auto& [folder, load] : loads.hidden) {
      if (const Span declaration = find_declaration(cx, folder, ".cpp", use.name))
        std::tie(unknown.hidden, unknown.load) = std::pair(declaration, load);
    }
    cx.failure_expected = use.failure_expected;
    record(cx, {use.span}, std::move(unknown));
  }
}

} // namespace

const Provided* find_function(Context& cx, std::string_view name, Span call) {
  auto& loads = state_of<Loads>(cx);
  // An operator's script runs after its own `.cpp` was loaded.
  const std::string& script = call.file->path();
  if (const std::string folder = parent_path(script); script == script_of(cx, folder) &&
                                                      !loads.folders.contains(folder) &&
                                                      is_file(cx, file_of(folder, ".cpp")))
    load_functions(cx, folder, {});
  if (const auto found = loads.functions.find(name); found != loads.functions.end())
    return &found->second;
  if (!loads.elsewhere) {
    constexpr int max_depth = 6;
    loads.elsewhere.emplace();
    gather(cx, find_project_root(cx.project.files(), script).folder, max_depth, loads);
  }
  const std::size_t providers = loads.elsewhere->count(name);
  if (providers == 0 && !is_one_of(name, zoo_functions) && !cx.muted)
    loads.unresolved.push_back({std::string(name), call.before('('), cx.failure_expected});
  return providers == 1 && !loads.is_open && !is_one_of(name, zoo_functions)
             ? &loads.elsewhere->find(name)->second
             : nullptr;
}

bool is_in_use(Context& cx) {
  return cx.externals.contains("mobula") || cx.externals.contains("mobula.func") ||
         cx.externals.contains("mobula.op");
}

void add_loads(Library& library) {
  library.add("mobula.op", "load", load);
  library.add("mobula.func", "bind", [](Context& cx, const Call& /*call*/) {
    state_of<Loads>(cx).is_open = true;
    return none(cx);
  });
  library.add_review(judge_unresolved);
}

} // namespace kernlint::mobula
