#include "format/compress.hpp"

#include <zstd.h>

#include <cassert>
#include <memory>

#include "base/base.hpp"

namespace ktour {
namespace {

std::size_t checked(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw ResourceError(std::string("zstd: ") + ZSTD_getErrorName(result));
  return result;
}

}  // namespace

void compress_frame(std::string_view bytes, std::string& frame) {
  constexpr int kLevel = 1;
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel));
  checked(ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1));
  frame.resize(ZSTD_compressBound(bytes.size()));
  frame.resize(checked(ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size())));
}

std::string stored_frame(std::string_view bytes) {
  // RFC 8878: the magic number, "a single segment" and its size, then one last raw block.
  assert(bytes.size() < 256);
  const std::size_t block_header = bytes.size() << 3 | 1;
  const auto byte = [](std::size_t value) { return static_cast<char>(value); };
  std::string frame{'\x28', '\xB5', '\x2F', '\xFD', '\x20', byte(bytes.size())};
  frame += {byte(block_header), byte(block_header >> 8), byte(block_header >> 16)};
  return frame.append(bytes);
}

std::string decompress_frame(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size >= ZSTD_CONTENTSIZE_ERROR) throw ResourceError("the zstd data is damaged: it does not say its size");
  std::string bytes(size, '\0');
  checked(ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()));
  return bytes;
}

}  // namespace ktour
