#include "base/errors.hpp"

namespace ktour {
namespace {

constexpr std::string_view kOpenMark = "‹", kCloseMark = "›";

std::string spelt(std::string_view marked, const std::function<std::string(const Error::Option&)>& spell) {
  std::string text;
  for (std::size_t open = 0; (open = marked.find(kOpenMark)) != marked.npos;) {
    text += marked.substr(0, open);
    marked.remove_prefix(open + kOpenMark.size());
    const std::size_t close = marked.find(kCloseMark);
    if (const bool is_doubled = marked.starts_with(kOpenMark); is_doubled || close == marked.npos) {
      text += kOpenMark;
      marked.remove_prefix(is_doubled ? kOpenMark.size() : 0);
      continue;
    }
    const std::string words(marked.substr(0, close));
    const std::size_t space = words.find(' ');
    text += spell({words.substr(0, space), space == words.npos ? "" : words.substr(space + 1)});
    marked.remove_prefix(close + kCloseMark.size());
  }
  return text.append(marked);
}

}  // namespace

std::string unmarked(std::string_view text) {
  std::string result;
  for (const char byte : text) {
    if ((result += byte).ends_with(kOpenMark)) result += kOpenMark;
  }
  return result;
}

std::string with_flags(std::string_view marked) {
  return spelt(marked, [](const Error::Option& option) {
    return "--" + option.name + (option.value.empty() ? "" : " " + option.value);
  });
}

Error::Error(const std::string& text)
    : runtime_error(text), message_(std::make_shared<std::string>(with_flags(text))) {}

std::vector<Error::Option> Error::options() const {
  std::vector<Option> named;
  spelt(marked_text(*this), [&](const Option& option) { return named.emplace_back(option).name; });
  return named;
}

void Error::respell(const std::function<std::string(const Option&)>& spell) {
  message_ = std::make_shared<std::string>(spelt(marked_text(*this), spell));
}

}  // namespace ktour
