// The writer's part for loads, stores and atomics.
#include "tool/nvcc/Writer.h"

#include <llvm/ADT/bit.h>

namespace cuvet::nvcc {

using namespace runtime::clone;
using Kind = Access::Kind;

namespace {

constexpr unsigned mostWordsTried = 4;

unsigned wordsOf(const Access &access) { return (access.size + wordBytes - 1) / wordBytes; }

/// From the first byte of a run to just past its last.
unsigned spanOf(const Access &access, const Load &load) {
  return (access.kind == Kind::Read ? (load.count - 1) * load.stride : 0) + access.size;
}

} // namespace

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
       .child = role.child,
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
    return std::to_string(load.stride << strideShift | load.count);
  if (!role.seeksRaces)
    return "0";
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

void Writer::testAlignment(StringRef address, const Access &access) {
  line("and.b32 %cv_a, ", address, ", ", access.size - 1,
       ";\n\tsetp.eq.and.u32 %cv_p, %cv_a, 0, %cv_p;");
}

void Writer::tryCells(StringRef space, const Access &access, const std::string &arguments) {
  unless("!%cv_p", [&] {
    call(cuvet::join("cuvetTry", access.kind == Kind::Read ? "Read" : "Write", space,
                     wordsOf(access)),
         arguments);
    line("setp.ne.u32 %cv_p, %cv_b, 0;");
  });
}

void Writer::checkGlobal(const Statement &statement, const Access &access, const Load &load,
                         std::uint32_t details) {
  const bool isWrite = access.kind != Kind::Read;
  const auto [base, offset] = boundsOf(access.address.base, isWrite);
  const bool isHandedOut = role.isClone && offset >= offsetof(Plan, roots);
  const std::size_t limits = isHandedOut
                                 ? offsetof(Handout, roots) + (offset - offsetof(Plan, roots)) /
                                                                  sizeof(Bounds) * sizeof(Limits)
                                 : offset;
  const auto fetch = [&](StringRef target, std::size_t field) {
    line(isHandedOut ? "ld.param.b64 " : "ld.global.nc.b64 ", target, ", [",
         isHandedOut ? "cuvet$handout" : base, "+", limits + field, "];");
  };
  const auto testInside = [&](std::size_t end) {
    fetch("%cv_start", offsetof(Limits, start));
    fetch("%cv_size", end);
    line("sub.s64 %cv_size, %cv_size, ", spanOf(access, load), ";");
    line("setp.ge.s64 %cv_p, %cv_address, %cv_start;\n\tsetp.le.and.s64 %cv_p, %cv_address, "
         "%cv_size, %cv_p;");
    line("cvt.u32.u64 %cv_at, %cv_address;");
    testAlignment("%cv_at", access);
  };
  const auto look = [&] {
    const std::string run = runOf(statement, access, load);
    if (role.seeksRaces && spanOf(access, load) == access.size &&
        wordsOf(access) <= mostWordsTried) {
      testInside(offsetof(Limits, cellsEnd));
      fetch("%cv_reads", offsetof(Limits, reads));
      fetch("%cv_writes", offsetof(Limits, writes));
      tryCells("Global", access,
               cuvet::join("%cv_plan, %cv_address, ", details, ", ", run,
                           ", %cv_serial, %cv_clock, %cv_reads, %cv_writes"));
    } else {
      line("setp.ne.u32 %cv_p, 0, 0;");
    }
    unless("%cv_p", [&] {
      line("add.s64 %cv_buffer, ", base, ", ", offset, ";");
      line("call cuvet", isWrite ? "Write" : "Read", role.seeksRaces ? "Global" : "Bounds",
           ", (%cv_plan, %cv_buffer, %cv_address, ", details, ", ", run,
           role.seeksRaces ? ", %cv_clock, %cv_partners);" : ");");
    });
  };
  if (isWrite && role.seeksRaces)
    return look();
  testInside(offsetof(Limits, plainEnd));
  unless("%cv_p", look);
}

/// %cv_p says that the access is inside its array.
void Writer::checkSharedCells(const Statement &statement, const Access &access, const Load &load,
                              std::uint32_t details) {
  const bool isWrite = access.kind != Kind::Read;
  const std::string run = runOf(statement, access, load);
  line("setp.ne.and.u32 %cv_p, %cv_cells, 0, %cv_p;\n\tsetp.ge.and.u32 %cv_p, %cv_from, "
       "%cv_window, %cv_p;");
  for (unsigned step = 0; step < (isWrite ? 1 : load.count); ++step) {
    line("add.u32 %cv_a, %cv_at, ", step * load.stride, ";");
    if (!isWrite && load.isAlone) {
      // It cannot race, and only has to have been written.
      if (access.size < wordBytes)
        line("and.b32 %cv_a, %cv_a, -4;");
      line("mad.lo.u32 %cv_a, %cv_a, 2, %cv_sharedWrites;");
      line("@%cv_p ld.shared.u32 %cv_b, [%cv_a];\n\tsetp.ne.and.u32 %cv_q, %cv_b, 0, ",
           step ? "%cv_q;" : "%cv_p;");
      if (step + 1 == load.count)
        line("mov.pred %cv_p, %cv_q;");
    } else if (wordsOf(access) <= mostWordsTried) {
      tryCells("Shared", access,
               cuvet::join("%cv_plan, %cv_a, ", details, ", ", run,
                           ", %cv_tid, %cv_clock, %cv_sharedReads, %cv_sharedWrites"));
    } else {
      line("setp.ne.u32 %cv_p, 0, 0;");
    }
  }
  unless("%cv_p", [&] {
    line("call cuvet", isWrite ? "Write" : "Read",
         "Shared, (%cv_plan, %cv_at, %cv_from, %cv_bytes, ", details, ", ", run,
         ", %cv_clock, %cv_partners);");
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
    line("mov.u32 %cv_bytes, ", root->size ? std::to_string(root->size) : "%cv_dynamic", ";");
  } else {
    line("mov.u32 %cv_from, %cv_window;\n\tmov.u32 %cv_bytes, %cv_windowBytes;");
  }
  line("sub.u32 %cv_a, %cv_at, %cv_from;\n\tsub.s32 %cv_b, %cv_bytes, ", spanOf(access, load) - 1,
       ";");
  line("max.s32 %cv_b, %cv_b, 0;\n\tsetp.lt.u32 %cv_p, %cv_a, %cv_b;");
  testAlignment("%cv_at", access);
  if (space == Space::Shared && role.seeksRaces)
    return checkSharedCells(statement, access, load, details);
  unless("%cv_p", [&] {
    line("sub.u32 %cv_a, %cv_at, %cv_from;\n\tcall cuvetOutside, (%cv_plan, %cv_a, %cv_bytes, ",
         details, ", ", access.kind == Kind::Read ? runOf(statement, access, load) : "1", ");");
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
  if (access.isStrong && role.seeksRaces && manifest.hasFences && space <= Space::Shared)
    line("call cuvetSignal, (%cv_plan, ", int{access.kind != Kind::Write}, ", ",
         int{access.kind != Kind::Read}, ", %cv_clock);");
}

} // namespace cuvet::nvcc
