// The writer's part for barriers, warp syncs and fences.
#include "tool/nvcc/Writer.h"

namespace cuvet::nvcc {

using namespace runtime::twin;

void Writer::report(ReportKind kind, const Statement &statement, StringRef other) {
  line("cvt.u64.u32 %cv_wide, ", other, ";");
  line("call cuvetSend, (%cv_plan, ", +kind, ", ", siteOfLine(statement), ", 0, %cv_wide);");
}

void Writer::fence(bool isForBlock) {
  line("call (%cv_clock), cuvetFence, (%cv_plan, ", +(isForBlock ? Block : Device),
       ", %cv_clock, %cv_partners);");
}

void Writer::checkMask(const Statement &statement) {
  line("mov.u32 %cv_a, %lanemask_eq;\n\tand.b32 %cv_a, %cv_a, ", statement.operands.back(), ";");
  line("setp.ne.u32 %cv_p, %cv_a, 0;");
  if (statement.operands.back() != "-1")
    unless("%cv_p", [&] { report(OutsideMask, statement, "%cv_a"); });
}

void Writer::meetWarp(StringRef mask) {
  line("ld.global.nc.u32 %cv_a, [%cv_plan+", offsetof(Plan, seeksRaces), "];");
  line("setp.eq.u32 %cv_q, %cv_a, 0;");
  unless("%cv_q", [&] {
    line("mov.b32 %cv_b, ", mask, ";\n\tmov.b64 %cv_wide, {%cv_clock, %cv_partners};");
    line("match.all.sync.b64 %cv_a|%cv_p, %cv_wide, %cv_b;");
    // Lanes that have met different others pass on an order that one mask cannot hold.
    unless("%cv_p", [&] {
      line("call (%cv_clock), cuvetLatest, (%cv_b, %cv_clock);\n\tmov.b32 %cv_partners, -1;");
    });
    line("or.b32 %cv_partners, %cv_partners, %cv_b;");
    line("or.b32 %cv_a, %cv_clock, ", lastTick, ";\n\tsetp.ne.u32 %cv_p, %cv_a, %cv_clock;");
    line("@%cv_p add.u32 %cv_clock, %cv_clock, 1;");
  });
}

void Writer::passCollective(const Statement &statement) {
  line("mov.b32 %cv_b, ", statement.operands.back(), ";\n\t", statement.text);
  if (!statement.is("shfl"))
    return;
  line("ld.global.nc.u32 %cv_a, [%cv_plan+", offsetof(Plan, seeksEvidence), "];");
  line("setp.eq.u32 %cv_q, %cv_a, 0;");
  unless("%cv_q", [&] {
    line("activemask.b32 %cv_a;\n\tnot.b32 %cv_a, %cv_a;\n\tand.b32 %cv_a, %cv_a, %cv_b;");
    line("setp.eq.u32 %cv_p, %cv_a, 0;");
    unless("%cv_p", [&] { report(EndedLane, statement, "%cv_a"); });
  });
}

void Writer::passBarrier(const Statement &statement) {
  // Threads may meet at different ones of the barriers that are not aligned.
  const bool isAligned =
      !manifest.hasUnknownSync && (statement.is("bar") || statement.has("aligned"));
  if (!isAligned) {
    line(statement.text);
  } else {
    // Each thread leaves its barrier's mark in the word of this phase, and looks what stayed there.
    const std::uint32_t site = siteOfLine(statement);
    line("setp.ne.u32 %cv_q, %cv_marks, 0;\n\tbfe.u32 %cv_a, %cv_clock, ", tickBits, ", 1;");
    line("mov.u32 %cv_at, cuvetDynamic;\n\tadd.u32 %cv_at, %cv_at, %cv_marks;");
    line("mad.lo.u32 %cv_at, %cv_a, 4, %cv_at;");
    line("mad.lo.u32 %cv_b, %cv_tid, ", 1U << markThreadShift, ", ", site, ";");
    line("@%cv_q st.volatile.shared.u32 [%cv_at], %cv_b;");
    if (statement.has("red")) {
      line(statement.text);
    } else {
      line("setp.eq.u32 %cv_p, 0, 0;\n\tbar.red.popc.u32 %cv_bytes, ", statement.operands[0],
           ", %cv_p;");
    }
    line("@%cv_q ld.volatile.shared.u32 %cv_b, [%cv_at];");
    line("and.b32 %cv_a, %cv_b, ", (1U << markThreadShift) - 1, ";");
    line("setp.eq.u32 %cv_p, %cv_a, ", site, ";");
    unless("%cv_p", [&] { report(SplitBarrier, statement, "%cv_b"); });
    if (!statement.has("red")) {
      line("mov.u32 %cv_a, %ntid.x;\n\tmov.u32 %cv_b, %ntid.y;\n\tmul.lo.u32 %cv_a, %cv_a, %cv_b;");
      line("mov.u32 %cv_b, %ntid.z;\n\tmul.lo.u32 %cv_a, %cv_a, %cv_b;");
      line("setp.eq.u32 %cv_p, %cv_a, %cv_bytes;");
      unless("%cv_p", [&] { report(EndedBeforeBarrier, statement, "%cv_bytes"); });
    }
  }
  line("or.b32 %cv_clock, %cv_clock, ", lastTick, ";\n\tadd.u32 %cv_clock, %cv_clock, 1;");
  line("setp.eq.u32 %cv_p, %cv_clock, 0;\n\t@%cv_p mov.u32 %cv_clock, ", lateClock, ";");
  line("mov.b32 %cv_partners, 0;");
}

} // namespace cuvet::nvcc
