#include "tool/frontend/text/Respell.h"

#include <gtest/gtest.h>

namespace cuvet::frontend {
namespace {

std::string respelt(std::string text) {
  respellLaunches(text);
  return text;
}

TEST(Respell, ClosesUpLaunchBracketsInPlace) {
  EXPECT_EQ(respelt("k << <1, 2 >> > (a);\n"), "k <<< 1, 2 >>>  (a);\n");
  EXPECT_EQ(respelt("k<<<1, n >> 1>> >(a);\n"), "k<<<1, n >> 1>>> (a);\n");
}

TEST(Respell, LeavesOtherCodeAlone) {
  for (const std::string text :
       {"friend S &operator<< <T>(S &, T);\n", "A<B<C<int>> >(1);\n", "puts(\"<< <\"); // << <\n"})
    EXPECT_EQ(respelt(text), text);
}

} // namespace
} // namespace cuvet::frontend
