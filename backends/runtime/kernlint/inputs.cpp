#include <algorithm>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <kernlint/inputs.h>
#include <map>
#include <numeric>
#include <optional>
#include <random>
#include <sys/mman.h>
#include <unistd.h>

namespace kernlint {
namespace {

constexpr std::size_t guard_bytes = std::size_t{64} << 20U;

std::map<std::string, std::string> options;
std::deque<Buffer> buffers;
bool guards_start = false;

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

void* guarded(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t rounded = (bytes + page - 1) / page * page;
  void* all = mmap(nullptr, rounded + (2 * guard_bytes), PROT_NONE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  char* start = static_cast<char*>(all) + guard_bytes;
  if (all == MAP_FAILED || mprotect(start, rounded, PROT_READ | PROT_WRITE) != 0)
    give_up("there is no memory for the inputs");
  return guards_start ? start : start + (rounded - bytes);
}

template <class T>
void store(const Buffer& buffer, const std::vector<double>& values) {
  std::transform(values.begin(), values.end(), static_cast<T*>(buffer.data), [](double value) {
    if constexpr (std::is_floating_point_v<T>)
      return static_cast<T>(value);
    else
      return static_cast<T>(static_cast<Index>(value));
  });
}

void store_all(const Buffer& buffer, const std::vector<double>& values) {
  if (buffer.element.kind == 'f')
    return buffer.element.bytes == 4 ? store<float>(buffer, values) : store<double>(buffer, values);
  switch (buffer.element.bytes) {
  case 1: return store<std::int8_t>(buffer, values);
  case 2: return store<std::int16_t>(buffer, values);
  case 4: return store<std::int32_t>(buffer, values);
  default: return store<std::int64_t>(buffer, values);
  }
}

/// The standard fixes what the engine gives, but not what its distributions and `shuffle` do.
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

/// It is made before any lane runs, since a guarded local would make lanes wait for each other.
std::optional<Chance> draws;

/// Floats are short, so that sums of them are mostly exact. An integer's range includes its end.
void fill_range(std::vector<double>& values, double low, double high, bool is_real, Chance chance) {
  constexpr Index steps = 1024;
  for (double& value : values) {
    value = is_real ? low + ((high - low) * static_cast<double>(chance.below(steps)) / steps)
                    : low + static_cast<double>(chance.below(static_cast<Index>(high - low) + 1));
  }
}

/// The first and the last index are among them. Values repeat only where they must.
void fill_distinct(std::vector<double>& values, Index count, Chance chance) {
  const auto size = static_cast<Index>(values.size());
  for (Index i = 0; i < size; ++i) {
    const Index spread = size == 1 ? count - 1 : i * (count - 1) / (size - 1);
    values[static_cast<std::size_t>(i)] = static_cast<double>(size > count ? i % count : spread);
  }
  chance.shuffle(values);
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
  std::vector<double> values(static_cast<std::size_t>(buffer.count()));
  const Chance chance(buffer.name);
  if (kind == "range")
    fill_range(values, first, std::strtod(rest.c_str(), nullptr), buffer.element.kind == 'f',
               chance);
  else if (kind == "distinct")
    fill_distinct(values, count, chance);
  else if (kind == "repeats")
    fill_repeats(values, count, chance);
  else if (kind == "offsets")
    fill_offsets(values, static_cast<Index>(first), chance);
  else
    give_up("`" + kind + "` is no way to fill `" + buffer.name + '`');
  store_all(buffer, values);
}

} // namespace

Index Buffer::count() const {
  return std::accumulate(shape.begin(), shape.end(), Index{1}, std::multiplies<>());
}

void read_command_line(int count, char** words) {
  for (int i = 1; i < count; ++i) {
    std::string word = words[i];
    const std::string name = take(word, '=');
    options[name] = word;
  }
  draws.emplace("");
}

const char* option(const std::string& name) {
  const auto found = options.find(name);
  return found == options.end() ? nullptr : found->second.c_str();
}

Index integer_input(const char* name) { return std::strtoll(required(name).c_str(), nullptr, 10); }

double real_input(const char* name) { return std::strtod(required(name).c_str(), nullptr); }

const Buffer& array_input(const char* name, Element element) {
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
    return array_input(rest.c_str(), element);
  buffer.data = guarded(buffer.bytes());
  fill(buffer, kind, rest);
  return buffers.emplace_back(std::move(buffer));
}

void restart_inputs() {
  buffers.clear();
  guards_start = true;
}

std::vector<const Buffer*> array_inputs() {
  std::vector<const Buffer*> all;
  all.reserve(buffers.size());
  for (const Buffer& buffer : buffers)
    all.push_back(&buffer);
  return all;
}

void blame_input(const void* address, Place place) {
  for (const Buffer& buffer : buffers) {
    const Index offset = static_cast<const char*>(address) - static_cast<char*>(buffer.data);
    const auto reach = static_cast<Index>(guard_bytes);
    const Index bytes = buffer.element.bytes;
    if (offset >= -reach && offset < static_cast<Index>(buffer.bytes()) + reach)
      stop_at_overrun(place, buffer.name.c_str(), -1,
                      (offset < 0 ? offset - bytes + 1 : offset) / bytes, buffer.count());
  }
}

double draw_fraction() {
  constexpr Index steps = Index{1} << 53U;
  return static_cast<double>(draws->below(steps)) / steps;
}

void* allocate(Place place, Index count, Index element_bytes) {
  constexpr Index max_bytes = Index{1} << 30U;
  if (count > max_bytes / element_bytes)
    stop_at_refusal(place, "it allocates more than 1 GiB");
  return std::calloc(static_cast<std::size_t>(count) + 1, static_cast<std::size_t>(element_bytes));
}

} // namespace kernlint
