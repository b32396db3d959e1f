// The tables through which ggml sees ogee: an accelerator that works in place on the CPU's buffers.
#include <ggml-backend-impl.h>

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "integrations/ggml/host.hpp"
#include "integrations/ggml/nodes.hpp"

namespace ogee::ggml {
namespace {

constexpr const char* name = "ogee";

struct Backend : ggml_backend {
  int threads = GGML_DEFAULT_N_THREADS;
};

// The scheduler leaves these in whichever split they fall in.
bool is_view(ggml_op op) {
  return op == GGML_OP_NONE || op == GGML_OP_VIEW || op == GGML_OP_RESHAPE || op == GGML_OP_PERMUTE ||
         op == GGML_OP_TRANSPOSE;
}

ggml_status compute_graph(ggml_backend_t backend, ggml_cgraph* graph) {
  for (int index = 0; index < ggml_graph_n_nodes(graph); ++index) {
    const ggml_tensor& node = *ggml_graph_node(graph, index);
    if (is_view(node.op) || ggml_is_empty(&node) || (node.flags & GGML_TENSOR_FLAG_COMPUTE) == 0) {
      continue;
    }
    if (const ogee_status status = compute(node, static_cast<Backend*>(backend)->threads); status != OGEE_OK) {
      std::fprintf(stderr, "ogee: %s node '%s': %s\n", ggml_op_desc(&node), node.name, ogee_status_message(status));
      return GGML_STATUS_FAILED;
    }
  }
  return GGML_STATUS_SUCCESS;
}

void set_threads(ggml_backend_t backend, int threads) {
  static_cast<Backend*>(backend)->threads = std::max(threads, 1);
}

ggml_backend_t make_backend(ggml_backend_dev_t device, const char* /*parameters*/) {
  static ggml_guid guid = {0x5e, 0x0b, 0x9c, 0x47, 0xd1, 0x62, 0x4a, 0x83,
                           0xb7, 0x2f, 0x6d, 0xe4, 0x19, 0xa0, 0x38, 0xc5};
  auto* const backend = new Backend{};
  backend->guid = &guid;
  backend->device = device;
  backend->iface.get_name = [](ggml_backend_t) { return name; };
  backend->iface.free = [](ggml_backend_t self) { delete static_cast<Backend*>(self); };
  backend->iface.graph_compute = compute_graph;
  return backend;
}

ggml_backend_device make_device(ggml_backend_reg_t registry) {
  ggml_backend_device device{};
  device.reg = registry;
  device.iface.get_name = [](ggml_backend_dev_t) { return name; };
  device.iface.get_description = [](ggml_backend_dev_t) { return ogee_active_isa(); };
  device.iface.get_memory = [](ggml_backend_dev_t, size_t* free, size_t* total) { *free = *total = 0; };
  device.iface.get_type = [](ggml_backend_dev_t) { return GGML_BACKEND_DEVICE_TYPE_ACCEL; };
  // ggml has zeroed the rest.
  device.iface.get_props = [](ggml_backend_dev_t self, ggml_backend_dev_props* props) {
    props->name = ggml_backend_dev_name(self);
    props->description = ggml_backend_dev_description(self);
    props->type = ggml_backend_dev_type(self);
  };
  device.iface.init_backend = make_backend;
  device.iface.get_buffer_type = [](ggml_backend_dev_t) { return ggml_backend_cpu_buffer_type(); };
  device.iface.supports_op = [](ggml_backend_dev_t, const ggml_tensor* node) { return claims(*node); };
  device.iface.supports_buft = [](ggml_backend_dev_t, ggml_backend_buffer_type_t buffers) {
    return ggml_backend_buft_is_host(buffers);
  };
  return device;
}

ggml_backend_reg make_registry() {
  ggml_backend_reg registry{};
  registry.api_version = GGML_BACKEND_API_VERSION;
  registry.iface.get_name = [](ggml_backend_reg_t) { return name; };
  registry.iface.get_device_count = [](ggml_backend_reg_t) { return size_t{1}; };
  registry.iface.get_device = [](ggml_backend_reg_t self, size_t) {
    static ggml_backend_device device = make_device(self);
    return &device;
  };
  registry.iface.get_proc_address = [](ggml_backend_reg_t, const char* function) {
    return function == std::string_view("ggml_backend_set_n_threads") ? reinterpret_cast<void*>(set_threads) : nullptr;
  };
  return registry;
}

}  // namespace
}  // namespace ogee::ggml

// On a mismatch ggml carries on without this back end. It may not show its own log, so this writes to stderr.
extern "C" [[gnu::visibility("default")]] ggml_backend_reg_t ggml_backend_init() {
  if (const std::string mismatch = ogee::ggml::host_mismatch(); !mismatch.empty()) {
    std::fprintf(stderr, "ogee: not loaded: %s. Rebuild with OGEE_GGML_SOURCE_DIR set to the program's ggml folder.\n",
                 mismatch.c_str());
    return nullptr;
  }
  static ggml_backend_reg registry = ogee::ggml::make_registry();
  return &registry;
}
