// What the library does beyond the calls of api_test.cpp, which is kept as a program written against release 1.0.
#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "ktour/runs.hpp"
#include "ktour/verify.hpp"
#include "support/scratch.hpp"

namespace {

using ktour::Method;
using ktour::ProblemSpec;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Tours = std::vector<std::vector<int>>;

void append(const ktour::TourArray& array, Tours& tours) {
  for (std::size_t row = 0; row < array.tours; ++row) {
    tours.emplace_back();
    for (std::size_t step = 0; step < array.squares; ++step) tours.back().push_back(array.at(row, step));
  }
}

ktour::TourCallback keeping(Tours& tours, std::size_t most) {
  return [&tours, most](std::span<const int> tour) {
    tours.emplace_back(tour.begin(), tour.end());
    return tours.size() < most;
  };
}

TEST(Library, AMapHasAShape) {
  const ktour::BoardShape shape = ProblemSpec{.map = ". . . .\n. # . .\n. . . .\n"}.shape();
  EXPECT_EQ(std::tuple(shape.rows, shape.columns, shape.squares), std::tuple(3, 4, 11));
}

TEST(Library, CountsByEitherMethodAndByStart) {
  for (const Method method : {Method::search, Method::frontier}) {
    EXPECT_EQ(ktour::count({.rows = 6, .columns = 6, .closed = true}, {.method = method}), "9862");
    const auto counts = ktour::count_by_start({.rows = 5, .columns = 5}, {.method = method});
    EXPECT_EQ(std::tuple(counts.at(0), counts.at(1), counts.at(12)), std::tuple("304", "0", "64"));
  }
}

TEST(Library, Estimates) {
  ktour::EstimatedCount estimate;
  for (double seconds = 0.2; !estimate.reliable; seconds *= 2)
    estimate = ktour::estimate({.rows = 6, .columns = 6}, seconds);
  EXPECT_LT(std::abs(estimate.tours - 6637920), 6 * estimate.std_error);
}

TEST(Library, ATimeLimitStopsACall) {
  EXPECT_THROW(ktour::count({}, {.time_limit = 0.05, .method = Method::search}), ktour::Stopped);
}

TEST(Library, ErrorsNameFieldsAndCarryThemAsData) {
  try {
    ktour::count({.strict_warnsdorff = true}, {.method = Method::frontier});
    FAIL();
  } catch (const ktour::InputError& error) {
    EXPECT_THAT(error.what(), ::testing::AllOf(HasSubstr("`strict_warnsdorff`"), HasSubstr("`method = search`")));
    EXPECT_EQ(error.options().at(1).name, "strict-warnsdorff");
    EXPECT_EQ(error.options().back().value, "search");
  }
  EXPECT_THAT([] { ktour::solve({}, {.depth = 2}); }, ThrowsMessage<ktour::InputError>(HasSubstr("`depth`")));
  EXPECT_THAT([] { ktour::count_into({}, {.out = "unused", .zstd = true}); },
              ThrowsMessage<ktour::InputError>(HasSubstr("`zstd`")));
}

TEST(Library, TheCapLeavesOutTheHostsMemory) {
  std::vector<char> ballast(300 << 20, 1);
  for (const Method method : {Method::search, Method::frontier}) {
    EXPECT_EQ(ktour::count({.rows = 6, .columns = 7, .closed = true}, {.memory = 100 << 20, .method = method}),
              "1067638");
  }
  EXPECT_EQ(ballast[std::hash<const void*>()(&ballast) % ballast.size()], 1);
}

TEST(Library, AStreamGivesTheCallbacksToursInArraysThatOutliveIt) {
  for (const ProblemSpec& problem : {ProblemSpec{.rows = 6, .columns = 6}, ProblemSpec{.rows = 17, .columns = 16}}) {
    const std::size_t limit = problem.rows == 6 ? 50'000 : 700;
    std::vector<ktour::TourArray> arrays;
    for (ktour::TourStream stream(problem, limit, {.depth = 1}); auto array = stream.next();) arrays.push_back(*array);
    Tours pulled, pushed;
    for (const ktour::TourArray& array : arrays) append(array, pulled);
    ktour::enumerate(problem, keeping(pushed, limit), {.depth = 1});
    EXPECT_TRUE(pulled == pushed);
    EXPECT_TRUE(ktour::verify(arrays, {problem}).valid);
    arrays.push_back(arrays.front());
    EXPECT_THAT(ktour::verify(arrays, {problem}).faults.front(), HasSubstr("repeats"));
  }
}

TEST(Library, AStreamCanBeLeftCancelledOrFail) {
  EXPECT_TRUE(ktour::TourStream(ProblemSpec()).next());
  std::atomic<bool> cancel = true;
  ktour::TourStream cancelled({}, {}, {.cancel = &cancel});
  EXPECT_THROW(while (cancelled.next()) continue, ktour::Stopped);
  EXPECT_THROW(ktour::TourStream({.rows = 40, .columns = 40}).next(), ktour::InputError);
  EXPECT_FALSE(ktour::TourStream({.rows = 4, .columns = 4}).next());
}

TEST(Library, AStreamHandsOnItsLastShortBatchBeforeAnError) {
  const ktour::support::Scratch scratch;
  const auto out = scratch.path() / "list";
  ktour::enumerate_into({.rows = 5, .columns = 5}, {.out = out, .limit = 20, .shard_size = 10});
  std::set<std::filesystem::path> shards;
  for (const auto& entry : std::filesystem::directory_iterator(out)) {
    if (entry.path().filename().string().starts_with("tours-")) shards.insert(entry.path());
  }
  ASSERT_EQ(shards.size(), 2);
  std::filesystem::resize_file(*shards.rbegin(), 5);
  ktour::TourStream stream = ktour::TourStream::of_run(out, 0, {.batch_size = 7});
  EXPECT_EQ(stream.next().value().tours, 7);
  EXPECT_EQ(stream.next().value().tours, 3);
  EXPECT_THROW(stream.next(), ktour::ResourceError);
}

TEST(Library, ASamplerDrawsAtAnyPosition) {
  const ProblemSpec problem{.rows = 6, .columns = 6, .closed = true};
  Tours all, drawn;
  ktour::sample(problem, 3000, keeping(all, 3000), {.seed = 7});
  const ktour::TourSampler sampler(problem, {.seed = 7});
  append(sampler.draw(1500, 1500), drawn);
  append(sampler.draw(0, 1500), drawn);
  std::rotate(drawn.begin(), drawn.begin() + 1500, drawn.end());
  EXPECT_TRUE(drawn == all);
  EXPECT_EQ(ktour::TourSampler({.rows = 4, .columns = 4}).draw(0, 5).tours, 0);
}

TEST(Library, RunsAreSlicedResumedMergedAndVerified) {
  const ktour::support::Scratch scratch;
  const auto out = scratch.path() / "list";
  ktour::enumerate_into({.rows = 5, .columns = 5}, {.out = out, .slice = 2, .slices = 3, .format = "csv"});
  EXPECT_EQ(ktour::status(out).slices.at(1).state, "complete");
  EXPECT_THAT(ktour::merge(out).rerun, ::testing::ElementsAre(1, 3));
  EXPECT_THROW(ktour::TourStream::of_run(out).next(), ktour::InputError);
  EXPECT_TRUE(ktour::TourStream::of_run(out, 0, {}, /*partial=*/true).next());
  EXPECT_FALSE(ktour::verify(out).valid || ktour::verify(out).complete);
  EXPECT_TRUE(ktour::verify(out, {.partial = true}).valid && ktour::verify(out, {.slice = 2}).valid);
  EXPECT_THAT(ktour::verify(out, {.slice = 2, .checksums = true}).unchecked, HasSubstr("legal"));
  EXPECT_THROW(ktour::verify(std::span<const ktour::TourArray>(), {ProblemSpec()}), ktour::InputError);
  ktour::resume({out});
  EXPECT_EQ(ktour::merge(out).count, "1728");
  EXPECT_EQ(ktour::verify(out).tours, 1728);
  EXPECT_FALSE(ktour::verify(out, {ProblemSpec{.rows = 5, .columns = 5, .start = 0}}).valid);

  ktour::count_into({.rows = 5, .columns = 5}, {.out = scratch.path() / "count", .by_start = true});
  EXPECT_EQ(ktour::merge(scratch.path() / "count").by_start.at(0), "304");

  const auto sample = scratch.path() / "sample";
  EXPECT_TRUE(ktour::sample_into({.rows = 5, .columns = 5}, {.out = sample, .limit = 100, .distinct = true}));
  ktour::resume({sample, 1728});
  EXPECT_EQ(ktour::status(sample).tours, "1728");
  EXPECT_TRUE(ktour::verify(sample).valid);
}

TEST(Library, GivesToursByNumber) {
  const ProblemSpec problem{.rows = 6, .columns = 6, .closed = true};
  ktour::TourStream stream(problem, {}, {.method = ktour::Method::join, .skip = "9k", .batch_size = 800});
  const ktour::TourArray first = stream.next().value();
  EXPECT_EQ(first.tours, 800);
  EXPECT_EQ(stream.next().value().tours, 62);
  EXPECT_FALSE(stream.next());

  const ktour::NumberedTours tours(problem);
  EXPECT_EQ(tours.count(), "9862");
  const ktour::TourArray rest = tours.fetch("9000", 1000);
  EXPECT_EQ(rest.tours, 862);
  EXPECT_EQ(std::memcmp(rest.data.get(), first.data.get(), first.tours * first.squares), 0);
  std::vector<int> tour(&first.data[36], &first.data[72]);
  EXPECT_EQ(tours.number_of(tour), "9001");
  tour.back() = 99;
  EXPECT_THROW(tours.number_of(tour), ktour::InputError);
  EXPECT_THROW(ktour::count(problem, {.skip = "1"}), ktour::InputError);
  EXPECT_THROW(ktour::enumerate_into(problem, {.out = "unused"}, {.batch_size = 1}), ktour::InputError);
}

}  // namespace
