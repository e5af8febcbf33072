#include "format/compress.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <cassert>
#include <memory>
#include <utility>

#include "base/base.hpp"

namespace ktour {
namespace {

std::size_t checked(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw ResourceError(std::string("zstd: ") + ZSTD_getErrorName(result));
  return result;
}

class Decompressor {
 public:
  explicit Decompressor(Input input) : input_(std::move(input)), context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!context_) throw std::bad_alloc();
  }

  std::size_t operator()(char* into, std::size_t room) {
    ZSTD_outBuffer out{into, room, 0};
    while (out.pos == 0) {
      const std::string_view ahead = input_.peek();
      if (ahead.empty() && !within_frame_) break;
      ZSTD_inBuffer in{ahead.data(), ahead.size(), 0};
      const std::size_t result = ZSTD_decompressStream(context_.get(), &out, &in);
      if (ZSTD_isError(result))
        throw InputError(fmt::format("the zstd data is damaged: {}", ZSTD_getErrorName(result)));
      input_.skip(in.pos);
      within_frame_ = result != 0;
      if (ahead.empty() && out.pos == 0 && within_frame_) throw InputError("the zstd data is cut short");
    }
    return out.pos;
  }

 private:
  Input input_;
  std::shared_ptr<ZSTD_DCtx> context_;
  bool within_frame_ = false;
};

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

bool is_zstd(Input& input) { return input.opens_with("\x28\xB5\x2F\xFD"); }

Input decompressed(Input input) { return Input(Decompressor(std::move(input))); }

std::string decompress_frame(std::string_view frame) {
  Input input = decompressed(Input(memory_source(frame)));
  std::string bytes;
  try {
    for (std::string_view ahead; !(ahead = input.peek()).empty(); input.skip(ahead.size())) bytes += ahead;
  } catch (const InputError& error) {
    throw ResourceError(error.what());
  }
  return bytes;
}

}  // namespace ktour
