#include "base/errors.hpp"

namespace ktour {
namespace {

std::string spelt(std::string_view marked, const std::function<std::string(const Error::Option&)>& spell) {
  constexpr std::string_view kOpen = "‹", kClose = "›";
  std::string text;
  for (std::size_t open = 0, close = 0; (close = marked.find(kClose, open = marked.find(kOpen))) != marked.npos;) {
    const std::string words(marked.substr(open + kOpen.size(), close - open - kOpen.size()));
    const std::size_t space = words.find(' ');
    text.append(marked, 0, open) += spell({words.substr(0, space), space == words.npos ? "" : words.substr(space + 1)});
    marked.remove_prefix(close + kClose.size());
  }
  return text.append(marked);
}

}  // namespace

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
