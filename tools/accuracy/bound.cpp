#include "tools/accuracy/bound.hpp"

#include <cfloat>

namespace ogee::proof {

Bound plain_bound(ogee_type type, ogee_accuracy tier) {
  Bound bound{.promises = {}, .type = type};
  if (type == OGEE_F64) {
    bound.ulps = 4;
  } else if (tier == OGEE_FAST && type == OGEE_F32) {
    bound.tolerance = 1e-5;
  } else if (tier == OGEE_FAST) {
    // One rounding, of the result and of its error.
    bound.ulps = 0.5;
    bound.tolerance = 1e-5 * (1 + (catalogue::format_of(type).epsilon / 2));
  } else if (type == OGEE_F32) {
    bound.ulps = tier == OGEE_STRICT ? 0.51 : 3.5;
  } else {
    bound.ulps = tier == OGEE_STRICT ? 0.5 : 0.51;
  }
  return bound;
}

Bound bound_of(const catalogue::Task& task, ogee_accuracy tier) {
  const reference::Promises promises = reference::promises(*task.function);
  Bound bound = plain_bound(task.type, tier);
  if (!task.pass.backward) {
    bound.promises = promises;
    bound.promises.correctly_rounded = bound.ulps == 0.5 && bound.tolerance == 0;
    bound.relative_from = promises.relative_when_fast ? FLT_MIN : 1;
    if (tier == OGEE_STRICT && task.type != OGEE_F64) {
      bound.course = reference::course(task);
    }
  } else {
    bound.ulps += 1;
    if (bound.tolerance == 0) {
      bound.near_root = reference::near_root(task);
    }
  }
  if (promises.correctly_rounded) {
    bound.ulps = 0.5;
    bound.tolerance = 0;
    bound.promises.correctly_rounded = true;
  }
  return bound;
}

}  // namespace ogee::proof
