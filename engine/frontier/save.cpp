// A count as bytes: JSON for the parts that are done and for the place in the plan, then up to three tables.
//
// The plan is saved rather than made again, so the planner may change from version to version and CPU to CPU.
#include <nlohmann/json.hpp>

#include "frontier/count_state.hpp"

template <>
struct nlohmann::adl_serializer<mpz_class> {
  static void to_json(json& record, const mpz_class& number) { record = number.get_str(); }
  static void from_json(const json& record, mpz_class& number) { number = record.get<std::string>(); }
};

namespace ktour {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FrontierResult, count, by_start, order, states, most_states, passes)
}  // namespace ktour

namespace ktour::frontier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Star, centre, tips)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Order, name, stars, mirror, mirrored)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, order, cut)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Portion, quotas, copies, share)

namespace {

// It changes with the meaning of anything saved: the parts, the graph, slots, ranks, or the dealing of shards. Its
// bytes also differ on a machine of the other byte order.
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

void put_json(const FrontierCount::Write& write, const nlohmann::json& record) {
  const std::string text = record.dump();
  const std::uint64_t length = text.size();
  put(write, &length);
  put(write, text.data(), text.size());
}

nlohmann::json get_json(const FrontierCount::Read& read) {
  std::uint64_t length = 0;
  get(read, &length);
  std::string text(length, ' ');
  get(read, text.data(), text.size());
  return nlohmann::json::parse(text);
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
          {"sum", pass.sum},
          {"states", pass.states},
          {"most_states", pass.most_states},
          {"has_far", pass.far != nullptr},
          {"far_is_current", pass.far == pass.current},
          {"has_next", pass.next != nullptr}};
}

PassState restore_pass(const nlohmann::json& header, const FrontierCount::Read& read, Workshop& workshop,
                       const Control& control) {
  PassState pass{header.at("stage"), header.at("shards"), header.at("shards_done")};
  header.at("sum").get_to(pass.sum);
  pass.states = header.at("states");
  pass.most_states = header.at("most_states");
  pass.current = restore_table(read, workshop, control);
  if (header.at("has_far"))
    pass.far = header.at("far_is_current") ? pass.current : restore_table(read, workshop, control);
  if (header.at("has_next")) pass.next = restore_table(read, workshop, control);
  return pass;
}

}  // namespace

void Counter::save(const FrontierCount::Write& write) const {
  nlohmann::json header{{"plan", plan_}, {"pending", pending_}, {"result", result_}, {"share_of_pass", share_of_pass_}};
  const PassState* const pass = pass_ && pass_->state().current ? &pass_->state() : nullptr;
  if (pass != nullptr) header["pass"] = header_of(*pass);
  put_json(write, header);
  if (pass == nullptr) return;
  save_table(write, *pass->current);
  if (pass->far && pass->far != pass->current) save_table(write, *pass->far);
  if (pass->next) save_table(write, *pass->next);
}

void Counter::restore(const FrontierCount::Read& read, const Control& control) {
  const nlohmann::json header = get_json(read);
  if (graph_.plain_count()) return;  // this version sees an obstacle that the last did not
  header.at("plan").get_to(plan_);
  header.at("pending").get_to(pending_);
  header.at("result").get_to(result_);
  if (!header.contains("pass")) return;
  open_workshop(control);
  try {
    begin_pass(restore_pass(header.at("pass"), read, *workshop_, control));
    share_of_pass_ = header.at("share_of_pass");
  } catch (const OutOfRoom&) {
    pass_.reset();  // the cap is lower than it was, so this pass starts again
  }
}

}  // namespace ktour::frontier

namespace ktour {

void FrontierCount::save(const Write& write) const {
  frontier::put(write, &frontier::kLayout);
  frontier::put_json(write, {{"parts_done", state_->parts_done}, {"result", state_->result}});
  if (state_->counter) state_->counter->save(write);
}

bool FrontierCount::restore(const Read& read, const Control& control) {
  State& state = *state_;
  std::uint64_t layout = 0;
  frontier::get(read, &layout);
  if (layout != frontier::kLayout) return false;
  const nlohmann::json header = frontier::get_json(read);
  state.parts_done = header.at("parts_done");
  header.at("result").get_to(state.result);
  state.counter.reset();
  if (state.parts_done < state.parts.size())
    state.counter.emplace(state.parts[state.parts_done].problem, state.options);
  if (state.counter) state.counter->restore(read, control);
  return true;
}

}  // namespace ktour
