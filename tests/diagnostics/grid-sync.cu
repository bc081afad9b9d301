#include <cooperative_groups.h>

__global__ void by_group() {
  cooperative_groups::this_grid().sync();  // error: has no counterpart
}
