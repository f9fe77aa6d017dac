#include "tool/project/Words.h"

#include <gtest/gtest.h>

namespace cuvet {
namespace {

TEST(Words, TellsLaunchesAndTemplatesFromComparisons) {
  for (const char *use : {"count<<<1, 1>>>();", "count << <1, 1 >> > ();", "count<float>(p);",
                          "count<(a > b), sizeof(T)><<<1, 1>>>();"})
    EXPECT_TRUE(mentions(use, "count", "<")) << use;
  for (const char *other : {"if (count <= 0) f(a > b);", "if (count < n) p->x = 0;",
                            "for (; count < n; a->next()) {}", "bits = count << 2 >> 1;"})
    EXPECT_FALSE(mentions(other, "count", "<")) << other;
}

TEST(Words, TellsAKernelsDeclarationFromOtherUses) {
  EXPECT_TRUE(seemsToDeclareKernel("__global__ void rows(int *);", "rows"));
  EXPECT_TRUE(seemsToDeclareKernel("KERNEL void __launch_bounds__(64)\nrows (int *);", "rows"));
  EXPECT_TRUE(seemsToDeclareKernel("__global__ void /* wide */ rows(int *);", "rows"));
  EXPECT_TRUE(seemsToDeclareKernel("KERNEL rows(int *);", "rows"));
  EXPECT_TRUE(seemsToDeclareKernel("extern kernel rows(int *);", "rows"));
  EXPECT_FALSE(seemsToDeclareKernel("void f() { int rows(4); g(rows(2)); }", "rows"));
  EXPECT_FALSE(seemsToDeclareKernel("void f() { std::vector<int> rows(4); }", "rows"));
}

} // namespace
} // namespace cuvet
