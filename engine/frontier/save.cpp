// A count as bytes: JSON for the terms that are done and for the place in the plan, then the tables of one branch.
//
// A count from release 1.1 has no number of `pieces` that are done, and must show a pass for each.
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

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PassSubtree, degrees, copies, share, is_orphan)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InnerDegree, slot, steps, degree)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Portion, degrees, seconds)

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

SharedTable restore_table(const ReadBytes& read, SweepWorkspace& workspace, const Control& control) {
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

// A pass whose tables are given by their places among the saved ones; -1 is the table before the first step.
struct SavedPass {
  Degrees degrees;
  std::array<std::size_t, 2> steps{};
  std::array<int, 2> tables{};
  bool is_shared = false;
  std::vector<Portion> portions;
  int earlier_portions = -1;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedPass, degrees, steps, tables, is_shared, portions, earlier_portions)

struct SavedBranch {
  std::vector<SavedPass> parents, pass;  // there is at most one pass
  int tables = 0, next_table = -1;
  Side side = kFar;
  std::uint32_t partitions = 0, done = 0;
  mpz_class sum;
  double share_of_pass = 0, share_in_stage = 0;
  int overflows = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SavedBranch, parents, pass, tables, next_table, side, partitions, done, sum,
                                   share_of_pass, share_in_stage, overflows)

// Before layout 3, a subtree names the vertices whose degrees it fixes.
std::vector<PassSubtree> subtrees_of_old(const nlohmann::json& header, const SweepPlan& plan) {
  std::vector<PassSubtree> pending;
  for (const nlohmann::json& record : header.at("pending")) {
    Degrees& degrees = pending.emplace_back(PassSubtree{{}, record.at("copies"), record.at("share")}).degrees;
    degrees.resize(plan.splitters.size(), kOpen);
    for (const auto& [vertex, degree] : record.at("quotas").get<std::map<Vertex, int>>()) {
      degrees.at(plan.index_of(vertex)) = static_cast<char>('0' + degree);
    }
  }
  return pending;
}

// Before layout 3, a pass makes its whole far sweep first, and numbers the stages of both in one row. One that is in
// portions cannot be carried on, and starts again.
SavedBranch branch_of_old(const nlohmann::json& header, const HubGraph& graph, const Degrees& degrees,
                          SweepPlan& plan) {
  const nlohmann::json portions = header.value("portions", nlohmann::json::object());
  if (!header.contains("pass") || !std::ranges::all_of(portions, &nlohmann::json::empty)) return {};
  plan.has_splitters_on_top = header.at("plan").value("has_splitters_on_top", false);
  const bool is_mirrored = PassTree(graph, plan).is_symmetric(degrees);
  if (!is_mirrored) plan.order.mirrored = 0;  // its far table has slots of its own
  const nlohmann::json& pass = header.at("pass");
  const std::size_t stage = pass.at("stage"), far_steps = plan.order.stars.size() - plan.cut;
  const bool has_two = pass.at("has_far") && !pass.at("far_is_current"), has_next = pass.at("has_next");
  SavedPass saved{degrees, {std::min(stage, far_steps), is_mirrored ? stage : stage - std::min(stage, far_steps)}};
  saved.tables = {has_two ? 1 : 0, is_mirrored || has_two ? 0 : -1};
  saved.is_shared = is_mirrored && !has_two;
  const int tables = has_two ? 2 : 1;
  return {{},
          {saved},
          tables + (has_next ? 1 : 0),
          has_next ? tables : -1,
          stage < far_steps ? kFar : kNear,
          pass.at("shards"),
          pass.at("shards_done"),
          pass.at("sum"),
          header.at("share_of_pass")};
}

// Its forecast is made again.
TreeNode node_of(const SavedPass& saved, const PassTree& tree) {
  TreeNode node = tree.root(saved.degrees);
  node.is_shared = saved.is_shared;
  for (const Side side : kSides) {
    while (node.steps[side] < saved.steps[side]) tree.advance(node, side);
  }
  node.is_shared = saved.is_shared;
  return node;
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

// Between two passes, a parent is left out if it is about as quick to make again as to write.
void TermCounter::save(const WriteBytes& write) const {
  constexpr double kSecondsWorthAByte = 4e-8;
  std::vector<const StateTable*> tables;
  const auto place_of = [&](const SharedTable& table) {
    if (std::ranges::count(tables, table.get()) == 0) tables.push_back(table.get());
    return static_cast<int>(std::ranges::find(tables, table.get()) - tables.begin());
  };
  const auto saved = [&](const Pass& pass) -> SavedPass {
    const TreeNode& node = pass.node;
    return {node.degrees,   node.steps,    {place_of(pass.tables[kFar]), place_of(pass.tables[kNear])},
            node.is_shared, pass.portions, pass.earlier_portions ? place_of(pass.earlier_portions) : -1};
  };
  SavedBranch branch{{},        {}, 0, -1, side_, stage_.partitions, stage_.done, sum_, share_of_pass_, share_in_stage_,
                     overflows_};
  for (const Pass& parent : parents_) {
    if (pass_ || parent.node.seconds > kSecondsWorthAByte * parent.node.bytes())
      branch.parents.push_back(saved(parent));
  }
  if (pass_) branch.pass.push_back(saved(*pass_));
  if (stage_.next) branch.next_table = place_of(stage_.next);
  branch.tables = static_cast<int>(tables.size());
  put_json(write, {{"plan", plan_}, {"subtrees", pending_}, {"result", result_}, {"branch", branch}});
  for (const StateTable* const table : tables) save_table(write, *table);
}

void TermCounter::restore(const ReadBytes& read, const Control& control) {
  const nlohmann::json header = get_json(read);
  if (graph_.plain_count()) return;  // the version that saved it may have known fewer reasons for no tour
  header.at("plan").get_to(plan_);
  if (plan_.splitters.empty()) plan_.splitters = splitters_of(graph_, plan_);
  header.at("result").get_to(result_);
  const bool is_old = !header.contains("branch");
  pending_ = is_old ? subtrees_of_old(header, plan_) : header.at("subtrees").get<std::vector<PassSubtree>>();
  if (pending_.empty()) return;
  const SavedBranch branch =
      is_old ? branch_of_old(header, graph_, pending_.back().degrees, plan_) : header.at("branch").get<SavedBranch>();
  overflows_ = branch.overflows;
  if (branch.tables == 0) return;
  open_workspace(control);
  try {
    std::map<int, SharedTable> tables{{-1, workspace_->start_table()}};
    for (int place = 0; place < branch.tables; ++place) tables[place] = restore_table(read, *workspace_, control);
    const auto table_or_none = [&](int place) { return place < 0 ? nullptr : tables.at(place); };
    const auto pass_of = [&](const SavedPass& saved) -> Pass {
      return {node_of(saved, *tree_),
              {tables.at(saved.tables[kFar]), tables.at(saved.tables[kNear])},
              saved.portions,
              table_or_none(saved.earlier_portions)};
    };
    for (const SavedPass& parent : branch.parents) parents_.push_back(pass_of(parent));
    for (const SavedPass& pass : branch.pass) pass_ = pass_of(pass);
    stage_ = {branch.partitions, branch.done, table_or_none(branch.next_table)};
    std::tie(side_, sum_, share_of_pass_, share_in_stage_) =
        std::tie(branch.side, branch.sum, branch.share_of_pass, branch.share_in_stage);
  } catch (const std::bad_alloc&) {
    drop_tables();  // the cap is lower than it was, so this pass starts again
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
