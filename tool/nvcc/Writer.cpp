#include "tool/nvcc/Writer.h"

namespace cuvet::nvcc {

using namespace runtime::clone;

void Writer::begin(const std::string &loadPlan) {
  line(".reg .b64 %cv_plan, %cv_state, %cv_address, %cv_start, %cv_size, %cv_wide, %cv_buffer, "
       "%cv_reads, %cv_writes;");
  line(".reg .b32 %cv_tid, %cv_clock, %cv_partners, %cv_dynamic, %cv_window, %cv_windowBytes;");
  line(".reg .b32 %cv_threads, %cv_serial, %cv_words, %cv_cells, %cv_sharedReads, "
       "%cv_sharedWrites, %cv_marks, "
       "%cv_at, %cv_from, %cv_bytes, %cv_digest, %cv_a, "
       "%cv_b;");
  line(".reg .b16 %cv_half;\n\t.reg .pred %cv_p, %cv_q, %cv_hasMarks;");
  line(".reg .b64 %cv_own<", origins.followed.size() + 1, ">;");
  line(loadPlan);
  const auto load = [&](StringRef type, StringRef target, std::size_t offset) {
    if (role.isClone)
      line("ld.param.", type, " ", target, ", [cuvet$handout+", offsetof(Handout, shared) + offset,
           "];");
    else
      line("ld.global.nc.", type, " ", target, ", [%cv_plan+", offsetof(Plan, shared) + offset,
           "];");
  };
  load("u32", "%cv_dynamic", offsetof(SharedLayout, dynamicBytes));
  load("u32", "%cv_windowBytes", offsetof(SharedLayout, staticBytes));
  load("u32", "%cv_words", offsetof(SharedLayout, words));
  load("u16", "%cv_marks", offsetof(SharedLayout, marksOffset));
  load("u16", "%cv_cells", offsetof(SharedLayout, cellsOffset));
  line("mov.u32 %cv_b, cuvetDynamic;");
  // Of a kernel that another launches, the host knows neither size.
  if (!role.isClone) {
    line("mov.u32 %cv_a, %dynamic_smem_size;\n\tmin.u32 %cv_dynamic, %cv_dynamic, %cv_a;");
    line("min.u32 %cv_windowBytes, %cv_windowBytes, %cv_b;");
  }
  line("sub.u32 %cv_window, %cv_b, %cv_windowBytes;\n\tadd.u32 %cv_windowBytes, %cv_windowBytes, "
       "%cv_dynamic;");
  line("setp.ne.u32 %cv_hasMarks, %cv_marks, 0;\n\tmad.lo.u32 %cv_marks, %cv_marks, ", offsetBytes,
       ", %cv_b;");
  line("setp.ne.u32 %cv_p, %cv_cells, 0;\n\t@%cv_p mad.lo.u32 %cv_cells, %cv_cells, ", offsetBytes,
       ", %cv_b;");
  line("mov.u32 %cv_tid, %tid.z;\n\tmov.u32 %cv_a, %ntid.y;\n\tmov.u32 %cv_b, %tid.y;");
  line("mad.lo.u32 %cv_tid, %cv_tid, %cv_a, %cv_b;\n\tmov.u32 %cv_a, %ntid.x;");
  line("mov.u32 %cv_b, %tid.x;\n\tmad.lo.u32 %cv_tid, %cv_tid, %cv_a, %cv_b;");
  line("mad.lo.s32 %cv_sharedReads, %cv_window, -4, %cv_cells;\n\tmad.lo.u32 %cv_a, %cv_words, 16, "
       "%cv_cells;");
  line("mad.lo.s32 %cv_sharedWrites, %cv_window, -2, %cv_a;");
  line("mov.u32 %cv_serial, %ctaid.z;\n\tmov.u32 %cv_a, %nctaid.y;\n\tmov.u32 %cv_b, %ctaid.y;");
  line("mad.lo.u32 %cv_serial, %cv_serial, %cv_a, %cv_b;\n\tmov.u32 %cv_a, %nctaid.x;");
  line("mov.u32 %cv_b, %ctaid.x;\n\tmad.lo.u32 %cv_serial, %cv_serial, %cv_a, %cv_b;");
  line("ld.global.nc.u32 %cv_a, [%cv_plan+", offsetof(Plan, threadBits),
       "];\n\tshl.b32 %cv_serial, %cv_serial, %cv_a;");
  line("ld.global.nc.u32 %cv_a, [%cv_plan+", offsetof(Plan, firstSerial),
       "];\n\tadd.u32 %cv_serial, %cv_serial, %cv_a;");
  line("add.u32 %cv_serial, %cv_serial, %cv_tid;");
  line("mov.u32 %cv_a, %ntid.x;\n\tmov.u32 %cv_b, %ntid.y;\n\tmul.lo.u32 %cv_a, %cv_a, %cv_b;");
  line("mov.u32 %cv_b, %ntid.z;\n\tmul.lo.u32 %cv_threads, %cv_a, %cv_b;");
  line("mov.b32 %cv_clock, ", firstClock, ";\n\tmov.b32 %cv_partners, 0;");
  for (std::size_t index = 0; index < origins.followed.size(); ++index)
    line("add.s64 %cv_own", index, ", %cv_plan, ", offsetof(Plan, nowhere), ";");
}

void Writer::clearSharedCells() {
  line("setp.eq.u32 %cv_p, %cv_words, 0;");
  unless("%cv_p", [&] {
    call("cuvetClearShared", "%cv_plan, %cv_cells, %cv_words, %cv_tid");
    line("bar.sync 0;");
  });
}

/// With the body taken in, ptxas fits it to the arguments that are constants.
void Writer::call(StringRef name, const std::string &arguments) {
  const std::string list = "(" + arguments + ")";
  const Function *function = role.library ? role.library->find(name) : nullptr;
  if (!function)
    return line("call ", name.starts_with("cuvetTry") ? "(%cv_b), " : "", name, ", ", list, ";");
  const auto values = elementsOf(list);
  const std::string end = newLabel();
  line("{");
  for (const Statement &one : function->body) {
    StringRef parameter = one.is("ld") && one.has("param") ? Address(one.operands[1]).base : "";
    if (std::size_t index = 0; parameter.consume_front(name) &&
                               parameter.consume_front("_param_") &&
                               !parameter.getAsInteger(10, index)) {
      const bool isWidened = one.bitsOf(one.operands[0]) != one.elementBits();
      line(isWidened ? "cvt.u64.u" : "mov.b", one.elementBits(), " ", one.operands[0], ", ",
           values[index], ";");
    } else if (one.is("st") && one.has("param")) {
      line("mov.b32 %cv_b, ", one.operands[1], ";");
    } else if (one.is("ret")) {
      line(one.guard.empty() ? "" : "@", one.guard, " bra ", end, ";");
    } else {
      line(one.text);
    }
  }
  line("}\n", end, ":");
}

std::uint32_t Writer::siteOfLine(const Statement &statement) {
  const auto [entry, isNew] = lineSites.try_emplace(statement.lines, manifest.sites.size());
  if (isNew)
    manifest.sites.push_back({.lines = statement.lines, .child = role.child});
  return entry->second;
}

} // namespace cuvet::nvcc
