// A count as bytes: JSON for the terms that are done and for the place in the plan, then up to four tables.
//
// The plan is saved rather than made again, so the planner may change from version to version and CPU to CPU.
#include "frontier/counter.hpp"
#include "frontier/records.hpp"

template <>
struct nlohmann::adl_serializer<mpz_class> {
  static void to_json(json& record, const mpz_class& number) { record = number.get_str(); }
  static void from_json(const json& record, mpz_class& number) { number = record.get<std::string>(); }
};

namespace ktour {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FrontierResult, count, by_start, order, states, most_states, passes)
}  // namespace ktour

namespace ktour::frontier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InnerDegree, vertex, steps, degree)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Portions, far, near)

void to_json(nlohmann::json& record, const Subproblem& subproblem) {
  record = {{"quotas", subproblem.fixed}, {"copies", subproblem.copies}, {"share", subproblem.share}};
}
void from_json(const nlohmann::json& record, Subproblem& subproblem) {
  subproblem = {record.at("quotas").get<FixedDegrees>(), record.at("copies"), record.at("share")};
}

namespace {

struct BucketHead {
  Pattern pattern;
  std::uint32_t states, limbs;  // `limbs` has kDenseFlag added if the bucket is dense
};

constexpr std::uint32_t kDenseFlag = kMostLimbs + 1;

template <class T>
void put(const WriteBytes& write, const T* values, std::size_t count = 1) {
  write({reinterpret_cast<const char*>(values), count * sizeof(T)});
}

template <class T>
void get(const ReadBytes& read, T* values, std::size_t count = 1) {
  read({reinterpret_cast<char*>(values), count * sizeof(T)});
}

void put_json(const WriteBytes& write, const nlohmann::json& record) {
  const std::string text = record.dump();
  const std::uint64_t length = text.size();
  put(write, &length);
  put(write, text.data(), text.size());
}

nlohmann::json get_json(const ReadBytes& read) {
  std::uint64_t length = 0;
  get(read, &length);
  std::string text(length, ' ');
  get(read, text.data(), text.size());
  return nlohmann::json::parse(text);
}

void save_table(const WriteBytes& write, const StateTable& table) {
  const std::uint64_t buckets = table.buckets();
  put(write, &buckets);
  for (const TablePart& part : table.parts) {
    part.for_each_bucket([&](const Bucket& bucket) {
      const BucketHead head{bucket.pattern, bucket.states, bucket.limbs | (bucket.is_dense ? kDenseFlag : 0)};
      put(write, &head);
      put(write, bucket.words, bucket.word_count());
    });
  }
}

std::shared_ptr<StateTable> restore_table(const ReadBytes& read, PassWorkspace& workspace, const Control& control) {
  auto table = std::make_shared<StateTable>(workspace.pool, workspace.workers);
  std::uint64_t buckets = 0;
  get(read, &buckets);
  for (std::uint64_t i = 0; i < buckets; ++i) {
    control.throw_if_stopped();
    BucketHead head{};
    get(read, &head);
    TablePart& part = table->parts[i * table->parts.size() / buckets];
    const Bucket bucket{head.pattern, head.states, head.limbs & kMostLimbs, (head.limbs & kDenseFlag) != 0};
    get(read, part.room_for(bucket.word_count()), bucket.word_count());
    part.add(bucket.pattern, bucket.states, bucket.limbs, bucket.is_dense);
  }
  return table;
}

nlohmann::json header_of(const PassState& pass) {
  return {{"stage", pass.stage},
          {"shards", pass.partitions},
          {"shards_done", pass.partitions_done},
          {"sum", pass.sum},
          {"states", pass.states},
          {"most_states", pass.most_states},
          {"has_far", pass.far != nullptr},
          {"far_is_current", pass.far == pass.current},
          {"has_next", pass.next != nullptr},
          {"has_aside", pass.aside != nullptr}};
}

PassState restore_pass(const nlohmann::json& header, const ReadBytes& read, PassWorkspace& workspace,
                       const Control& control) {
  PassState pass{header.at("stage"), header.at("shards"), header.at("shards_done")};
  header.at("sum").get_to(pass.sum);
  pass.states = header.at("states");
  pass.most_states = header.at("most_states");
  pass.current = restore_table(read, workspace, control);
  if (header.at("has_far"))
    pass.far = header.at("far_is_current") ? pass.current : restore_table(read, workspace, control);
  if (header.at("has_next")) pass.next = restore_table(read, workspace, control);
  if (header.value("has_aside", false)) pass.aside = restore_table(read, workspace, control);
  return pass;
}

// The head of a saved count.
struct TermsDone {
  std::size_t terms = 0;
  FrontierResult result;
};

// Nothing if the bytes have another version's layout.
std::optional<TermsDone> get_terms_done(const ReadBytes& read, const FrontierLedger& ledger, int slice) {
  std::uint64_t layout = 0;
  get(read, &layout);
  if (!is_readable(layout)) return std::nullopt;
  const nlohmann::json header = get_json(read);
  TermsDone done{header.at("parts_done"), header.at("result")};
  done.result.pieces = header.contains("pieces") ? header.at("pieces").get<std::uint64_t>()
                                                 : ledger.pieces_shown_by(done.result.passes, slice, done.terms);
  return done;
}

}  // namespace

void TermCounter::save(const WriteBytes& write) const {
  nlohmann::json header{{"plan", plan_}, {"pending", pending_}, {"result", result_}, {"share_of_pass", share_of_pass_}};
  const PassState* const pass = pass_ && pass_->state().current ? &pass_->state() : nullptr;
  if (pass != nullptr) header.update({{"pass", header_of(*pass)}, {"portions", portions_}});
  put_json(write, header);
  if (pass == nullptr) return;
  save_table(write, *pass->current);
  if (pass->far && pass->far != pass->current) save_table(write, *pass->far);
  if (pass->next) save_table(write, *pass->next);
  if (pass->aside) save_table(write, *pass->aside);
}

void TermCounter::restore(const ReadBytes& read, const Control& control) {
  const nlohmann::json header = get_json(read);
  if (graph_.plain_count()) return;  // the version that saved it may have known fewer reasons for no tour
  header.at("plan").get_to(plan_);
  if (plan_.splitters.empty()) plan_.splitters = splitters_of(graph_, plan_);
  header.at("pending").get_to(pending_);
  header.at("result").get_to(result_);
  if (!header.contains("pass")) return;
  plan_.has_splitters_on_top = header.at("plan").value("has_splitters_on_top", false);
  portions_ = header.value("portions", Portions());
  open_workspace(control);
  try {
    begin_pass(restore_pass(header.at("pass"), read, *workspace_, control));
    share_of_pass_ = header.at("share_of_pass");
  } catch (const std::bad_alloc&) {
    pass_.reset();  // the cap is lower than it was, so this pass starts again
  }
}

}  // namespace ktour::frontier

namespace ktour {

void FrontierCount::save(const WriteBytes& write) const {
  frontier::put(write, &frontier::kLayout);
  frontier::put_json(write, {{"parts_done", terms_done_}, {"pieces", result_.pieces}, {"result", result_}});
  if (counter_) counter_->save(write);
}

FrontierCount::Restored FrontierCount::restore(const ReadBytes& read, const Control& control) {
  std::optional<frontier::TermsDone> done = frontier::get_terms_done(read, *ledger_, options_.slice);
  if (!done) return Restored::other_layout;
  if (done->result.pieces != ledger_->pieces(options_.slice, done->terms)) return Restored::skipped_pieces;
  terms_done_ = done->terms;
  result_ = std::move(done->result);
  counter_.reset();
  if (terms_done_ < terms_.size()) {
    open_counter();
    counter_->restore(read, control);
  }
  return Restored::all;
}

bool FrontierLedger::has_skipped(int slice, const ReadBytes& saved) const {
  const std::optional<frontier::TermsDone> done = frontier::get_terms_done(saved, *this, slice);
  return done && done->result.pieces != pieces(slice, terms_.size());
}

}  // namespace ktour
