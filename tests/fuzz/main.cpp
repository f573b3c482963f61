// What libFuzzer calls. `--target=NAME` picks one of `targets.h`.
#include "tests/fuzz/targets.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <map>
#include <random>
#include <span>

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

namespace kernlint::fuzz {
namespace {

void (*target)(const std::string&) = nullptr;

using Pieces = std::vector<llvm::StringRef>;

constexpr llvm::StringLiteral edge_cases =
    "0 1 -1 2 33 1025 4294967296 9223372036854775807 -9223372036854775808 2**62 1e999 0.5 1j None "
    "null True () [] {} (0,) [[]] '' \"\" ... *x **x ::-1 0:0 x.shape x[0] x.T";

/// Names, numbers, what brackets hold, and the arguments in them.
Pieces operands_in(llvm::StringRef text) {
  const auto is_letter = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
  Pieces pieces;
  std::vector<std::pair<std::size_t, std::size_t>> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (const llvm::StringRef word = text.substr(at).take_while(is_letter); !word.empty()) {
      pieces.push_back(word);
      at += word.size() - 1;
    } else if (llvm::StringRef("([{").contains(text[at])) {
      open.emplace_back(at, at + 1);
    } else if (!open.empty() && llvm::StringRef(")]},").contains(text[at])) {
      pieces.push_back(text.slice(std::exchange(open.back().second, at + 1), at));
      if (text[at] != ',') {
        pieces.push_back(text.slice(open.back().first, at + 1));
        open.pop_back();
      }
    }
  }
  return pieces;
}

Pieces pieces_of(llvm::StringRef text, char separator) {
  const auto pieces = llvm::split(text, separator);
  return {pieces.begin(), pieces.end()};
}

/// Most changes of single bytes are syntax errors, and would never reach the evaluator. So this
/// puts one operand or line in the place of another.
std::string recombine(llvm::StringRef text, std::minstd_rand& chance) {
  const auto any_of = [&](const Pieces& pieces) { return pieces[chance() % pieces.size()]; };
  const Pieces operands = operands_in(text);
  const bool takes_lines = operands.empty() || chance() % 4 == 0;
  const Pieces pieces = takes_lines ? pieces_of(text, '\n') : operands;
  const llvm::StringRef old = any_of(pieces);
  std::string fresh =
      any_of(!takes_lines && chance() % 2 ? pieces_of(edge_cases, ' ') : pieces).str();
  if (takes_lines)
    fresh = (old.take_while(llvm::isSpace) + llvm::StringRef(fresh).ltrim()).str();
  if (chance() % 4 == 0)
    fresh = (old + (takes_lines ? "\n" : chance() % 2 ? ", " : " * ") + fresh).str();
  return std::string(text.begin(), old.begin()) + fresh + std::string(old.end(), text.end());
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::map<llvm::StringRef, decltype(target)> targets{
      {"python", python},     {"configuration", configuration},
      {"notebook", notebook}, {"signature", signature},
      {"project", project},   {"cpp", cpp},
      {"build", build},       {"server", server}};
  for (llvm::StringRef argument : std::span(*arguments, *count)) {
    if (argument.consume_front("--target=") && targets.contains(argument))
      target = targets.at(argument);
  }
  if (!target) {
    llvm::errs() << "give --target= and one of "
                 << llvm::join(llvm::make_first_range(targets), ", ") << '\n';
    std::exit(2);
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand chance(seed);
  if (size == 0 || chance() % 4 == 0)
    return LLVMFuzzerMutate(data, size, max_size);
  return recombine({data, size}, chance).copy(data, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  target({data, size});
  return 0;
}

} // namespace kernlint::fuzz
