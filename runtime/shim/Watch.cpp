#include "runtime/shim/Watch.h"

#include "runtime/host/Session.h"
#include "runtime/journal/KernelName.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

using namespace device;

Touch::Kind touchKindOf(unsigned access) {
  return access == Read     ? Touch::Kind::Read
         : access == Atomic ? Touch::Kind::Atomic
                            : Touch::Kind::Write;
}

std::string mebibytes(std::uint64_t bytes) { return join((bytes + (1U << 20) - 1) >> 20); }

} // namespace

Watch::Watch(std::string name, KernelInfo inspected, const Request &request,
             std::shared_ptr<const Stack> stack)
    : kernel(std::move(name)), info(std::move(inspected)),
      arguments(info.module->cubin.parametersOf(kernel), request), stack(std::move(stack)) {}

void Watch::findCode() {
  for (const auto &[name, bytes] : info.module->cubin.functions()) {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
    if ((name == kernel || !info.module->cubin.isKernel(name)) &&
        vendor.sanitizerGetFunctionPcAndSize(info.module->handle, name.c_str(), &start, &size) ==
            SANITIZER_SUCCESS &&
        start != 0)
      functions.insert(name == kernel ? functions.begin() : functions.end(),
                       {name, start, Code(bytes, info.limits.architecture)});
  }
}

Watch::Instruction Watch::find(std::uint32_t number, std::uint32_t mask) {
  for (const Function &function : functions)
    if (const std::uint64_t offset =
            ((number - function.start / instructionBytes) & mask) * instructionBytes;
        offset < function.code.size())
      return {&function, offset};
  return {};
}

Touch Watch::touchOf(Touch::Kind kind, const Instruction &instruction) {
  const Function *function = instruction.function;
  // Without optimisation an atomic is a function of CUDA's, which has no lines.
  const bool isPlaced = function && (function->name == kernel || !function->name.starts_with("__"));
  return {.kind = kind,
          .site = isPlaced ? info.module->siteOf(function->name, instruction.offset)
                           : info.module->siteOf(kernel, 0),
          .isStrong = function && function->code.isStrong(instruction.offset)};
}

void Watch::relate(Incident &conflict, const Instruction &read, const Instruction &other) {
  if (!read.function || !other.function)
    return;
  if (conflict.touch.kind == Touch::Kind::Atomic || conflict.earlier.kind == Touch::Kind::Atomic) {
    conflict.isTest = read.function->code.leadsToAtomic(read.offset) ||
                      read.function->code.isCompared(read.offset);
    return;
  }
  const Code &code = other.function->code;
  const bool comesFirst = read.function == other.function && read.offset < other.offset;
  // In global memory marks are set in unrolled loops and in helpers, in any order of the code.
  const bool isGuarded =
      !conflict.isShared || (comesFirst && code.isDecidedBetween(read.offset, other.offset));
  conflict.isTest = !other.isVaried && (read.function != other.function ||
                                        (isGuarded && code.isCompared(read.offset)));
  conflict.isUpdate = comesFirst && !conflict.isTest;
}

std::optional<Incident> Watch::incidentOf(const Report &report, const Results &results) {
  const auto asStore = [&](std::uint32_t number) {
    Instruction store = find(number);
    const auto *entry = std::ranges::find_if(results.stores, [&](std::uint32_t key) {
      return key && ((key ^ number) & reportedInstructionMask) == 0;
    });
    store.isVaried = entry == std::end(results.stores) || results.isVaried[entry - results.stores];
    return store;
  };
  const Instruction now = asStore(report.instruction);
  Incident incident{.kind = report.kind == Stray       ? Incident::Kind::Stray
                            : report.kind == Unwritten ? Incident::Kind::Unwritten
                                                       : Incident::Kind::Conflict,
                    .isShared = report.isShared != 0,
                    .address = report.address,
                    .size = report.size,
                    .touch = touchOf(touchKindOf(report.access), now),
                    .valuesDiffer = report.valuesDiffer != 0};
  incident.touch.block = report.block;
  incident.touch.thread = report.thread;
  if (report.kind == Unwritten && now.function && now.function->code.isExchange(now.offset))
    return std::nullopt;
  if (incident.kind != Incident::Kind::Conflict)
    return incident;

  const bool wasRead = report.kind == AfterRead;
  const std::uint32_t store = results.stores[report.earlier >> storeShift & (storeCount - 1)];
  const Instruction earlier = wasRead ? find(report.earlier, instructionMask)
                              : store ? asStore(store)
                                      : Instruction{};
  incident.earlier = touchOf(touchKindOf(wasRead ? 0 : report.earlier >> kindShift & 3), earlier);
  const std::uint64_t thread = report.earlier >> threadShift;
  incident.earlier.block = thread >> coverage.threadBits;
  incident.earlier.thread = thread & ((1U << coverage.threadBits) - 1);
  if (wasRead || report.access == Read)
    relate(incident, wasRead ? earlier : now, wasRead ? now : earlier);
  return incident;
}

KernelWatched Watch::read(const Results &results, const Context &context, bool hasEnded) {
  KernelWatched watched{.entry = info.module->siteOf(kernel, 0),
                        .staticShared = static_cast<std::uint64_t>(info.limits.staticShared),
                        .hasUnknownSync = results.hasUnknownSync || isClustered,
                        .readsHostMemory = context.readsHostMemory,
                        .hasEnded = hasEnded};
  for (const std::uint32_t store : results.stores)
    if (store)
      watched.stores.push_back(touchOf(Touch::Kind::Write, find(store)).site);
  std::vector<Report> reports;
  std::ranges::copy_if(results.reports, std::back_inserter(reports),
                       [](const Report &report) { return report.kind != Unused; });
  std::ranges::stable_sort(reports, {}, &Report::instruction);
  for (const Report &report : reports)
    if (auto incident = incidentOf(report, results))
      watched.incidents.push_back(*incident);

  arguments.locateStrays(watched, *stack, context);
  watched.hasFence = !watched.incidents.empty() && reaches(&Code::hasFence);
  watched.hasShuffle = !watched.incidents.empty() && reaches(&Code::hasShuffle);
  return watched;
}

/// Without optimisation a fence or a shuffle is a call.
bool Watch::reaches(bool (Code::*test)() const) const {
  const std::set<std::string> called = info.module->cubin.calledFrom(kernel);
  return std::ranges::any_of(functions, [&](const Function &function) {
    return called.contains(function.name) && (function.code.*test)();
  });
}

void Watch::postGaps(const Results &results) const {
  const auto post = [&](const std::string &text) {
    const std::string name = kernelNameOf(kernel);
    session().post(KernelGap{"'" + name + "' " + text, name});
  };
  if (coverage.hasTooManyThreads)
    post(join("has more than ", mostThreads, " threads, so it was checked for its addresses only"));
  else if (results.lacksShadow || coverage.lacksSharedCells)
    post(join("was checked for races and unwritten memory only in part: it had ",
              mebibytes(coverage.bytes), " MiB of shadow memory, and all would take ",
              mebibytes(coverage.bytesWanted + 1024),
              "; raise --shadow-memory if the GPU has room, or use a smaller input"));
  if (results.lacksPhases)
    post(join("passes more than ", lastPhase,
              " barriers; races within a block were not looked for "
              "after those"));
  if (results.lacksReports)
    post(join("has more than ", reportCount,
              " suspect pairs of instructions; the rest were dropped"));
}

} // namespace cuvet::runtime
