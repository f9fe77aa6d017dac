// Writes the PTX of the checks that stand round one function's instructions.
#pragma once

#include "checks/finding/Finding.h"
#include "runtime/twin/Layout.h"
#include "tool/nvcc/Flow.h"

namespace cuvet::nvcc {

/// The checks keep their state in registers whose names start with "%cv_": the plan, the thread's
/// clock, and its partners, the lanes that it has met at warp syncs since the last barrier.
class Writer {
public:
  Writer(Manifest &manifest, Origins &origins, std::string child)
      : manifest(manifest), origins(origins), child(std::move(child)) {}

  void line(const auto &...parts) { text += cuvet::join("\t", parts..., "\n"); }
  /// Declares the registers, and reads what they hold of the plan, which `loadPlan` gets.
  void begin(const std::string &loadPlan);
  void clearSharedCells();

  /// These come before their statement.
  void checkAccess(const Statement &statement, const Effect &effect, const Access &access,
                   const Load &load);
  void fence(bool isForBlock);
  void checkMask(const Statement &statement);
  void meetWarp(StringRef mask);
  /// These write the statement too.
  void passBarrier(const Statement &statement);
  void passCollective(const Statement &statement);
  /// This comes after it.
  void followPointers(const Statement &statement);

  /// What `write` writes is jumped over if the predicate, which may start with "!", holds.
  void unless(StringRef predicate, auto &&write) {
    const std::string label = cuvet::join("cv$", ++labels);
    line("@", predicate, " bra ", label, ";");
    write();
    line(label, ":");
  }

  std::string text;

private:
  using Details = runtime::twin::Details;

  /// Instructions that share a line and are no accesses share their site.
  std::uint32_t siteOfLine(const Statement &statement);
  Details describe(const Statement &statement, const Effect &effect, const Access &access,
                   const Load &load);
  /// The address of a buffer's `Bounds`, as a register and an offset.
  std::pair<std::string, std::size_t> boundsOf(StringRef operand, bool isWrite);
  std::string runOf(const Statement &statement, const Access &access, const Load &load);
  void loadAddress(const Statement &statement, const Access &access, const Load &load);
  void testInside(StringRef type, StringRef address, StringRef start, StringRef size,
                  const Access &access, const Load &load);
  void checkGlobal(const Statement &statement, const Access &access, const Load &load,
                   std::uint32_t details);
  void checkArray(const Statement &statement, const Access &access, const Load &load,
                  std::uint32_t details);
  void report(runtime::twin::ReportKind kind, const Statement &statement, StringRef other);

  Manifest &manifest;
  Origins &origins;
  std::string child;
  unsigned labels = 0;
  std::map<std::vector<Line>, std::uint32_t> lineSites;
};

} // namespace cuvet::nvcc
