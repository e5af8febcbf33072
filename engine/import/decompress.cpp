#include "import/decompress.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <memory>
#include <utility>

namespace ktour {
namespace {

class Decompressor {
 public:
  explicit Decompressor(ByteWindow input) : input_(std::move(input)), context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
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
  ByteWindow input_;
  std::shared_ptr<ZSTD_DCtx> context_;
  bool within_frame_ = false;
};

}  // namespace

bool is_zstd(ByteWindow& input) { return input.opens_with("\x28\xB5\x2F\xFD"); }

ByteWindow decompressed(ByteWindow input) { return ByteWindow(Decompressor(std::move(input))); }

}  // namespace ktour
