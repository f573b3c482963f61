#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <kernlint/outputs.h>
#include <kernlint/watch.h>
#include <utility>

namespace kernlint {
namespace {

struct Output {
  Buffer buffer;
  std::string bytes;

  double real(Index position) const {
    const char* place = bytes.data() + (position * buffer.element.bytes);
    float narrow = 0;
    double wide = 0;
    if (buffer.element.bytes == sizeof narrow)
      std::memcpy(&narrow, place, sizeof narrow);
    else
      std::memcpy(&wide, place, sizeof wide);
    return narrow + wide;
  }
};

std::vector<Output> outputs;

std::vector<Output> outputs_of(void (*run)()) {
  run();
  const Unwatched unwatched;
  for (const Buffer* input : array_inputs())
    add_output(*input);
  return std::exchange(outputs, {});
}

std::vector<Output> outputs_reversed(void (*run)()) {
  restart_inputs();
  reverse_order();
  return outputs_of(run);
}

void save(const Output& output, const std::string& folder) {
  const Element element = output.buffer.element;
  std::string header = std::string("{'descr': '<") + element.kind + std::to_string(element.bytes) +
                       "', 'fortran_order': False, 'shape': (";
  for (const Index extent : output.buffer.shape)
    header += std::to_string(extent) + ", ";
  header += ")}\n";
  std::ofstream file(folder + '/' + output.buffer.name + ".npy", std::ios::binary);
  file << "\x93NUMPY\x01" << '\0' << static_cast<char>(header.size()) << '\0' << header
       << output.bytes;
  if (!file.flush())
    give_up("the outputs cannot be written to " + folder);
}

/// The position of the first element that differs by more than a reduction's rounding, or -1.
Index first_difference(const Output& one, const Output& other) {
  const Index count = one.buffer.count();
  const Index bytes = one.buffer.element.bytes;
  if (one.buffer.shape != other.buffer.shape)
    return 0;
  if (one.buffer.element.kind != 'f') {
    const auto at = std::mismatch(one.bytes.begin(), one.bytes.end(), other.bytes.begin()).first;
    return at == one.bytes.end() ? -1 : (at - one.bytes.begin()) / bytes;
  }
  double scale = 1;
  for (Index i = 0; i < count; ++i)
    scale = std::isfinite(one.real(i)) ? std::max(scale, std::abs(one.real(i))) : scale;
  // A wide output may come of narrow sums.
  const double tolerance = scale * 1e-3;
  for (Index i = 0; i < count; ++i) {
    const double a = one.real(i);
    const double b = other.real(i);
    // A product may overflow or vanish in one order alone.
    if (std::isfinite(a) && std::isfinite(b) && std::abs(a - b) > tolerance)
      return i;
  }
  return -1;
}

} // namespace

void add_output(const Buffer& output) {
  outputs.push_back({output, std::string(static_cast<const char*>(output.data), output.bytes())});
}

void run_in_both_orders(void (*run)()) {
  const std::vector<Output> first = outputs_of(run);
  for (std::size_t i = 0; option("--save") && i < first.size(); ++i)
    save(first[i], option("--save"));
  const std::vector<Output> second = outputs_reversed(run);
  std::vector<Output> again;
  for (std::size_t i = 0; !is_unordered() && i < std::min(first.size(), second.size()); ++i) {
    const Index position = first_difference(first[i], second[i]);
    if (position < 0)
      continue;
    // A function may give the time that it took.
    if (again.empty())
      again = outputs_reversed(run);
    if (i < again.size() && again[i].bytes == first[i].bytes)
      Event("order").text("array", first[i].buffer.name).number("index", position).stop();
  }
  finish();
}

} // namespace kernlint
