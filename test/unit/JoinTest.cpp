#include "checks/engine/state/Join.h"

#include "checks/engine/Status.h"
#include "checks/engine/state/Print.h"

#include <gtest/gtest.h>

namespace cuvet::engine {
namespace {

/// Two paths at the one instruction of a function with two registers.
class Joins : public testing::Test {
protected:
  Joins() {
    function.code.push_back({.live = 2});
    path.frames.push_back({.function = &function});
    path.registers.assign(2, Value::integer(0));
    other = path;
  }

  /// The paths have parted at a test of `n`.
  void part() {
    path.facts.push_back({.condition = isSmall});
    other.facts.push_back({.condition = calculator.terms.negate(isSmall)});
  }
  Value buffer(Space space, std::int64_t count) {
    const ObjectId id = objects.add({.space = space});
    for (Path *each : {&path, &other})
      each->memory.edit(id).count = Value::integer(count);
    return Value::pointer(id);
  }
  static std::string text(const auto &printed) {
    std::string result;
    llvm::raw_string_ostream(result) << printed;
    return result;
  }

  Terms terms;
  Calculator calculator{Calculator::Precision::Polynomials, terms};
  const Term *n = calculator.terms.atom(0x123, Term::Input);
  const Term *isSmall = calculator.terms.within(n, {.high = 9});
  ir::Function function{.name = "f"};
  Objects objects;
  Path path;
  Path other;
};

TEST_F(Joins, NumbersBecomeAChoiceAndTheTestCancels) {
  part();
  path.registers[1] = Value::integer(4);
  other.registers[1] = calculator.times(Value::of(n), 2);
  merge(path, other, objects, calculator);
  EXPECT_EQ(text(path.registers[1]), "(input#123 <= 9 ? 4 : 2 * input#123)");
  EXPECT_EQ(text(path.registers[0]), "0");
  EXPECT_EQ(text(path), "  in f@0\n");
}

TEST_F(Joins, AStoreOnOneSideIsNotCertain) {
  const ObjectId id = buffer(Space::Heap, 8).object;
  part();
  path.memory.edit(id).write({0, 4, 4, Value::integer(7)});
  merge(path, other, objects, calculator);
  EXPECT_FALSE(path.memory.read(id, 0, ir::intScalar).isKnown());
}

TEST_F(Joins, PointersKeepPathsApartOrKeepOnlyACommonLength) {
  path.registers[1] = buffer(Space::Device, 8);
  other.registers[1] = buffer(Space::Device, 8);
  path.registers[0] = buffer(Space::Device, 8);
  other.registers[0] = buffer(Space::Device, 9);
  EXPECT_FALSE(haveLikePointers(path, other, objects));
  part();
  merge(path, other, objects, calculator);
  EXPECT_TRUE(objects[path.registers[1].object].isSummary);
  EXPECT_EQ(text(path.memory.find(path.registers[1].object)->count.value_or(Value{})), "8");
  EXPECT_FALSE(path.memory.find(path.registers[0].object)->count);
}

TEST_F(Joins, WideningLosesWhatChangedAndThenSettles) {
  path.registers[1] = Value::integer(1);
  EXPECT_TRUE(widen(path, other, objects, calculator));
  EXPECT_TRUE(path.registers[1].has(Value::Lost));
  EXPECT_EQ(text(path.registers[0]), "0");

  other = path;
  path.registers[1] = calculator.add(path.registers[1], Value::integer(1));
  EXPECT_FALSE(widen(path, other, objects, calculator));
}

TEST_F(Joins, ACounterIsKeptOnlyWhileItsStepHolds) {
  path.registers.assign(2, Value::integer(3));
  widen(path, other, objects, calculator, {n, true});
  EXPECT_EQ(text(path.registers[1]), "3 * input#123 + 3");

  other = path;
  path.registers[0] = calculator.add(path.registers[0], Value::integer(3));
  path.registers[1] = calculator.add(path.registers[1], Value::integer(4));
  widen(path, other, objects, calculator, {n, false});
  EXPECT_EQ(text(path.registers[0]), "3 * input#123 + 3");
  EXPECT_TRUE(path.registers[1].has(Value::Lost));
}

TEST(Identities, SumsCancelUnlessTheyWereLost) {
  Terms terms;
  Calculator calculator(Calculator::Precision::Identities, terms);
  const Value n = Value::unknown(mix(1, 2));
  const Value rows = calculator.add(calculator.times(n, 3), Value::integer(5));
  EXPECT_TRUE(calculator.subtract(rows, calculator.times(n, 3)).sameAs(Value::integer(5)));
  EXPECT_FALSE(calculator.subtract(rows, n).isKnown());
  const Value lost = Value::unknown(mix(1, 2), Value::Lost);
  EXPECT_FALSE(calculator.subtract(lost, lost).isKnown());
}

TEST(Statuses, NoneIsTakenForAnother) {
  std::set<Status> all;
  for (std::size_t number = 0; number < 35'960; ++number) {
    const Status status = Status::numbered(number);
    ASSERT_EQ(std::popcount(status.marks), 4);
    ASSERT_TRUE(all.insert(status).second);
  }
}

} // namespace
} // namespace cuvet::engine
