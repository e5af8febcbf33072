#include "import/decompress.hpp"

#include <fmt/format.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace ktour {
namespace {

class Decompressor {
 public:
  Decompressor(ByteWindow input, std::uint64_t memory)
      : input_(std::move(input)), context_(ZSTD_createDCtx(), ZSTD_freeDCtx), memory_(memory) {
    if (!context_) throw std::bad_alloc();
    // `zstd --long=31` needs more than the default.
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }

  std::size_t operator()(char* into, std::size_t room) {
    ZSTD_outBuffer out{into, room, 0};
    while (out.pos == 0) {
      const std::string_view ahead = input_.peek();
      if (ahead.empty() && !within_frame_) break;
      ZSTD_inBuffer in{ahead.data(), ahead.size(), 0};
      const std::size_t result = ZSTD_decompressStream(context_.get(), &out, &in);
      if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
      if (ZSTD_isError(result))
        throw InputError(fmt::format("the zstd data is damaged: {}", ZSTD_getErrorName(result)));
      input_.skip(in.pos);
      within_frame_ = result != 0;
      if (ahead.empty() && out.pos == 0 && within_frame_) throw InputError("the zstd data is cut short");
    }
    // A window takes memory only as far as it is filled.
    constexpr std::uint64_t kUsualWindow = 9 << 20;
    given_ += out.pos;
    if (std::min<std::uint64_t>(given_, ZSTD_sizeof_DCtx(context_.get())) > std::max(memory_ / 2, kUsualWindow))
      throw ResourceError("the zstd data needs a window of over half the memory cap; raise ‹memory›");
    return out.pos;
  }

 private:
  ByteWindow input_;
  std::shared_ptr<ZSTD_DCtx> context_;
  std::uint64_t memory_, given_ = 0;
  bool within_frame_ = false;
};

}  // namespace

bool is_zstd(ByteWindow& input) {
  // pzstd opens with a skippable frame, which has one of sixteen marks.
  const std::string_view head = input.peek(4).substr(0, 4);
  return head == "\x28\xB5\x2F\xFD" || (head.size() == 4 && (head[0] & 0xF0) == 0x50 && head.ends_with("\x2A\x4D\x18"));
}

ByteWindow decompressed(ByteWindow input, std::uint64_t memory) {
  return ByteWindow(Decompressor(std::move(input), memory));
}

}  // namespace ktour
