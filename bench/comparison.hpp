// Times ogee and its rivals on one back end, and measures their errors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "bench/contender.hpp"
#include "bench/errors.hpp"
#include "bench/operations.hpp"
#include "bench/ours.hpp"
#include "bench/values.hpp"
#include "bench/workload.hpp"
#include "ogee/ogee.h"
#include "tools/accuracy/error.hpp"

namespace ogee::bench {

// The inputs on which errors are measured.
enum class ErrorInputs : std::uint8_t {
  automatic,  // where can_sweep, the tensor if there is one, else a sweep
  timed,
  none,
};

struct Settings {
  std::vector<const Operation*> operations;
  std::vector<ogee_accuracy> tiers;
  std::vector<Type> types{Type::f32};
  std::vector<Interface> interfaces{Interface::c};
  std::vector<std::size_t> row_lengths{10, 16, 77, 128, 512, 4096, 32000, 152000};
  std::size_t inner = 1;
  std::vector<float> tensor;  // if not empty, it replaces the distribution
  Distribution distribution = Distribution::normal;
  float sigma = 2;
  Placement placement;
  int rounds = 60;
  ErrorInputs error_inputs = ErrorInputs::automatic;
  std::vector<std::string> rivals;     // if not empty, the only ones
  std::vector<std::string> lacked_by;  // rivals whose functions are left out
  bool all_rivals = false;
  bool library_calls_only = false;
  std::size_t threads = 1;  // with more, ogee's only rival is itself on one

  // Each has as many whole rows as fit in size, and at least one.
  [[nodiscard]] std::vector<Shape> shapes(const Operation& operation, std::size_t size) const;
};

struct Result {
  const Contender* contender;
  double nanoseconds;  // an element; NaN where ogee has no such kernel
  std::optional<proof::Error> error;
};

// One operation on one shape, in one type.
struct Row {
  const Operation* operation;
  Shape shape;
  Type type = Type::f32;
  std::vector<Result> copies{};
  std::vector<Result> tiers{};          // one for each tier of the settings, through each interface in turn
  std::vector<Result> rivals{};         // the fastest, or with all_rivals each from the fastest on
  std::vector<Result> strict_rivals{};  // likewise, if the settings have the strict tier

  // The fastest rival that a tier meets; null if there is none. In f64, strict has the standard bound.
  [[nodiscard]] const Result* rival_of(ogee_accuracy tier) const;
};

class Comparison {
 public:
  // Takes over the process: see load_rivals.
  Comparison(const Settings& settings, const std::string& backend);

  // Those that the settings admit.
  [[nodiscard]] const std::vector<Contender>& rivals() const { return rivals_; }
  // A row for each type, operation and shape, all from one interleaved run.
  std::vector<Row> run(std::size_t size);
  // Fills in the results of rows of the caller's choice, in one interleaved run.
  void measure(std::span<Row> rows);
  // Frees the arrays, which are otherwise kept until the next run().
  void release() { workloads_.clear(); }

 private:
  const Workload& workload(const Row& row);
  void time(std::span<Row> rows);
  void add_error(Result& result, const Row& row);

  const Settings& settings_;
  std::vector<Contender> loaded_;
  std::vector<Contender> tiers_;
  std::vector<Contender> rivals_;
  std::vector<Contender> excluders_;
  std::map<std::tuple<Form, Domain, Shape, Type>, Workload> workloads_;
  std::map<std::tuple<const Contender*, const Operation*, Type>, std::optional<proof::Error>> swept_errors_;
};

}  // namespace ogee::bench
