// The writer's part for barriers, warp syncs and fences.
#include "tool/nvcc/Writer.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet::nvcc {

using namespace runtime::clone;

namespace {

/// What follows its name and any ".aligned".
std::string restOfBarrier(const Statement &statement) {
  std::string text;
  for (const StringRef word : llvm::drop_begin(statement.words))
    text += word == "aligned" ? "" : "." + word.str();
  return cuvet::join(text, " ", llvm::join(statement.operands, ", "), ";");
}

} // namespace

void Writer::report(const std::string &kind, const Statement &statement, StringRef other) {
  line("cvt.u64.u32 %cv_wide, ", other, ";\n\tcvt.u64.u32 %cv_address, %cv_clock;");
  line("call cuvetSend, (%cv_plan, ", kind, ", ", siteOfLine(statement),
       ", %cv_address, %cv_wide);");
}

void Writer::fence(bool isForBlock) {
  if (role.seeksRaces)
    line("call (%cv_clock), cuvetFence, (%cv_plan, ", +(isForBlock ? Block : Device),
         ", %cv_clock, %cv_partners);");
}

void Writer::checkMask(const Statement &statement) {
  // Both clones must number their sites alike.
  siteOfLine(statement);
  line("mov.u32 %cv_a, %lanemask_eq;\n\tand.b32 %cv_a, %cv_a, ", statement.operands.back(), ";");
  line("setp.ne.u32 %cv_p, %cv_a, 0;");
  if (statement.operands.back() != "-1")
    unless("%cv_p", [&] { report(std::to_string(OutsideMask), statement, "%cv_a"); });
}

void Writer::meetWarp(StringRef mask) {
  if (!role.seeksRaces)
    return;
  line("mov.b32 %cv_b, ", mask, ";\n\tmov.b64 %cv_wide, {%cv_clock, %cv_partners};");
  line("match.all.sync.b64 %cv_a|%cv_p, %cv_wide, %cv_b;");
  // Lanes that have met different others pass on an order that one mask cannot hold.
  unless("%cv_p", [&] {
    line("call (%cv_clock), cuvetLatest, (%cv_b, %cv_clock);\n\tmov.b32 %cv_partners, -1;");
  });
  line("or.b32 %cv_partners, %cv_partners, %cv_b;");
  line("or.b32 %cv_a, %cv_clock, ", lastTick, ";\n\tsetp.ne.u32 %cv_p, %cv_a, %cv_clock;");
  line("@%cv_p add.u32 %cv_clock, %cv_clock, 1;");
}

void Writer::passCollective(const Statement &statement) {
  line("mov.b32 %cv_b, ", statement.operands.back(), ";\n\t", statement.text);
  if (!statement.is("shfl") || !role.seeksRaces)
    return;
  line("activemask.b32 %cv_a;\n\tnot.b32 %cv_a, %cv_a;\n\tand.b32 %cv_a, %cv_a, %cv_b;");
  line("setp.eq.u32 %cv_p, %cv_a, 0;");
  unless("%cv_p", [&] { report(std::to_string(EndedLane), statement, "%cv_a"); });
}

/// The checks let a warp's lanes run apart. An aligned barrier joins them again, where on an H100
/// any other can give wrong results. But lanes at two aligned barriers would never pass them.
void Writer::wait(const std::string &rest, llvm::function_ref<void()> whenApart) {
  const std::size_t identity = (manifest.sites.size() << 16 ^ labels) % (1U << 31);
  const std::string passed = newLabel();
  line("activemask.b32 %cv_a;\n\tsetp.eq.u32 %cv_p, %cv_a, -1;");
  unless("%cv_p", [&] {
    whenApart();
    line("match.all.sync.b32 %cv_a|%cv_p, ", identity, ", -1;");
    unless("%cv_p", [&] { line("barrier", rest, "\n\tbra ", passed, ";"); });
  });
  const auto [modifiers, operands] = StringRef(rest).split(' ');
  line("barrier", modifiers, ".aligned ", operands, "\n", passed, ":");
}

void Writer::passUnalignedBarrier(const Statement &statement) {
  wait(restOfBarrier(statement), [] {});
}

/// Each thread leaves its barrier's mark in the word of this phase, and looks what stayed there:
/// once its warp has come, and once its block has.
void Writer::passAlignedBarrier(const Statement &statement) {
  const std::uint32_t mark = siteOfLine(statement) % (1U << markThreadShift);
  const bool counts = role.seeksRaces && !statement.has("red");
  const auto compareMarks = [&] {
    line("@%cv_hasMarks ld.volatile.shared.u32 %cv_b, [%cv_marks];");
    line("cvt.u16.u32 %cv_half, %cv_b;\n\tsetp.eq.u16 %cv_p, %cv_half, ", mark, ";");
  };
  line("mad.lo.u32 %cv_b, %cv_tid, ", 1U << markThreadShift, ", ", mark, ";");
  line("@%cv_hasMarks st.volatile.shared.u32 [%cv_marks], %cv_b;");
  line("setp.eq.u32 %cv_q, 0, 0;");
  wait(counts ? cuvet::join(".red.popc.u32 %cv_bytes, ", statement.operands[0], ", %cv_q;")
              : restOfBarrier(statement),
       [&] {
         line("bar.warp.sync -1;");
         compareMarks();
         unless("%cv_p", [&] { report(std::to_string(SplitBarrier), statement, "%cv_b"); });
       });
  compareMarks();
  line("xor.b32 %cv_marks, %cv_marks, 4;");
  if (counts)
    line("setp.eq.and.u32 %cv_q, %cv_bytes, %cv_threads, %cv_p;");
  unless(counts ? "%cv_q" : "%cv_p", [&] {
    line("selp.b32 %cv_a, ", +EndedBeforeBarrier, ", ", +SplitBarrier, ", %cv_p;");
    report("%cv_a", statement, "%cv_b");
  });
}

void Writer::passBarrier(const Statement &statement) {
  // Threads may meet at different ones of the barriers that are not aligned.
  if (!statement.is("bar") && !statement.has("aligned"))
    passUnalignedBarrier(statement);
  else if (!role.hasUniformBarriers && !manifest.hasUnknownSync)
    passAlignedBarrier(statement);
  else
    line(statement.text);
  line("or.b32 %cv_clock, %cv_clock, ", lastTick, ";\n\tadd.u32 %cv_clock, %cv_clock, 1;");
  line("setp.eq.u32 %cv_p, %cv_clock, 0;\n\t@%cv_p mov.u32 %cv_clock, ", lateClock, ";");
  line("mov.b32 %cv_partners, 0;");
}

} // namespace cuvet::nvcc
