#include "checks/engine/value/Fold.h"

#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

constexpr ir::Scalar unsignedScalar{ir::Scalar::Kind::Unsigned, 4};

TEST(Fold, AgreesWithTheCompilerOnUnsignedIntegers) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must be repeatable
  for (int round = 0; round < 1000; ++round) {
    const auto a = static_cast<std::uint32_t>(random());
    const auto b = static_cast<std::uint32_t>(random()) | 1U;
    EXPECT_EQ(fold(Add, unsignedScalar, a, b), a + b);
    EXPECT_EQ(fold(Subtract, unsignedScalar, a, b), a - b);
    EXPECT_EQ(fold(Multiply, unsignedScalar, a, b), a * b);
    EXPECT_EQ(fold(Remainder, unsignedScalar, a, b), a % b);
    EXPECT_EQ(fold(ShiftLeft, unsignedScalar, a, b % 32), a << (b % 32));
    EXPECT_EQ(fold(Less, unsignedScalar, a, b), a < b);
  }
}

TEST(Fold, RoundsSignedDivisionTowardsZero) {
  EXPECT_EQ(fold(Divide, ir::intScalar, -7, 2), -3);
  EXPECT_EQ(fold(Remainder, ir::intScalar, -7, 2), -1);
  EXPECT_EQ(fold(ShiftRight, ir::intScalar, -7, 1), -4);
}

TEST(Fold, GivesNothingForUndefinedResults) {
  EXPECT_EQ(fold(Divide, ir::intScalar, 1, 0), std::nullopt);
  EXPECT_EQ(fold(Divide, ir::longScalar, INT64_MIN, -1), std::nullopt);
  EXPECT_EQ(fold(ShiftLeft, ir::longScalar, 1, 64), std::nullopt);
  EXPECT_EQ(fold(ToInteger, ir::doubleScalar, std::bit_cast<std::int64_t>(1e300), 0), std::nullopt);
}

TEST(Fold, RoundsFloatsToTheirOwnPrecision) {
  EXPECT_EQ(fold(ToReal, {ir::Scalar::Kind::Real, 4}, 16'777'217, 0),
            std::bit_cast<std::int64_t>(16'777'216.0));
}

} // namespace
} // namespace cuvet::engine
