#include "checks/engine/state/Contents.h"

#include <gtest/gtest.h>

namespace cuvet::engine {
namespace {

std::optional<std::int64_t> intAt(const Contents &contents, std::int64_t offset) {
  const Value value = contents.read(offset, ir::intScalar);
  return value.isInteger() ? std::optional(value.bits) : std::nullopt;
}

TEST(Contents, AStoreSplitsAFill) {
  Contents contents(Value::unknown(1));
  contents.write({0, 40, 0, Value::integer(1)});
  contents.write({8, 4, 4, Value::integer(7)});
  EXPECT_EQ(intAt(contents, 4), 0x01010101);
  EXPECT_EQ(intAt(contents, 8), 7);
  EXPECT_EQ(intAt(contents, 36), 0x01010101);
  EXPECT_EQ(intAt(contents, 40), std::nullopt);
}

TEST(Contents, HalfOfAValueIsUnknown) {
  Contents contents(Value::unknown(1));
  contents.write({0, 8, 8, Value::integer(5)});
  contents.write({0, 4, 4, Value::integer(6)});
  EXPECT_EQ(intAt(contents, 0), 6);
  EXPECT_EQ(intAt(contents, 4), std::nullopt);
}

TEST(Contents, ACopyKeepsValuesAndIdentities) {
  Contents source(Value::unknown(1));
  source.write({8, 8, 8, Value::pointer(3)});
  Contents target(Value::unknown(2));
  target.copy(100, source, 4, 12);
  EXPECT_EQ(target.read(104, ir::pointerScalar).object, 3U);
  EXPECT_TRUE(target.read(100, ir::intScalar).sameAs(source.read(4, ir::intScalar)));
  EXPECT_FALSE(target.read(96, ir::intScalar).sameAs(source.read(0, ir::intScalar)));
}

TEST(Contents, ForgettingOneMemberOfEachElementKeepsTheOthers) {
  Contents contents(Value::unknown(1));
  for (std::int64_t offset = 0; offset < 24; offset += 4)
    contents.write({offset, 4, 4, Value::integer(offset)});
  contents.forgetColumn(12, 4, 4, Value::unknown(2));
  EXPECT_EQ(intAt(contents, 12), 12);
  EXPECT_EQ(intAt(contents, 16), std::nullopt);
  EXPECT_EQ(intAt(contents, 20), 20);
}

} // namespace
} // namespace cuvet::engine
