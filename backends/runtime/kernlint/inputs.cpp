#include <algorithm>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <kernlint/inputs.h>
#include <kernlint/narrow_floats.h>
#include <kernlint/regions.h>
#include <map>
#include <numeric>
#include <random>

namespace kernlint {
namespace {

std::map<std::string, std::string>& options() {
  static auto& all = *new std::map<std::string, std::string>();
  return all;
}

std::deque<Buffer> buffers;

std::string required(const std::string& name) {
  if (!option(name))
    give_up("the command line gives no `" + name + "=`");
  return option(name);
}

/// Removes what stands before the first `mark`, and the mark.
std::string take(std::string& text, char mark) {
  const std::size_t end = text.find(mark);
  std::string part = text.substr(0, end);
  text.erase(0, end == std::string::npos ? end : end + 1);
  return part;
}

/// The C library passes these to the functions that run before `main`. The initialisers of a
/// kernel's globals already need the size of its shared memory.
__attribute__((constructor(101))) void read_command_line(int count, char** words) {
  for (int i = 1; i < count; ++i) {
    std::string word = words[i];
    const std::string name = take(word, '=');
    options()[name] = word;
  }
}

template <class T>
void store(const std::vector<double>& values, void* data) {
  std::transform(values.begin(), values.end(), static_cast<T*>(data), [](double value) {
    if constexpr (std::is_floating_point_v<T>)
      return static_cast<T>(value);
    else
      return static_cast<T>(static_cast<Index>(value));
  });
}

void store_all(Element element, std::vector<double> values, void* data) {
  if (element.kind == 'f' && element.bytes > 2)
    return element.bytes == 4 ? store<float>(values, data) : store<double>(values, data);
  for (double& value : values) {
    if (element.kind == 'f' || element.kind == 'B')
      value = (element.kind == 'f' ? float16 : bfloat16).encode(value);
  }
  switch (element.bytes) {
  case 1: return store<std::int8_t>(values, data);
  case 2: return store<std::int16_t>(values, data);
  case 4: return store<std::int32_t>(values, data);
  default: return store<std::int64_t>(values, data);
  }
}

/// Random numbers that are the same with every standard library. The C++ standard fixes what an
/// engine gives, but not what its distributions and `std::shuffle` do, so those are not used.
class Chance {
public:
  explicit Chance(const std::string& name) {
    const std::string text = (option("--seed") ? option("--seed") : "0") + (':' + name);
    std::seed_seq seed(text.begin(), text.end());
    engine_.seed(seed);
  }
  Index below(Index count) {
    return static_cast<Index>(engine_() % static_cast<std::uint64_t>(std::max<Index>(count, 1)));
  }
  void shuffle(std::vector<double>& values) {
    for (std::size_t i = values.size(); i > 1; --i)
      std::swap(values[i - 1], values[static_cast<std::size_t>(below(static_cast<Index>(i)))]);
  }

private:
  std::mt19937_64 engine_;
};

/// Floats are short, so that sums of them are mostly exact. An integer's range includes its end.
void fill_range(std::vector<double>& values, double low, double high, bool is_real, Chance chance) {
  constexpr Index steps = 1024;
  for (double& value : values) {
    value = is_real ? low + ((high - low) * static_cast<double>(chance.below(steps)) / steps)
                    : low + static_cast<double>(chance.below(static_cast<Index>(high - low) + 1));
  }
}

/// The first and the last index are among them. Values repeat only where they must, and then as far
/// apart as they can: each run of `count` values holds each index once.
void fill_distinct(std::vector<double>& values, Index count, Chance chance) {
  const auto size = static_cast<Index>(values.size());
  std::vector<double> run(static_cast<std::size_t>(std::min(size, count)));
  const auto length = static_cast<Index>(run.size());
  for (Index i = 0; i < length; ++i)
    run[static_cast<std::size_t>(i)] =
        static_cast<double>(length == 1 ? count - 1 : i * (count - 1) / (length - 1));
  for (Index start = 0; start < size; start += length) {
    chance.shuffle(run);
    std::copy_n(run.begin(), std::min(length, size - start), values.begin() + start);
  }
}

void fill_repeats(std::vector<double>& values, Index count, Chance chance) {
  for (double& value : values)
    value = static_cast<double>(chance.below(count));
  if (values.size() > 1)
    values[0] = values[1];
}

void fill_offsets(std::vector<double>& values, Index last, Chance chance) {
  for (double& value : values)
    value = static_cast<double>(chance.below(last + 1));
  std::sort(values.begin(), values.end());
  if (!values.empty()) {
    values.back() = static_cast<double>(last);
    values.front() = 0;
  }
}

/// The elements of a `.npy` file are its last bytes.
void fill_from_file(const Buffer& buffer, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const auto bytes = static_cast<std::streamsize>(buffer.bytes());
  if (!file.seekg(-bytes, std::ios::end) || !file.read(static_cast<char*>(buffer.data), bytes))
    give_up(path + " cannot be read");
}

void fill(const Buffer& buffer, const std::string& kind, std::string rest) {
  if (kind == "file")
    return fill_from_file(buffer, rest);
  const double first = std::strtod(take(rest, ':').c_str(), nullptr);
  const auto count = std::max<Index>(static_cast<Index>(first), 1);
  // A large launch runs its first blocks and its last, so the middle of a large array stays zero.
  constexpr Index max_drawn = Index{1} << 17U;
  const bool has_gap = kind == "range" && buffer.count() > 2 * max_drawn;
  std::vector<double> values(static_cast<std::size_t>(has_gap ? max_drawn : buffer.count()));
  const Chance chance(buffer.name);
  if (kind == "range")
    fill_range(values, first, std::strtod(rest.c_str(), nullptr),
               buffer.element.kind == 'f' || buffer.element.kind == 'B', chance);
  else if (kind == "distinct")
    fill_distinct(values, count, chance);
  else if (kind == "repeats")
    fill_repeats(values, count, chance);
  else if (kind == "offsets")
    fill_offsets(values, static_cast<Index>(first), chance);
  else
    give_up("`" + kind + "` is no way to fill `" + buffer.name + '`');
  store_all(buffer.element, values, buffer.data);
  if (has_gap)
    store_all(buffer.element, values,
              static_cast<char*>(buffer.data) + buffer.bytes() -
                  (max_drawn * buffer.element.bytes));
}

} // namespace

Index Buffer::count() const {
  return std::accumulate(shape.begin(), shape.end(), Index{1}, std::multiplies<>());
}

const char* option(const std::string& name) {
  const auto found = options().find(name);
  return found == options().end() ? nullptr : found->second.c_str();
}

Index integer_input(const char* name) { return std::strtoll(required(name).c_str(), nullptr, 10); }

double real_input(const char* name) { return std::strtod(required(name).c_str(), nullptr); }

const Buffer& array_input(const char* name, Element element, Index width) {
  for (const Buffer& known : buffers) {
    if (known.name == name)
      return known;
  }
  std::string rest = required(name);
  Buffer buffer{name, element, {}, nullptr};
  for (std::string extents = take(rest, ':'); !extents.empty();)
    buffer.shape.push_back(std::strtoll(take(extents, 'x').c_str(), nullptr, 10));
  const std::string kind = take(rest, ':');
  if (kind == "same")
    return array_input(rest.c_str(), element, width);
  if (width > 1)
    buffer.shape.push_back(width);
  Region& region =
      new_region(name, buffer.bytes(), static_cast<std::size_t>(element.bytes * width));
  buffer.data = region.data;
  if (kind == "unwritten")
    region.mark_unwritten();
  else
    fill(buffer, kind, rest);
  return buffers.emplace_back(std::move(buffer));
}

void restart_inputs() { buffers.clear(); }

std::vector<const Buffer*> array_inputs() {
  std::vector<const Buffer*> all;
  all.reserve(buffers.size());
  for (const Buffer& buffer : buffers)
    all.push_back(&buffer);
  return all;
}

double draw_fraction() {
  constexpr Index steps = Index{1} << 53U;
  static Chance draws("");
  return static_cast<double>(draws.below(steps)) / steps;
}

void* allocate(Place place, Index count, Index element_bytes) {
  constexpr Index max_bytes = Index{1} << 30U;
  if (count > max_bytes / element_bytes)
    stop_at_refusal(place, "it allocates more than 1 GiB");
  return std::calloc(static_cast<std::size_t>(count) + 1, static_cast<std::size_t>(element_bytes));
}

} // namespace kernlint
