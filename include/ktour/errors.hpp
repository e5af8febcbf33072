// What ktour throws.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace ktour {

// The base of all that ktour throws. Its message is a sentence for the user.
class Error : public std::runtime_error {
 public:
  // An option that the message names, as the command line has it without the dashes: "method" and "search".
  struct Option {
    std::string name, value;
  };

  // The text marks each option that it names: "raise ‹memory›, or use ‹method search›".
  explicit Error(const std::string& text);

  const char* what() const noexcept override { return message_->c_str(); }
  std::vector<Option> options() const;

  // Rewrites what() with each option as `spell` gives it.
  void respell(const std::function<std::string(const Option&)>& spell);

 private:
  std::shared_ptr<const std::string> message_;
};

// Bad usage or input: what is wrong, where, and what would be right.
class InputError : public Error {
 public:
  using Error::Error;
};

// The work could not go on: an I/O error, a damaged run, the memory cap, a job out of reach.
class ResourceError : public Error {
 public:
  using Error::Error;
};

// The work was asked to stop, or its time ran out.
class Stopped : public Error {
 public:
  using Error::Error;
  Stopped() : Error("stopped") {}
};

}  // namespace ktour
