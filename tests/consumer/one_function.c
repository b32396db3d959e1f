/* Calls one function, twice: to see what a static link keeps, and what a call costs after the first. */
#include <ogee/ogee.h>

enum { length = 64 };

int main(void) {
  const float x[length] = {0};
  float y[length];
  const ogee_status first = ogee_gelu_f32(x, y, length, OGEE_STANDARD);
  const ogee_status second = ogee_gelu_f32(x, y, length, OGEE_STANDARD);
  return first != OGEE_OK || second != OGEE_OK;
}
