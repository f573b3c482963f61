#include "backends/inputs/npy.h"

#include "analyzer/domain/size.h"
#include "analyzer/source/files/file_system.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/MemoryBuffer.h>

namespace kernlint::backends {
namespace {

/// What follows the key in the text of a Python dict.
llvm::StringRef after(llvm::StringRef header, llvm::StringRef key) {
  return header.split(key).second.ltrim("'\": ");
}

} // namespace

Result<NpyHeader> read_npy_header(const std::string& path) {
  if (real_file_system().kind(path) != FileKind::File)
    return Failure{"there is no such file"};
  const auto file = llvm::MemoryBuffer::getFile(path, false, false);
  if (!file)
    return Failure{"it cannot be read: " + file.getError().message()};
  llvm::StringRef rest = (*file)->getBuffer();
  if (!rest.consume_front("\x93NUMPY") || rest.size() < 6)
    return Failure{"it is no `.npy` file; write one with `numpy.save`"};
  const bool is_short = rest[0] == 1;
  const std::size_t length = is_short ? llvm::support::endian::read16le(rest.data() + 2)
                                      : llvm::support::endian::read32le(rest.data() + 2);
  rest = rest.substr(is_short ? 4 : 6);
  const llvm::StringRef header = rest.take_front(length);
  const llvm::StringRef code = after(header, "descr").take_until([](char c) { return c == '\''; });
  NpyHeader result{dtype_named(code == "|b1" ? "bool" : code.substr(1)).value_or(DType())};
  if (!result.dtype.is_known() || code.starts_with(">"))
    return Failure{
        concat("its dtype `", code.take_front(20).str(), "` is no plain type of number")};
  if (!after(header, "fortran_order").starts_with("False"))
    return Failure{"it is in Fortran's order; save `numpy.ascontiguousarray` of it"};
  Size bytes = result.dtype.bits / 8;
  for (const llvm::StringRef part : llvm::split(after(header, "shape").split(')').first, ',')) {
    if (std::uint32_t extent = 0; !part.trim("( ").getAsInteger(10, extent))
      bytes = bytes * result.shape.emplace_back(extent);
  }
  if (bytes.constant() != static_cast<std::int64_t>(rest.size() - length))
    return Failure{"it is cut short, or holds more than one array"};
  return result;
}

} // namespace kernlint::backends
