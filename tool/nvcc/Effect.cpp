#include "tool/nvcc/Effect.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::nvcc {
namespace {

using Kind = Access::Kind;
using Meeting = Effect::Meeting;

bool isAnyOf(const Statement &statement, std::initializer_list<StringRef> names) {
  return llvm::is_contained(names, statement.words.front());
}

/// The name under which the report lists it, if its addresses are not checked.
StringRef uncheckedUse(const Statement &one) {
  if (one.is("ldmatrix") || (one.is("wmma") && one.has("load")))
    return "matrix loads";
  if (isAnyOf(one, {"stmatrix", "wgmma", "tcgen05"}) || (one.is("wmma") && one.has("store")))
    return "matrix instructions";
  if ((isAnyOf(one, {"cp", "st"}) && one.has("bulk")) ||
      (isAnyOf(one, {"st", "red"}) && one.has("async")))
    return "bulk copies";
  if (isAnyOf(one, {"mapa", "multimem"}) || llvm::is_contained(one.words, "shared::cluster"))
    return "accesses to other blocks' or GPUs' memory";
  return {};
}

Meeting meetingOf(const Statement &one) {
  if (one.is("mbarrier") || one.has("mbarrier") || one.text.contains("%reserved_smem"))
    return Meeting::Unknown;
  if (isAnyOf(one, {"shfl", "vote", "match", "redux"}) && one.has("sync"))
    return Meeting::Collective;
  if (!isAnyOf(one, {"bar", "barrier"}))
    return Meeting::None;
  if (one.has("warp"))
    return Meeting::WarpSync;
  // One more operand is a count of threads.
  return one.has("cluster") || one.has("arrive") || one.operands.size() > (one.has("red") ? 3 : 1)
             ? Meeting::Unknown
             : Meeting::Barrier;
}

Access plainAccess(const Statement &one) {
  const Kind kind = isAnyOf(one, {"ld", "ldu"}) ? Kind::Read
                    : one.is("st")              ? Kind::Write
                                                : Kind::Atomic;
  const Space space = one.has("global")   ? Space::Global
                      : one.has("shared") ? Space::Shared
                      : one.has("local")  ? Space::Local
                      : one.has("const")  ? Space::Constant
                                          : Space::Generic;
  const unsigned lanes = one.has("v2") ? 2 : one.has("v4") ? 4 : one.has("v8") ? 8 : 1;
  Access access{kind, space, Address(one.operands[isAnyOf(one, {"st", "red"}) ? 0 : 1]),
                lanes * one.elementBits() / 8};
  if (kind == Kind::Write)
    access.values = elementsOf(one.operands[1]);
  access.isVolatile = one.has("volatile");
  access.isStrong = kind == Kind::Atomic || access.isVolatile || one.has("relaxed") ||
                    one.has("acquire") || one.has("release");
  access.isFresh = access.isStrong || one.has("cg") || one.has("cv");
  access.isUpdate = kind == Kind::Atomic && !one.has("exch");
  return access;
}

} // namespace

Effect::Effect(const Statement &statement) {
  if (statement.kind != Statement::Kind::Instruction)
    return;
  const auto &operands = statement.operands;
  unchecked = uncheckedUse(statement);
  meeting =
      unchecked.empty() || unchecked == "matrix loads" ? meetingOf(statement) : Meeting::Unknown;
  isForBlock = statement.has("cta");
  if (!unchecked.empty() || meeting != Meeting::None)
    return;
  if (isAnyOf(statement, {"fence", "membar"})) {
    fencesBefore = !statement.has("proxy") && !statement.has("mbarrier_init");
  } else if (statement.is("cp") && operands.size() >= 3) {
    unsigned size = 0;
    operands[2].getAsInteger(0, size);
    const Address source(operands[1]);
    accesses.push_back({Kind::Read, Space::Global, source, size});
    if (operands.size() > 3 && statement.bitsOf(operands[3]) != 64)
      accesses.back().condition = operands[3];
    accesses.push_back({Kind::Write, Space::Shared, Address(operands[0]), size, {source.base}});
  } else if (isAnyOf(statement, {"ld", "ldu", "st", "atom", "red"}) && !statement.has("param") &&
             operands.size() >= 2) {
    accesses.push_back(plainAccess(statement));
    fencesBefore = statement.has("release") || statement.has("acq_rel");
    fencesAfter = statement.has("acquire") || statement.has("acq_rel");
  }
  if (llvm::any_of(accesses,
                   [](const Access &a) { return a.size == 0 || !a.address.isUnderstood; })) {
    accesses.clear();
    unchecked = "accesses in a form that cuvet does not read";
    meeting = Meeting::Unknown;
  }
}

} // namespace cuvet::nvcc
