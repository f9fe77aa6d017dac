// Writes the PTX of the checks that stand round one function's instructions.
#pragma once

#include "checks/finding/Finding.h"
#include "runtime/clone/Layout.h"
#include "tool/nvcc/Flow.h"

namespace cuvet::nvcc {

/// The checks keep their state in registers whose names start with "%cv_": the plan, the thread's
/// clock, and its partners, the lanes that it has met at warp syncs since the last barrier.
class Writer {
public:
  struct Role {
    /// The kernel that this is a copy of, if another kernel launches it.
    std::string child;
    /// It has the handout as a parameter.
    bool isClone = false;
    bool seeksRaces = false;
    bool hasUniformBarriers = false;
    /// Null if the library's functions are to be called, and not taken in.
    const Module *library = nullptr;
  };

  Writer(Manifest &manifest, Origins &origins, Role role)
      : manifest(manifest), origins(origins), role(std::move(role)) {}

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
  void passUnalignedBarrier(const Statement &statement);
  void passCollective(const Statement &statement);
  /// This comes after it.
  void followPointers(const Statement &statement);

  /// What `write` writes is jumped over if the predicate, which may start with "!", holds.
  void unless(StringRef predicate, auto &&write) {
    const std::string label = newLabel();
    line("@", predicate, " bra ", label, ";");
    write();
    line(label, ":");
  }

  std::string text;

private:
  using Details = runtime::clone::Details;

  std::string newLabel() { return cuvet::join("cv$", ++labels); }
  /// Instructions that share a line and are no accesses share their site.
  std::uint32_t siteOfLine(const Statement &statement);
  Details describe(const Statement &statement, const Effect &effect, const Access &access,
                   const Load &load);
  /// The address of a buffer's `Bounds`, as a register and an offset.
  std::pair<std::string, std::size_t> boundsOf(StringRef operand, bool isWrite);
  std::string runOf(const Statement &statement, const Access &access, const Load &load);
  void loadAddress(const Statement &statement, const Access &access, const Load &load);
  /// Adds to %cv_p that the address is aligned.
  void testAlignment(StringRef address, const Access &access);
  /// Leaves %cv_p set only if it was, and the access's cells show nothing.
  void tryCells(StringRef space, const Access &access, const std::string &arguments);
  void checkSharedCells(const Statement &statement, const Access &access, const Load &load,
                        std::uint32_t details);
  /// Of one of the library's functions that call no other. A result goes to %cv_b.
  void call(StringRef name, const std::string &arguments);
  void checkGlobal(const Statement &statement, const Access &access, const Load &load,
                   std::uint32_t details);
  void checkArray(const Statement &statement, const Access &access, const Load &load,
                  std::uint32_t details);
  /// `rest` is the barrier's instruction, without its name.
  void wait(const std::string &rest, llvm::function_ref<void()> whenApart);
  void passAlignedBarrier(const Statement &statement);
  void report(const std::string &kind, const Statement &statement, StringRef other);

  Manifest &manifest;
  Origins &origins;
  Role role;
  unsigned labels = 0;
  std::map<std::vector<Line>, std::uint32_t> lineSites;
};

} // namespace cuvet::nvcc
