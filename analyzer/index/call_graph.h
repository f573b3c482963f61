// Joins the names of the files' outlines: a statement points to each global that it mentions, and
// an imported name to the definition that it stands for. A mention counts as a call, so callbacks,
// decorators and tables of functions need no special treatment.
//
// The graph errs towards more edges. A mention of a class counts as one of all its methods.
#pragma once

#include "analyzer/index/outline.h"
#include "analyzer/python/names/project.h"

#include <llvm/ADT/StringMap.h>

#include <map>
#include <set>

namespace kernlint::python {

/// What the names of methods and functions mean, as lists that are separated by spaces.
struct KnownNames {
  /// The methods that a library calls for a user who never names them.
  std::string_view implicit_methods;
  /// The functions that make an array of a given shape.
  std::string_view array_makers;
};

struct IndexedProject {
  /// By path. A file that has none leads nowhere.
  std::map<std::string, const Outline*> outlines;
  const std::set<std::string>& checked;
  /// A dotted name with one of these parts is a framework's, or stands for one.
  std::set<std::string, std::less<>> framework_names;
  KnownNames names;
  /// Whether a module of this dotted name is known by its models.
  bool (*is_modelled)(std::string_view);
  /// Only the files around the checked ones have outlines: see `neighbourhood.h`.
  bool is_neighbourhood = false;
};

using NodeId = std::uint32_t;

struct CallGraph {
  /// These spread from each node to all that mention it.
  enum Mark : std::uint8_t {
    ReachesFramework = 1,
    ReachesCheckedFile = 2,
    ReachesBoth = ReachesFramework | ReachesCheckedFile,
    /// It reaches a file that has no outline.
    ReachesUnreadFile = 4,
  };
  struct Module;

  /// A top-level statement, a method, or a dotted name that one of those mentions.
  struct Node {
    std::uint8_t marks = 0;
    /// Those that mention it. A method has one, which is its class.
    std::vector<NodeId> users;
    /// The module whose statement or name it is. For a package, a checked module within it.
    const Module* home = nullptr;
    /// Null for a name.
    const Outline::Part* part = nullptr;
    /// Of a class: its methods are the nodes that follow it.
    std::uint32_t methods = 0;
    /// It stands for a whole package, which is passed around.
    bool is_package = false;

    bool is_statement() const { return part && part->kind != Outline::Part::Kind::Method; }
  };

  /// What an import binds to one variable: `member` of `module`, or the module itself.
  struct Imported {
    /// Null outside the project.
    Module* module = nullptr;
    llvm::StringRef member;
    bool is_framework = false;
    /// Only a folder on its path has a framework's name, as in `other.triton.ops`.
    bool is_namesake = false;
  };

  struct Module {
    ModulePlace place;
    const Outline* outline = nullptr;
    bool is_checked = false;
    std::vector<NodeId> statements;
    llvm::StringMap<std::vector<NodeId>> definitions;
    llvm::StringMap<std::vector<Imported>> imports;
    std::vector<Imported> star_imports;
    /// A node for each dotted name that was asked for. The empty name is the whole module.
    llvm::StringMap<NodeId> names;
  };

  std::vector<Node> nodes;
  std::map<ModulePlace, Module> modules;
  /// The nodes that name a framework itself, and those of the checked files.
  std::vector<NodeId> at_frameworks;
  std::vector<NodeId> in_checked_files;
};

CallGraph build_call_graph(Project& project, const IndexedProject& indexed);

} // namespace kernlint::python
