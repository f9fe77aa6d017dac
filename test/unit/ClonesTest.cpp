// What `cuvet nvcc` works out from a kernel's PTX.
#include "tool/nvcc/Flow.h"
#include "tool/nvcc/Uniformity.h"

#include <llvm/ADT/STLExtras.h>

#include <gtest/gtest.h>

namespace cuvet::nvcc {
namespace {

struct Kernel {
  explicit Kernel(const std::string &body)
      : text(withoutComments(".version 8.0\n.target sm_80\n.shared .align 4 .b8 tile[64];\n"
                             ".shared .b8 other[64];\n"
                             ".visible .entry k(.param .u64 k_param_0, .param .u64 k_param_1) {\n"
                             ".reg .pred %p<9>; .reg .b32 %r<9>; .reg .b64 %rd<9>; // and; so\n"
                             "ld.param.u64 %rd1, [k_param_0]; ld.param.u64 %rd2, [k_param_1];\n" +
                             body + "ret; }")),
        module(text), function(module.functions.front()),
        effects(function.body.begin(), function.body.end()),
        origins(module, function, true, manifest) {}

  std::vector<Load> loads() {
    std::vector<Load> found;
    for (const auto &[at, load] : llvm::enumerate(studyLoads(function, effects, origins, true)))
      if (!effects[at].accesses.empty() && effects[at].accesses[0].kind == Access::Kind::Read)
        found.push_back(load);
    return found;
  }

  std::string text;
  Module module;
  const Function &function;
  std::vector<Effect> effects;
  Manifest manifest;
  Origins origins;
};

TEST(Origins, APointerIsToldFromAWideCount) {
  Kernel kernel("cvta.to.global.u64 %rd3, %rd2; add.s64 %rd4, %rd1, %rd3;");
  EXPECT_EQ(kernel.origins.rootOf("%rd4")->parameter, 1U);
}

TEST(Origins, ALoopKeepsItsRootAndAChoiceIsTracked) {
  Kernel kernel("mov.u64 %rd3, %rd1; again: add.s64 %rd3, %rd3, 4; @%p1 bra again;"
                "selp.b64 %rd4, %rd3, %rd2, %p1; st.u32 [%rd4], 0;");
  EXPECT_EQ(kernel.origins.rootOf("%rd3")->parameter, 0U);
  EXPECT_TRUE(kernel.origins.followed.contains("%rd4"));
}

TEST(Origins, ADifferenceOfPointersLeadsAnywhere) {
  Kernel kernel("cvta.to.global.u64 %rd3, %rd1; cvta.to.global.u64 %rd4, %rd2;"
                "sub.s64 %rd5, %rd4, %rd3; add.s64 %rd6, %rd3, %rd5;");
  EXPECT_EQ(kernel.origins.rootOf("%rd6"), nullptr);
}

TEST(Loads, ARunEndsAtAStore) {
  const std::vector<Load> loads =
      Kernel("ld.global.u32 %r1, [%rd1+8]; ld.global.u32 %r2, [%rd1+-8]; ld.global.u32 %r3, [%rd1];"
             "st.global.u32 [%rd2], 0; ld.global.u32 %r4, [%rd1+16];")
          .loads();
  EXPECT_EQ(std::tuple(loads[0].count, loads[0].offset, loads[0].stride), std::tuple(3U, -8, 8U));
  EXPECT_EQ(loads[1].count + loads[2].count, 0U);
  EXPECT_EQ(loads[3].count, 1U);
}

TEST(Loads, OnlyABarrierOnEveryWayKeepsAStoreAway) {
  const auto isAlone = [](const std::string &afterwards) {
    return Kernel("again: st.shared.u32 [tile], 0; bar.sync 0; ld.shared.u32 %r1, [tile+4];" +
                  afterwards + "@%p1 bra again;")
        .loads()[0]
        .isAlone;
  };
  EXPECT_TRUE(isAlone("st.shared.u32 [other], 0; bar.sync 0;"));
  EXPECT_FALSE(isAlone(""));
  EXPECT_FALSE(isAlone("@%p2 bra past; bar.sync 0; past:"));
  EXPECT_FALSE(isAlone("st.shared.u32 [%r5], 0; bar.sync 0;"));
}

TEST(Barriers, AreUniformUnlessAThreadCanGoItsOwnWay) {
  const auto areUniform = [](const std::string &first, const std::string &loop) {
    const Kernel kernel(
        "mov.u32 %r1, " + first + "; mov.u32 %r2, %tid.x; again: setp.lt.u32 %p1, %r2, %r1;" +
        loop + "bar.sync 0; shr.u32 %r1, %r1, 1; setp.ne.u32 %p2, %r1, 0; @%p2 bra again;");
    return hasUniformBarriers(kernel.function, kernel.effects);
  };
  EXPECT_TRUE(areUniform("%ntid.x", "@%p1 bra past; st.shared.u32 [tile], 0; past:"));
  EXPECT_FALSE(areUniform("%tid.y", ""));
  EXPECT_FALSE(areUniform("%ntid.x", "@%p1 bra past; bar.sync 0; past:"));
  EXPECT_FALSE(areUniform("%ntid.x", "@%p1 bra past; mov.u32 %r1, 0; past:"));
  EXPECT_FALSE(areUniform("%ntid.x", "ld.shared.u32 %r1, [tile];"));
  EXPECT_FALSE(areUniform("%ntid.x", "@%p1 ret;"));
}

} // namespace
} // namespace cuvet::nvcc
