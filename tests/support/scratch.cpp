#include "support/scratch.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace ktour::support {

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "ktour-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Scratch::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  if (!(std::ofstream(path_ / name, std::ios::binary) << bytes))
    throw std::runtime_error("cannot write " + name.string());
}

std::string Scratch::read(const std::filesystem::path& name) const {
  const std::ifstream file(path_ / name, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + name.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace ktour::support
