// Graphs of kernels, which are recorded once and run at each `submit`.
//
// A node passes its functor what the dispatch of the same name would, through `Model::invoke`.
// That call stands under `is_on_device()`, because the host only records it.
#pragma once

struct CUgraph_st;
struct CUgraphExec_st;

// clang-format off
namespace Kokkos {

namespace Experimental {

struct TypeErasedTag {};
template <class... Tag> struct ThenPolicy { using work_tag = Model::First<Model::Tagging, void, Tag...>; };

template <class Space, class Kernel = TypeErasedTag, class Predecessor = TypeErasedTag> struct GraphNodeRef {
  using execution_space = Space;
  using Next = GraphNodeRef<Space>;
  GraphNodeRef();
  template <class... Other> GraphNodeRef(const GraphNodeRef<Space, Other...>&);

  template <class Policy, class Functor> Next then_parallel_for(const Policy&, const Functor& functor) const {
    if (Model::is_on_device())
      Model::pass(functor, typename Model::Passes<Policy>::type());
    return {};
  }
  template <class Policy, class Functor>
  Next then_parallel_for(const std::string&, const Policy&, const Functor& functor) const {
    if (Model::is_on_device())
      Model::pass(functor, typename Model::Passes<Policy>::type());
    return {};
  }
  template <class Policy, class Functor, class Result>
  Next then_parallel_reduce(const Policy& policy, const Functor& functor, const Result& result) const {
    if (Model::is_on_device())
      Model::accumulate(policy, functor, result);
    return {};
  }
  template <class Policy, class Functor, class Result>
  Next then_parallel_reduce(const std::string&, const Policy& policy, const Functor& functor, const Result& result) const {
    if (Model::is_on_device())
      Model::accumulate(policy, functor, result);
    return {};
  }
  /// The last argument is a functor that runs once: on the device, on the host, or to record a stream.
  template <class... Arguments> Next then(const Arguments&...) const;
  template <class... Arguments> Next then_host(const Arguments&...) const;
  template <class Functor> Next cuda_capture(const Space&, const Functor&) const;
};
template <class First, class... More>
GraphNodeRef<typename First::execution_space> when_all(const First&, const More&...);

template <class Space = Cuda> struct Graph {
  using execution_space = Space;
  using graph = Graph;
  using root_t = GraphNodeRef<Space>;
  Graph(const Space& = Space());
  const Space& get_execution_space() const;
  root_t root_node() const;
  void instantiate(), submit(const Space& = Space()) const;
  ::CUgraph_st* native_graph();
  ::CUgraphExec_st* native_graph_exec();
};
template <class Space, class Builder> Graph<Space> create_graph(Space, Builder&& builder) {
  builder(GraphNodeRef<Space>());
  return {};
}
template <class Space = Cuda, class Builder, Model::If<!is_execution_space_v<Model::Plain<Builder>>> = 0>
Graph<Space> create_graph(Builder&& builder) {
  builder(GraphNodeRef<Space>());
  return {};
}
template <class Space = Cuda, Model::If<is_execution_space_v<Space>> = 0> Graph<Space> create_graph(const Space& = Space());

} // namespace Experimental

} // namespace Kokkos
// clang-format on
