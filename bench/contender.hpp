// What the benchmark asks of ogee and of each rival.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/job.hpp"

namespace ogee::bench {

// A job with all of its set-up done. Every contender is timed through this one indirection.
using Call = std::function<void()>;

enum class Kind : std::uint8_t {
  library_call,  // one call takes the whole array
  inlined_loop,  // the adapter's loop, around a header or a function of one vector or value
};

struct Contender {
  std::string name;
  std::string version;
  Kind kind;
  // Returns an empty Call for a function or type that the contender lacks.
  std::function<Call(const Job&)> prepare;
  // ogee's strict tier, or a rival that is within 1 ULP on every input and meets only that.
  bool strict = false;
};

// The entry point of an adapter's module: adds its contenders, held to the back end's instruction set.
extern "C" [[gnu::visibility("default")]] void ogee_bench_add_rivals(std::string_view backend,
                                                                     std::vector<Contender>& rivals);

}  // namespace ogee::bench
