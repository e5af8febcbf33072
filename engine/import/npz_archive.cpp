#include "import/npz_archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "import/plain_text.hpp"

namespace ktour {

bool is_zip(ByteWindow& input) {
  constexpr std::size_t kHeaderBytes = 30;
  return input.opens_with("PK\3\4") && input.peek(kHeaderBytes).size() >= kHeaderBytes;
}

NpzArchive::NpzArchive(ByteWindow input) : input_(std::move(input)), archive_(archive_read_new(), archive_read_free) {
  if (!archive_) throw std::bad_alloc();
  const auto read = [](archive* /*reader*/, void* self, const void** bytes) -> la_ssize_t {
    NpzArchive& npz = *static_cast<NpzArchive*>(self);
    try {
      const std::string_view ahead = npz.input_.peek();
      npz.input_.skip(ahead.size());
      *bytes = ahead.data();
      return std::ssize(ahead);
    } catch (...) {
      npz.input_error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  archive_read_support_format_zip_streamable(archive_.get());
  if (archive_read_open(archive_.get(), this, nullptr, read, nullptr) != ARCHIVE_OK) fail();
}

void NpzArchive::fail() const {
  if (input_error_) std::rethrow_exception(input_error_);
  const char* const why = archive_error_string(archive_.get());
  throw InputError(fmt::format("the zip data is damaged or cut short: {}", quote(why != nullptr ? why : "no header")));
}

std::optional<std::string> NpzArchive::next_array() {
  constexpr std::string_view kEnding = ".npy";
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  if (status == ARCHIVE_EOF) return std::nullopt;
  if (status < ARCHIVE_WARN) fail();
  // A name that the locale cannot spell is null.
  const char* const spelt = archive_entry_pathname(entry);
  const std::string name = spelt != nullptr ? spelt : "?.npy";
  if (!name.ends_with(kEnding)) throw InputError(std::string(kNoPlainText));
  return name.substr(0, name.size() - kEnding.size());
}

ByteWindow NpzArchive::bytes() {
  return ByteWindow([this](char* into, std::size_t room) {
    const la_ssize_t got = archive_read_data(archive_.get(), into, room);
    if (got < 0) fail();
    return static_cast<std::size_t>(got);
  });
}

}  // namespace ktour
