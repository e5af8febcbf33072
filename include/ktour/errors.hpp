// What ktour throws.
#pragma once

#include <stdexcept>

namespace ktour {

// The base of all that ktour throws. Its message is a sentence for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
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
