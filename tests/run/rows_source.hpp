#pragma once

#include <map>

#include "run/run.hpp"
#include "support/scratch.hpp"

namespace ktour::support {

// Endless rows for a 32x32 board, in quanta that leave blocks and shards part-filled at checkpoints. A row opens with
// the number of its quantum. Its tail depends on `version`, as the order of the tours may between releases.
class RowsSource : public TourSource {
 public:
  static constexpr int kRowsInQuantum = 100;

  explicit RowsSource(int version = 0) : version_(version) {}

  std::unique_ptr<Quantum> begin_quantum() override { return std::make_unique<Filler>(finished_ + begun_++, version_); }
  void finish_quantum(Quantum& /*quantum*/) override { ++finished_, --begun_; }
  bool exhausted() const override { return false; }
  std::string save() const override { return std::to_string(finished_); }
  void load(std::string_view bytes) override { finished_ = std::stoi(std::string(bytes)); }

 private:
  struct Filler : Quantum {
    Filler(int quantum, int version) : number(quantum), random(quantum, version) {}
    void run() override {
      constexpr int kTail = 4;
      const std::shared_ptr<std::uint8_t[]> tails(new std::uint8_t[kRowsInQuantum * kTail]);
      // Labels alternate between two squares' colours, so that every two in a row are a knight's move apart.
      for (int i = 0; i < kRowsInQuantum * kTail; ++i)
        tails[i] = static_cast<std::uint8_t>(i % 2 + 2 * random.below(2));
      bundles.push_back({Tour(1024 - kTail, number), {0, 34, 99, 65}, tails, kTail, kTail, kRowsInQuantum});
    }
    int number;
    Random random;
  };

  int version_, finished_ = 0, begun_ = 0;
};

// The shards and each _SUCCESS, by name.
using Outputs = std::map<std::string, std::string>;

inline Outputs outputs_in(const Scratch& scratch) {
  Outputs outputs;
  for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
    const fs::path name = entry.path().lexically_relative(scratch.path());
    const bool is_output = name.filename().string().starts_with("tours-") || name.filename() == "_SUCCESS";
    if (is_output && name.string().find("_run/") == std::string::npos) outputs[name] = scratch.read(name);
  }
  return outputs;
}

}  // namespace ktour::support
