// Times ogee and its rivals on one back end, and measures their errors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/contender.hpp"
#include "bench/values.hpp"
#include "bench/workload.hpp"
#include "tools/accuracy/error.hpp"
#include "tools/catalogue/catalogue.hpp"

namespace ogee::bench {

// The inputs on which errors are measured.
enum class ErrorInputs : std::uint8_t {
  automatic,  // the tensor if there is one, else every error_stride-th float
  timed,
  none,
};

inline constexpr std::uint32_t error_stride = 1021;

struct Settings {
  std::vector<const catalogue::Function*> functions;
  std::vector<ogee_accuracy> tiers;
  std::vector<float> tensor;  // if not empty, it replaces the distribution
  Distribution distribution = Distribution::normal;
  float sigma = 2;
  Placement placement;
  int rounds = 60;
  ErrorInputs error_inputs = ErrorInputs::automatic;
  bool all_rivals = false;
  bool library_calls_only = false;
};

struct Result {
  const Contender* contender;
  double nanoseconds;                 // an element
  std::optional<proof::Error> error;  // a rival's share is of the fast tier's bound
};

// One function at one size.
struct Row {
  std::string_view function;
  std::vector<Result> copies;
  std::vector<Result> tiers;
  std::vector<Result> rivals;  // the fastest, or with all_rivals each from the fastest on
};

class Comparison {
 public:
  // Takes over the process: see load_rivals.
  Comparison(const Settings& settings, const std::string& backend);

  [[nodiscard]] const std::vector<Contender>& rivals() const { return rivals_; }
  // A row for each function, all from one interleaved run.
  std::vector<Row> run(std::size_t size);

 private:
  [[nodiscard]] std::vector<Row> time(const Workload& workload) const;
  void add_error(Result& result, const catalogue::Function& function, ogee_accuracy tier,
                 const std::vector<float>& timed);

  const Settings& settings_;
  std::vector<Contender> tiers_;
  std::vector<Contender> rivals_;
  std::map<std::pair<const Contender*, std::string_view>, proof::Error> errors_;
};

}  // namespace ogee::bench
