#include "tool/nvcc/Writer.h"

#include <llvm/ADT/bit.h>

namespace cuvet::nvcc {

using namespace runtime::twin;
using Kind = Access::Kind;

void Writer::begin(const std::string &loadPlan) {
  line(".reg .b64 %cv_plan, %cv_state, %cv_address, %cv_start, %cv_size, %cv_wide, %cv_buffer;");
  line(
      ".reg .b32 %cv_clock, %cv_partners, %cv_dynamic, %cv_static, %cv_quick, %cv_marks, %cv_tid;");
  line(".reg .b32 %cv_at, %cv_from, %cv_bytes, %cv_limit, %cv_digest, %cv_a, %cv_b;");
  line(".reg .b16 %cv_half;\n\t.reg .pred %cv_p, %cv_q;");
  line(".reg .b64 %cv_own<", origins.followed.size() + 1, ">;");
  line(loadPlan);
  static_assert(offsetof(Plan, staticBytes) == 12);
  line("ld.global.nc.v4.b32 {%cv_dynamic, %cv_a, %cv_marks, %cv_static}, [%cv_plan];");
  line("setp.eq.u32 %cv_p, %cv_a, 0;\n\tselp.b32 %cv_quick, -1, 0, %cv_p;");
  line("mov.u32 %cv_a, %dynamic_smem_size;\n\tmin.u32 %cv_dynamic, %cv_dynamic, %cv_a;");
  line("mov.u32 %cv_tid, %tid.z;\n\tmov.u32 %cv_a, %ntid.y;\n\tmov.u32 %cv_b, %tid.y;");
  line("mad.lo.u32 %cv_tid, %cv_tid, %cv_a, %cv_b;\n\tmov.u32 %cv_a, %ntid.x;");
  line("mov.u32 %cv_b, %tid.x;\n\tmad.lo.u32 %cv_tid, %cv_tid, %cv_a, %cv_b;");
  line("mov.b32 %cv_clock, 0;\n\tmov.b32 %cv_partners, 0;");
  for (std::size_t index = 0; index < origins.followed.size(); ++index)
    line("add.s64 %cv_own", index, ", %cv_plan, ", offsetof(Plan, nowhere), ";");
}

void Writer::clearSharedCells() {
  line("setp.ne.u32 %cv_p, %cv_quick, 0;");
  unless("%cv_p", [&] { line("call cuvetClearShared, (%cv_plan);\n\tbar.sync 0;"); });
}

std::uint32_t Writer::siteOfLine(const Statement &statement) {
  const auto [entry, isNew] = lineSites.try_emplace(statement.lines, manifest.sites.size());
  if (isNew)
    manifest.sites.push_back({.lines = statement.lines, .child = child});
  return entry->second;
}

Details Writer::describe(const Statement &statement, const Effect &effect, const Access &access,
                         const Load &load) {
  const Origin origin = origins.of(access.address.base);
  const bool isShared = origins.spaceOf(access) == Space::Shared;
  const bool isWrite = access.kind != Kind::Read;
  // In global memory, a read of what atomics change is in doubt only once this kernel has made one.
  const bool isLook = load.isTested || load.leadsToAtomic || (!isShared && !load.followsAtomic);
  const unsigned kind = !isWrite                     ? (access.isStrong ? StrongRead
                                                        : isLook        ? Look
                                                                        : PlainRead)
                        : access.kind == Kind::Write ? +(access.isStrong ? StrongWrite : PlainWrite)
                        : effect.isForBlock && !isShared ? +BlockAtomic
                                                         : +Atomic;
  manifest.sites.push_back(
      {.lines = statement.lines,
       .root = origin.kind == Origin::Kind::Fixed ? std::optional(origin.root) : std::nullopt,
       .child = child,
       .isWrite = isWrite,
       .isVolatile = access.isVolatile,
       .isForBlock = effect.isForBlock,
       .isTested = load.isTested,
       .leadsToAtomic = load.leadsToAtomic});
  return {.site = static_cast<std::uint32_t>(manifest.sites.size() - 1),
          .kind = kind,
          .sizeLog2 = static_cast<std::uint32_t>(llvm::countr_zero(access.size)),
          .isWrite = isWrite,
          .isAlone = isShared && load.isAlone,
          .isUpdate = access.isUpdate,
          .isFresh = access.isFresh};
}

std::pair<std::string, std::size_t> Writer::boundsOf(StringRef operand, bool isWrite) {
  const Origin origin = origins.of(operand);
  if (origin.kind == Origin::Kind::Fixed &&
      manifest.roots[origin.root].kind <= Root::Kind::Global) {
    const std::uint32_t used = llvm::count_if(manifest.roots, [](const Root &r) { return r.slot; });
    Root &root = manifest.roots[origin.root];
    if (!root.slot && used < rootCount)
      root.slot = used;
    root.isWritten |= isWrite;
    if (root.slot)
      return {"%cv_plan", offsetof(Plan, roots) + *root.slot * sizeof(Bounds)};
  }
  manifest.readsOthers = true;
  manifest.writesOthers |= isWrite;
  if (const auto found = origins.followed.find(operand); found != origins.followed.end())
    return {cuvet::join("%cv_own", found->second), 0};
  return {"%cv_plan", offsetof(Plan, nowhere)};
}

void Writer::followPointers(const Statement &statement) {
  for (const auto &[index, target] : llvm::enumerate(statement.targets())) {
    if (!origins.followed.contains(target))
      continue;
    const std::string own = boundsOf(target, false).first;
    const auto copy = [&](StringRef to, StringRef source) {
      const auto [base, offset] = boundsOf(source, false);
      line("add.s64 ", to, ", ", base, ", ", offset, ";");
    };
    const auto [origin, sources] = origins.derive(statement, index);
    if (sources.size() == 2) {
      copy("%cv_start", sources[0]);
      copy("%cv_size", sources[1]);
      line("selp.b64 ", own, ", %cv_start, %cv_size, ", statement.operands[3], ";");
    } else if (sources.size() == 1 && origin.mayBePointer()) {
      copy(own, sources[0]);
    } else if (origin.mayBePointer() && statement.bitsOf(target) == 64) {
      line("mov.b64 %cv_wide, ", target, ";\n\tcall (", own, "), cuvetFind, (%cv_plan, %cv_wide);");
    } else {
      copy(own, "0");
    }
  }
}

std::string Writer::runOf(const Statement &statement, const Access &access, const Load &load) {
  if (access.kind == Kind::Read)
    return cuvet::join(load.stride << strideShift | load.count);
  line("mov.b32 %cv_digest, 0;");
  const unsigned bits = statement.is("cp") ? 64 : statement.elementBits();
  for (const StringRef value : access.values) {
    const unsigned width = statement.bitsOf(value);
    if (width == 64 || (width == 0 && !statement.has("f32") && value != "_")) {
      line(statement.has("f64") && width == 0 ? "mov.f64" : "mov.b64", " %cv_wide, ", value,
           ";\n\tmov.b64 {%cv_a, %cv_b}, %cv_wide;");
      if (bits == 64)
        line("mad.lo.u32 %cv_a, %cv_b, 40503, %cv_a;");
    } else if (width == 16) {
      line("mov.b16 %cv_half, ", value, ";\n\tcvt.u32.u16 %cv_a, %cv_half;");
    } else if (width == 32 || (width == 0 && value != "_")) {
      line(width ? "mov.b32" : "mov.f32", " %cv_a, ", value, ";");
    } else {
      continue;
    }
    if (bits < 32)
      line("and.b32 %cv_a, %cv_a, ", (1U << bits) - 1, ";");
    line("mad.lo.u32 %cv_digest, %cv_digest, 69069, %cv_a;");
  }
  if (statement.is("cp"))
    line("add.s32 %cv_digest, %cv_digest, ", Address(statement.operands[1]).offset, ";");
  return "%cv_digest";
}

void Writer::loadAddress(const Statement &statement, const Access &access, const Load &load) {
  const StringRef base = access.address.base;
  line(statement.bitsOf(base) == 32 ? "cvt.u64.u32" : "mov.u64", " %cv_address, ", base, ";");
  line("add.s64 %cv_address, %cv_address, ",
       access.kind == Kind::Read ? load.offset : access.address.offset, ";");
}

/// Sets %cv_p if all of the run is inside, and aligned.
void Writer::testInside(StringRef type, StringRef address, StringRef start, StringRef size,
                        const Access &access, const Load &load) {
  const StringRef offset = type == "64" ? "%cv_wide" : "%cv_a";
  const unsigned span = access.kind == Kind::Read ? (load.count - 1) * load.stride : 0;
  line("sub.u", type, " ", offset, ", ", address, ", ", start, ";");
  line("setp.lt.u", type, " %cv_p, ", offset, ", ", size, ";");
  if (span + access.size == 1)
    return;
  line("add.u", type, " ", offset, ", ", offset, ", ", span + access.size - 1, ";");
  line("setp.lt.and.u", type, " %cv_p, ", offset, ", ", size, ", %cv_p;");
  line("and.b", type, " ", offset, ", ", address, ", ", access.size - 1, ";");
  line("setp.eq.and.u", type, " %cv_p, ", offset, ", 0, %cv_p;");
}

void Writer::checkGlobal(const Statement &statement, const Access &access, const Load &load,
                         std::uint32_t details) {
  const bool isWrite = access.kind != Kind::Read;
  const auto [base, offset] = boundsOf(access.address.base, isWrite);
  static_assert(offsetof(Bounds, quickRead) == 8);
  line("ld.global.nc.v2.b64 {%cv_start, %cv_size}, [", base, "+", offset, "];");
  if (isWrite)
    line("ld.global.nc.b64 %cv_size, [", base, "+", offset + offsetof(Bounds, quickWrite), "];");
  testInside("64", "%cv_address", "%cv_start", "%cv_size", access, load);
  unless("%cv_p", [&] {
    const std::string run = runOf(statement, access, load);
    line("add.s64 %cv_buffer, ", base, ", ", offset, ";");
    line("call ", isWrite ? "cuvetWrite" : "cuvetRead", ", (%cv_plan, %cv_buffer, %cv_address, ",
         details, ", ", run, ", %cv_clock, %cv_partners);");
  });
}

void Writer::checkArray(const Statement &statement, const Access &access, const Load &load,
                        std::uint32_t details) {
  const Space space = origins.spaceOf(access);
  const Root *root = origins.rootOf(access.address.base);
  if (access.space == Space::Generic && statement.bitsOf(access.address.base))
    line("cvta.to.",
         space == Space::Shared  ? "shared"
         : space == Space::Local ? "local"
                                 : "const",
         ".u64 %cv_address, %cv_address;");
  line("cvt.u32.u64 %cv_at, %cv_address;");
  if (root && root->kind > Root::Kind::Global) {
    line("mov.u64 %cv_start, ", root->name, ";\n\tcvt.u32.u64 %cv_from, %cv_start;");
    line("mov.u32 %cv_bytes, ", root->size ? cuvet::join(root->size) : "%cv_dynamic", ";");
  } else {
    line("mov.u32 %cv_from, cuvetDynamic;\n\tmin.u32 %cv_a, %cv_from, %cv_static;");
    line("sub.u32 %cv_from, %cv_from, %cv_a;\n\tadd.u32 %cv_bytes, %cv_a, %cv_dynamic;");
  }
  line("and.b32 %cv_limit, %cv_bytes, ", space == Space::Shared ? "%cv_quick" : "-1", ";");
  testInside("32", "%cv_at", "%cv_from", "%cv_limit", access, load);
  unless("%cv_p", [&] {
    const bool isWrite = access.kind != Kind::Read;
    if (space != Space::Shared) {
      line("sub.u32 %cv_at, %cv_at, %cv_from;");
      line("call cuvetOutside, (%cv_plan, %cv_at, %cv_bytes, ", details, ", ",
           isWrite ? "1" : runOf(statement, access, load), ");");
      return;
    }
    const std::string run = runOf(statement, access, load);
    line("call ", isWrite ? "cuvetWriteShared" : "cuvetReadShared",
         ", (%cv_plan, %cv_at, %cv_from, %cv_bytes, ", details, ", ", run,
         ", %cv_clock, %cv_partners);");
  });
}

void Writer::checkAccess(const Statement &statement, const Effect &effect, const Access &access,
                         const Load &load) {
  const Space space = origins.spaceOf(access);
  const Root *root = origins.rootOf(access.address.base);
  const bool hasOwnArray = root && root->kind > Root::Kind::Global;
  if ((access.kind == Kind::Read && load.count == 0) || (root && root->kind == Root::Kind::Other) ||
      (space > Space::Shared && !hasOwnArray))
    return;
  const auto check = [&] {
    const auto details = llvm::bit_cast<std::uint32_t>(describe(statement, effect, access, load));
    loadAddress(statement, access, load);
    if (space <= Space::Global)
      checkGlobal(statement, access, load, details);
    else
      checkArray(statement, access, load, details);
  };
  if (access.condition.empty()) {
    check();
  } else if (statement.bitsOf(access.condition) == 1) {
    unless(access.condition, check);
  } else {
    line("setp.ne.u32 %cv_q, ", access.condition, ", ", access.size, ";");
    unless("%cv_q", check);
  }
  if (access.isStrong && manifest.hasFences && space <= Space::Shared)
    line("call cuvetSignal, (%cv_plan, ", int{access.kind != Kind::Write}, ", ",
         int{access.kind != Kind::Read}, ", %cv_clock);");
}

} // namespace cuvet::nvcc
