// What a report holds. docs/report.md describes each member, under the same name, as it is stored.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace ogee::report {

// A double that may be infinite or NaN, which JSON's numbers may not.
struct Real {
  double value = NAN;
};

struct Machine {
  std::string cpu;
  unsigned cores = 0;
  std::string system;
  std::string compiler;
  std::string backend;  // the one that ogee chose
};

struct Rival {
  std::string name;
  std::string version;
  bool strict = false;  // within 1 ULP on every input, and so a match for the strict tier
};

// The reference at evenly spaced x. Only element-wise functions have any points.
struct Curve {
  double from = 0;
  double to = 0;
  std::vector<Real> value;
  std::vector<Real> slope;
  std::vector<Real> limits;  // at the two ends of the domain
};

struct Function {
  std::string name;
  std::string formula;
  std::string parameters;
  bool core = false;
  Curve curve;
  std::vector<double> bins;  // the edges of Error::profile's ranges of x
};

struct Worst {
  Real value;
  Real input;
};

struct Error {
  bool swept = false;
  std::uint64_t inputs = 0;  // 0 if the reference cannot judge the kernel
  Worst ulps;
  Worst share;                // of the tier's bound, and for a rival the fast tier's; NaN if not judged
  std::vector<Real> profile;  // the worst ULP in each bin
};

struct Time {
  std::uint64_t size = 0;
  double ns = 0;     // an element, in the best run
  double noise = 0;  // how far that may be off, as a fraction of it
};

// One library's code for one function, type and back end.
struct Kernel {
  std::string function;
  std::string type;
  std::string backend;
  std::string library;
  std::string tier;  // empty for a rival
  Error error;
  std::vector<Time> times;

  [[nodiscard]] auto key() const { return std::tie(function, type, backend, library, tier); }
  [[nodiscard]] bool is_ours() const { return !tier.empty(); }
  [[nodiscard]] bool is_past_bound() const { return is_ours() && error.share.value.value > 1; }
  // The fast tier's bound is not in ULPs.
  [[nodiscard]] bool is_held_to_ulps() const { return tier != "fast" || type == "f64"; }
  [[nodiscard]] Real held_error() const { return is_held_to_ulps() ? error.ulps.value : error.share.value; }
  [[nodiscard]] std::string label() const { return is_ours() ? library + " " + tier : library; }

  // Null if it was not timed at that size.
  [[nodiscard]] const Time* time_at(std::uint64_t size) const {
    const auto found = std::ranges::find(times, size, &Time::size);
    return found == times.end() ? nullptr : &*found;
  }
};

// The quickest plain copy of an array.
struct Copy {
  std::string type;
  std::string backend;
  std::vector<Time> times;
};

struct Report {
  std::string ogee;
  std::string date;
  Machine machine;
  std::uint64_t summary_size = 0;
  std::vector<Rival> rivals;
  std::vector<Function> functions;
  std::vector<Kernel> kernels;
  std::vector<Copy> copies;
};

}  // namespace ogee::report
