// A count as bytes: a JSON header with the plan and the position in it, then the buckets of up to three tables.
//
// The plan is saved rather than made again, so the planner may change from version to version and CPU to CPU.
#include <nlohmann/json.hpp>

#include "frontier/count_state.hpp"

namespace ktour::frontier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Star, centre, tips)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Order, name, stars, mirror, mirrored)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, order, cut)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Portion, quotas, copies, share)

namespace {

// It changes with the meaning of anything saved: the graph, slots, ranks, or the dealing of shards. Its bytes also
// differ on a machine of the other byte order.
constexpr std::uint64_t kLayout = 1;

struct BucketHead {
  Pattern pattern;
  std::uint32_t size, limbs;
};

template <class T>
void put(const FrontierCount::Write& write, const T* values, std::size_t count = 1) {
  write({reinterpret_cast<const char*>(values), count * sizeof(T)});
}

template <class T>
void get(const FrontierCount::Read& read, T* values, std::size_t count = 1) {
  read({reinterpret_cast<char*>(values), count * sizeof(T)});
}

void save_table(const FrontierCount::Write& write, const Table& table) {
  const std::uint64_t buckets = table.buckets();
  put(write, &buckets);
  for (const TablePart& part : table.parts) {
    part.for_each_bucket([&](const Bucket& bucket) {
      const BucketHead head{bucket.pattern, bucket.size, bucket.limbs};
      put(write, &head);
      put(write, bucket.words, bucket.word_count());
    });
  }
}

std::shared_ptr<Table> restore_table(const FrontierCount::Read& read, Workshop& workshop, const Control& control) {
  auto table = std::make_shared<Table>(workshop.pool, workshop.workers);
  std::uint64_t buckets = 0;
  get(read, &buckets);
  for (std::uint64_t i = 0; i < buckets; ++i) {
    control.throw_if_stopped();
    BucketHead head{};
    get(read, &head);
    TablePart& part = table->parts[i * table->parts.size() / buckets];
    const std::size_t words = Bucket{head.pattern, head.size, head.limbs}.word_count();
    get(read, part.room_for(words), words);
    part.add(head.pattern, head.size, head.limbs);
  }
  return table;
}

nlohmann::json header_of(const PassState& pass) {
  return {{"stage", pass.stage},
          {"shards", pass.shards},
          {"shards_done", pass.shards_done},
          {"sum", pass.sum.get_str()},
          {"states", pass.states},
          {"most_states", pass.most_states},
          {"has_far", pass.far != nullptr},
          {"far_is_current", pass.far == pass.current},
          {"has_next", pass.next != nullptr}};
}

PassState restore_pass(const nlohmann::json& header, const FrontierCount::Read& read, Workshop& workshop,
                       const Control& control) {
  PassState pass{header.at("stage"), header.at("shards"), header.at("shards_done")};
  pass.sum = header.at("sum").get<std::string>();
  pass.states = header.at("states");
  pass.most_states = header.at("most_states");
  pass.current = restore_table(read, workshop, control);
  if (header.at("has_far"))
    pass.far = header.at("far_is_current") ? pass.current : restore_table(read, workshop, control);
  if (header.at("has_next")) pass.next = restore_table(read, workshop, control);
  return pass;
}

}  // namespace
}  // namespace ktour::frontier

namespace ktour {

using namespace frontier;

void FrontierCount::save(const Write& write) const {
  const State& state = *state_;
  const FrontierResult& result = state.result;
  nlohmann::json header{{"plan", state.plan},      {"pending", state.pending},
                        {"order", result.order},   {"count", result.count.get_str()},
                        {"states", result.states}, {"most_states", result.most_states},
                        {"passes", result.passes}, {"share_of_pass", state.share_of_pass}};
  const PassState* const pass = state.pass && state.pass->state().current ? &state.pass->state() : nullptr;
  if (pass != nullptr) header["pass"] = header_of(*pass);

  const std::string text = header.dump();
  const std::uint64_t length = text.size();
  put(write, &kLayout);
  put(write, &length);
  put(write, text.data(), text.size());
  if (pass == nullptr) return;
  save_table(write, *pass->current);
  if (pass->far && pass->far != pass->current) save_table(write, *pass->far);
  if (pass->next) save_table(write, *pass->next);
}

void FrontierCount::restore(const Read& read, const Control& control) {
  std::uint64_t layout = 0, length = 0;
  get(read, &layout);
  if (layout != kLayout) return;
  get(read, &length);
  std::string text(length, ' ');
  get(read, text.data(), text.size());
  const auto header = nlohmann::json::parse(text);

  State& state = *state_;
  state.pass.reset();
  state.share_of_pass = 0;
  header.at("plan").get_to(state.plan);
  header.at("pending").get_to(state.pending);
  state.result = {mpz_class(header.at("count").get<std::string>()), header.at("order"), header.at("states"),
                  header.at("most_states"), header.at("passes")};
  if (!header.contains("pass")) return;
  state.open_workshop(control);
  try {
    state.begin_pass(restore_pass(header.at("pass"), read, *state.workshop, control));
    state.share_of_pass = header.at("share_of_pass");
  } catch (const OutOfRoom&) {
    state.pass.reset();  // the cap is lower than it was, so this pass starts again
  }
}

}  // namespace ktour
