// ggml renumbers its operators and reorders its tables without raising GGML_BACKEND_API_VERSION, and at times
// without raising its version. So the host is also asked for the layouts that this back end relies on.
#include "integrations/ggml/host.hpp"

#include <ggml-backend-impl.h>

#include <array>
#include <cstddef>
#include <cstdio>
#include <string_view>

// Weak, so that a host without it is refused here and not by the dynamic linker.
#pragma weak ggml_version

namespace ogee::ggml {
namespace {

std::array<int, 3> numbers_of(const char* version) {
  std::array<int, 3> numbers{};
  std::sscanf(version, "%d.%d.%d", numbers.data(), &numbers[1], &numbers[2]);
  return numbers;
}

// Hands the host a table in which one slot alone succeeds, and that is long enough for any layout.
bool finds_graph_compute() {
  using Slot = decltype(ggml_backend_i::graph_compute);
  std::array<Slot, 4 * sizeof(ggml_backend) / sizeof(Slot)> table{};
  table.fill([](ggml_backend_t, ggml_cgraph*) { return GGML_STATUS_FAILED; });
  table[offsetof(ggml_backend, iface.graph_compute) / sizeof(Slot)] = [](ggml_backend_t, ggml_cgraph*) {
    return GGML_STATUS_SUCCESS;
  };
  return ggml_backend_graph_compute_async(reinterpret_cast<ggml_backend_t>(table.data()), nullptr) ==
         GGML_STATUS_SUCCESS;
}

// The host indexes its names unchecked, so each is asked for only if the one before it agrees.
bool numbers_operators_alike() {
  using namespace std::string_view_literals;
  return ggml_op_name(GGML_OP_SOFT_MAX) == "SOFT_MAX"sv && ggml_op_name(GGML_OP_LEAKY_RELU) == "LEAKY_RELU"sv &&
         ggml_op_name(GGML_OP_UNARY) == "UNARY"sv && ggml_op_name(GGML_OP_GLU) == "GLU"sv &&
         ggml_unary_op_name(GGML_UNARY_OP_GELU_ERF) == "GELU_ERF"sv &&
         ggml_glu_op_name(GGML_GLU_OP_GEGLU_ERF) == "GEGLU_ERF"sv;
}

}  // namespace

std::string host_mismatch() {
  const std::string version = ggml_version != nullptr ? ggml_version() : "of no known version";
  const std::string host = "this program has ggml " + version;
  const auto numbers = numbers_of(version.c_str());
  if (numbers < numbers_of(OGEE_GGML_OLDEST) || numbers > numbers_of(OGEE_GGML_NEWEST)) {
    return host + ", and the back end was built for " OGEE_GGML_OLDEST " to " OGEE_GGML_NEWEST;
  }
  if (!finds_graph_compute()) {
    return host + " with another layout of its back-end tables";
  }
  if (!numbers_operators_alike()) {
    return host + " with another numbering of its operators";
  }
  return "";
}

}  // namespace ogee::ggml
