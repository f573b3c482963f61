// Numba's functions that tell of the thread, or draw random numbers. The
// numbers have Numba's distributions, and are other numbers.
#include "backends/python/context.h"

namespace kernlint::backends::emit {
namespace {

std::optional<Term> draw(Context& cx, bool is_numpy, std::string_view name, const Call& call) {
  const auto real = [&](std::size_t position, std::string_view otherwise) {
    return position < call.size()
               ? cast(as_number(term_for(cx, call.at(position)), call.span), dtypes::float64)
               : std::string(otherwise);
  };
  const auto whole = [&](std::size_t position) {
    return as_integer(cx, term_for(cx, call.at(position)), call.span).code;
  };
  const Type type = number_type(dtypes::float64);
  if (name == "seed")
    return Term();
  // A further argument asks for an array.
  call.allow(is_one_of(name, "uniform normal gauss randint") ? 2 : 0);
  if (name == "randint")
    return Term{concat("kl::random_integer(HERE, ", call.size() == 1 ? "0" : whole(0), ", ",
                       whole(call.size() == 1 ? 0 : 1), is_numpy ? ")" : " + 1)"),
                number_type(dtypes::int64)};
  if (is_one_of(name, "random rand random_sample uniform"))
    return Term{concat("[](double low, double high) { return low + (high - low) * "
                       "kl::random_fraction(); }(",
                       real(0, "0"), ", ", real(1, "1"), ')'),
                type};
  if (is_one_of(name, "randn standard_normal normal gauss"))
    return Term{concat('(', real(0, "0"), " + ", real(1, "1"), " * kl::random_normal())"), type};
  return std::nullopt;
}

} // namespace

std::optional<Term> call_with_state(Context& cx, const Call& call) {
  const auto [module, name] = llvm::StringRef(call.name).rsplit('.');
  if (is_one_of(module, "random numpy.random"))
    return draw(cx, module != "random", name, call);
  if (!module.starts_with("numba") || !is_one_of(name, "get_num_threads get_thread_id"))
    return std::nullopt;
  return Term{name == "get_thread_id" ? "kl::pool_thread()" : "kl::pool_size",
              number_type(dtypes::int64)};
}

} // namespace kernlint::backends::emit
