#include "frontier/table.hpp"

namespace ktour::frontier {

void TablePart::add_word_page(std::size_t least_words) {
  const std::size_t bytes = std::max(pool_->page_bytes(), least_words * sizeof(std::uint32_t));
  next_word_ = word_pages_.emplace_back(*pool_, bytes).data();
  free_words_ = word_pages_.back().size();
}

void TablePart::add_bucket_page() { next_bucket_ = bucket_pages_.emplace_back(*pool_, pool_->page_bytes()).data(); }

Table::Table(Pool& pool, int workers) {
  parts.reserve(workers);
  for (int worker = 0; worker < workers; ++worker) parts.emplace_back(pool);
}

void Table::add_start() {
  std::uint32_t* const words = parts.front().room_for(2);
  words[0] = 0;
  words[1] = 1;
  parts.front().add({}, 1, 1);
}

std::uint64_t Table::sum_of(std::uint64_t (TablePart::*figure)() const) const {
  std::uint64_t sum = 0;
  for (const TablePart& part : parts) sum += (part.*figure)();
  return sum;
}

}  // namespace ktour::frontier
