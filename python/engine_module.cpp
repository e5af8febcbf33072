// ktour._engine: the public library under its own names. The package's Python files turn keywords into its structs.
#include <pthread.h>
#include <pybind11/chrono.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <array>

#include "ktour/ranges.hpp"
#include "ktour/runs.hpp"
#include "ktour/statistics.hpp"
#include "ktour/values.hpp"
#include "ktour/verify.hpp"
#include "waiting.hpp"

namespace py = pybind11;

namespace ktour {
namespace {

// Runs a call of the library that takes its Settings last.
template <class Call, class... Args>
auto cancellably(Settings settings, const Call& call, const Args&... args) {
  std::atomic<bool> cancel = false;
  settings.cancel = &cancel;
  return interruptibly(cancel, [&] { return call(args..., settings); });
}

// Such a call as one that takes its Settings first, and can be interrupted.
template <class... Args>
auto long_call(auto call) {
  return [call](const Settings& settings, Args... args) { return cancellably(settings, call, args...); };
}

// The same for a method that takes a flag for cancelling last.
template <class Object, class... Args>
auto long_method(auto method) {
  return [method](const Object& object, Args... args) {
    std::atomic<bool> cancel = false;
    return interruptibly(cancel, [&] { return std::invoke(method, object, args..., &cancel); });
  };
}

// A call that takes no Settings, and so cannot be cancelled.
template <class Result, class... Args>
auto short_call(Result (*call)(Args...)) {
  return [call](Args... args) { return cancellably({}, [&](const Settings& /*unused*/) { return call(args...); }); };
}

// A TourStream that is opened and read without the GIL.
class PythonStream {
 public:
  template <class Open>
  PythonStream(Settings settings, const Open& open) {
    settings.cancel = &cancel_;
    stream_ = interruptibly(cancel_, [&] { return open(settings); });
  }

  std::optional<TourArray> next() {
    std::optional<TourArray> array;
    wait_until([&] {
      const bool is_ready = stream_->wait(kSignalInterval.count());
      if (is_ready) array = stream_->next();
      return is_ready;
    });
    until_it_flows_.reset();
    return array;
  }

 private:
  // A daemon thread may still be in next(), so the stream is drained rather than destroyed.
  void end() {
    cancel_ = true;
    try {
      while (stream_ && stream_->next()) continue;
    } catch (const std::exception&) {  // Stopped, or an error that nobody is left to hear of
    }
  }

  std::unique_ptr<ForkGuard> until_it_flows_ = std::make_unique<ForkGuard>();
  std::atomic<bool> cancel_ = false;
  std::optional<TourStream> stream_;
  EndedAtExit ended_at_exit_{[this] { end(); }};
};

template <class... Args>
auto stream_call(auto open) {
  return [open](const Settings& settings, Args... args) {
    return std::make_unique<PythonStream>(settings,
                                          [&](const Settings& cancellable) { return open(args..., cancellable); });
  };
}

py::buffer_info buffer_of(const TourArray& array) {
  const char* const format = array.index_bytes == 1 ? "B" : array.index_bytes == 2 ? "H" : "I";
  const auto size = [](std::size_t number) { return static_cast<py::ssize_t>(number); };
  return {array.data.get(),
          size(array.index_bytes),
          format,
          2,
          {size(array.tours), size(array.squares)},
          {size(array.squares * array.index_bytes), size(array.index_bytes)}};
}

// The buffer has two dimensions and is contiguous. The array lives only as long as the view.
TourArray array_of(const py::buffer_info& view) {
  const auto size = [](py::ssize_t number) { return static_cast<std::size_t>(number); };
  return {size(view.shape.at(0)), size(view.shape.at(1)), size(view.itemsize),
          std::shared_ptr<std::uint8_t[]>(std::shared_ptr<void>(), static_cast<std::uint8_t*>(view.ptr))};
}

py::bytearray statistic_of_buffer(const Settings& settings, const py::buffer& tours, const ProblemSpec& problem,
                                  const std::string& statistic) {
  const py::buffer_info view = tours.request();
  const std::vector<std::int64_t> values = cancellably(settings, statistic_of, array_of(view), problem, statistic);
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(std::int64_t)};
}

Verification verify_buffers(const Settings& settings, const std::vector<py::buffer>& buffers,
                            const VerifyOptions& options) {
  std::vector<py::buffer_info> views;
  std::vector<TourArray> arrays;
  arrays.reserve(buffers.size());
  for (const py::buffer& buffer : buffers) arrays.push_back(array_of(views.emplace_back(buffer.request())));
  return cancellably(settings, [&](const Settings& cancellable) { return verify(arrays, options, cancellable); });
}

#define FIELD(name) def_readwrite(#name, &Struct::name)

void define_arguments(py::module_& module) {
  {
    using Struct = ProblemSpec;
    py::class_<Struct> type(module, "ProblemSpec");
    type.def(py::init()).FIELD(rows).FIELD(columns).FIELD(vertices).FIELD(edges);
    constexpr std::array kKinds{"switch", "text", "square", "squares", "moves"};
    static_assert(kKinds.size() == std::variant_size_v<SpecField>);
    py::dict kinds;
    for (const auto& option : problem_fields()) {
      std::visit([&](auto field) { type.def_readwrite(option.first.c_str(), field); }, option.second);
      kinds[option.first.c_str()] = kKinds.at(option.second.index());
    }
    module.attr("PROBLEM_KINDS") = kinds;
    type.def("set_board", &Struct::set_board);
  }
  {
    using Struct = SquareNames;
    py::class_<Struct> type(module, "SquareNames");
    type.def("shape", &Struct::shape).def("names", &Struct::names);
    type.def("square", &Struct::square).def("squares", &Struct::squares).def("moves", &Struct::moves);
  }
  {
    using Struct = Settings;
    py::class_<Struct> type(module, "Settings");
    type.def(py::init()).FIELD(threads).FIELD(seed).FIELD(memory).FIELD(time_limit).FIELD(depth).FIELD(move_order);
    type.FIELD(cross_check)
        .FIELD(skip)
        .FIELD(batch_size)
        .def("set_method", [](Struct& settings, std::string_view name) { settings.method = parse_method(name); });
  }
  {
    using Struct = RunOptions;
    py::class_<Struct> type(module, "RunOptions");
    type.def(py::init()).FIELD(out).FIELD(limit).FIELD(slice).FIELD(slices).FIELD(checkpoint_every).FIELD(format);
    type.FIELD(zstd).FIELD(shard_size).FIELD(distinct).FIELD(any_start).FIELD(by_start).FIELD(by);
  }
  {
    using Struct = VerifyOptions;
    py::class_<Struct> type(module, "VerifyOptions");
    type.def(py::init()).FIELD(problem).FIELD(allow_repeats).FIELD(shards_moved).FIELD(input_format).FIELD(partial);
    type.FIELD(slice).FIELD(slices).FIELD(checksums);
  }
  module.def("parse_whole", parse_whole).def("parse_seconds", parse_seconds).def("parse_size", parse_size);
}

void define_results(py::module_& module) {
  {
    using Struct = BoardShape;
    py::class_<Struct>(module, "BoardShape").FIELD(rows).FIELD(columns).FIELD(squares);
  }
  {
    using Struct = Answer;
    py::class_<Struct>(module, "Answer").FIELD(tour).FIELD(reason);
  }
  {
    using Struct = BestAnswer;
    py::class_<Struct, Answer>(module, "BestAnswer").FIELD(value).FIELD(proved);
  }
  {
    using Struct = EstimatedCount;
    py::class_<Struct>(module, "EstimatedCount").FIELD(tours).FIELD(std_error).FIELD(reliable);
  }
  {
    using Struct = Verification;
    py::class_<Struct>(module, "Verification").FIELD(valid).FIELD(tours).FIELD(faults).FIELD(complete).FIELD(unchecked);
  }
  {
    using Struct = SliceStatus;
    py::class_<Struct> type(module, "SliceStatus");
    type.FIELD(number).FIELD(state).FIELD(tours).FIELD(bytes).FIELD(share_done).FIELD(seconds);
    type.FIELD(last_checkpoint).FIELD(host).FIELD(process).FIELD(damage);
  }
  {
    using Struct = RunStatus;
    py::class_<Struct> type(module, "RunStatus");
    type.FIELD(command).FIELD(problem).FIELD(state).FIELD(tours).FIELD(limit).FIELD(bytes).FIELD(share_done);
    type.FIELD(tours_per_second).FIELD(seconds_left).FIELD(slices);
  }
  {
    using Struct = MergeReport;
    py::class_<Struct> type(module, "MergeReport");
    type.FIELD(count).FIELD(by_start).FIELD(rerun).FIELD(faults).FIELD(next_limit).FIELD(by);
  }
  py::class_<TourArray>(module, "TourArray", py::buffer_protocol()).def_buffer(buffer_of);
}

#undef FIELD

void define_calls(py::module_& module) {
  using Problem = const ProblemSpec&;
  using Run = const RunOptions&;
  using Paths = const std::vector<std::filesystem::path>&;
  using Prefixes = const std::vector<std::vector<int>>&;

  module.def("square_names", long_call<Problem>([](const auto&... args) { return SquareNames(args...); }));
  module.def("solve", long_call<Problem>(solve)).def("solve_each", long_call<Problem, Prefixes>(solve_each));
  module.def("count", long_call<Problem>(count)).def("count_each", long_call<Problem, Prefixes>(count_each));
  module.def("solve_graphs", long_call<Problem, const std::string&>(solve_graphs));
  module.def("count_graphs", long_call<Problem, const std::string&>(count_graphs));
  module.def("count_range",
             long_call<Problem, const std::string&, const std::map<std::string, std::string>&>(count_range));
  module.def("count_by_start", long_call<Problem>(count_by_start));
  using Text = const std::string&;
  module.def("count_by", long_call<Problem, Text>([](const auto&... args) { return count_by(args...).tours; }));
  module.def("minimize", long_call<Problem, Text>(minimize)).def("maximize", long_call<Problem, Text>(maximize));
  module.def("statistic_of", statistic_of_buffer);
  module.def("estimate", long_call<Problem, double>(estimate));
  module.def("enumerate_into", long_call<Problem, Run>(enumerate_into));
  module.def("count_into", long_call<Problem, Run>(count_into));
  module.def("sample_into", long_call<Problem, Run>(sample_into));
  module.def("resume", long_call<Run>(resume)).def("status", short_call(status));
  module.def("merge", long_call<const std::filesystem::path&, bool>(merge));
  module.def("verify_paths",
             long_call<Paths, const VerifyOptions&>([](const auto&... args) { return verify(args...); }));
  module.def("verify_buffers", verify_buffers).def("draw", short_call(draw)).def("version", version);

  const auto of_listing = [](const auto&... args) { return TourStream(args...); };
  const auto of_sample = [](Problem problem, std::uint64_t draws, bool distinct, bool any_start,
                            const Settings& settings) {
    return TourStream::of_sample(problem, draws, {distinct, any_start}, settings);
  };
  py::class_<PythonStream>(module, "TourStream")
      .def_static("of_listing", stream_call<Problem, std::optional<std::uint64_t>>(of_listing))
      .def_static("of_sample", stream_call<Problem, std::uint64_t, bool, bool>(of_sample))
      .def_static("of_run", stream_call<const std::filesystem::path&, int, bool>(
                                [](const auto& folder, int slice, bool partial, const Settings& settings) {
                                  return TourStream::of_run(folder, slice, settings, partial);
                                }))
      .def("next", &PythonStream::next);

  const auto open_sampler = [](Problem problem, bool any_start, const Settings& settings) {
    return std::make_unique<TourSampler>(problem, settings, SampleKind{.any_start = any_start});
  };
  py::class_<TourSampler>(module, "TourSampler")
      .def(py::init(long_call<Problem, bool>(open_sampler)))
      .def("fetch", long_method<TourSampler, Text, std::size_t>(
                        [](const TourSampler& sampler, const auto&... args) { return sampler.draw(args...); }));
  py::class_<NumberedTours>(module, "NumberedTours")
      .def(py::init(long_call<Problem>([](const auto&... args) { return std::make_unique<NumberedTours>(args...); })))
      .def("count", long_method<NumberedTours>(&NumberedTours::count))
      .def("fetch", long_method<NumberedTours, Text, std::size_t>(&NumberedTours::fetch))
      .def("pick", long_method<NumberedTours, const std::vector<std::string>&>(&NumberedTours::pick))
      .def("number_of", long_method<NumberedTours, const std::vector<int>&>(&NumberedTours::number_of));
}

}  // namespace
}  // namespace ktour

PYBIND11_MODULE(_engine, module) {
  using namespace ktour;
  const auto error = py::register_exception<Error>(module, "Error");
  py::register_exception<InputError>(module, "InputError", py::make_tuple(error, py::handle(PyExc_ValueError)));
  py::register_exception<ResourceError>(module, "ResourceError", error);
  py::register_exception<Stopped>(module, "Stopped", error);
  define_arguments(module);
  define_results(module);
  define_calls(module);
  Py_AtExit(EndedAtExit::end_all);
  pthread_atfork(nullptr, nullptr, [] {
    EndedAtExit::forget_all();
    ForkGuard::note_fork();
  });
}
