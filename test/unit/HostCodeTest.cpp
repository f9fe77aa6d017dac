#include "tool/run/symbols/HostCode.h"

#include <gtest/gtest.h>

#include <link.h>

namespace cuvet::run {

std::array<int, 25> aGlobal;

namespace {

std::uint64_t asLinked(const void *address) {
  return reinterpret_cast<std::uint64_t>(address) - _r_debug.r_map->l_addr;
}

[[gnu::noinline]] std::uint64_t here() { return asLinked(__builtin_return_address(0)) - 1; }

TEST(HostCode, FindsLinesAndVariables) {
  HostCode code("/proc/self/exe");
  const std::array<short, 10> local{};
  const auto [instruction, line] = std::pair(here(), __LINE__);
  EXPECT_EQ(code.framesAt(instruction).front().line, line);
  EXPECT_TRUE(code.framesAt(instruction).front().isUsers);

  const char *base = static_cast<char *>(__builtin_frame_address(0)) + 16;
  const Variable onStack =
      code.localAt(instruction, reinterpret_cast<const char *>(&local[3]) - base)
          .value_or(Variable{});
  EXPECT_EQ(std::tie(onStack.name, onStack.size, onStack.offset), std::tuple("local", 20U, 6U));
  EXPECT_FALSE(code.localAt(instruction, -8));

  const Variable global = code.globalAt(asLinked(&aGlobal[24])).value_or(Variable{});
  EXPECT_EQ(std::tie(global.name, global.size, global.offset), std::tuple("aGlobal", 100U, 96U));
}

TEST(HostCode, LabelsWhatItCannotRead) {
  EXPECT_EQ(HostCode("/absent/program").framesAt(0x45).front().label, "program(+0x45)");
}

} // namespace
} // namespace cuvet::run
