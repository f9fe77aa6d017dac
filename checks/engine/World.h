// What all the walks of one program share.
#pragma once

#include "checks/engine/Account.h"
#include "checks/engine/Names.h"
#include "checks/engine/Observer.h"
#include "checks/engine/Trace.h"
#include "checks/engine/solver/Z3.h"
#include "checks/engine/value/Calculator.h"

#include <llvm/ADT/DenseSet.h>

#include <set>

namespace cuvet::engine {

class Tensors;

class World {
public:
  explicit World(const ir::Program &program);
  ~World();

  template <typename... Parameters, typename... Arguments>
  void emit(void (Observer::*event)(Parameters...), Arguments &&...arguments) {
    for (Observer *observer : observers)
      (observer->*event)(arguments...);
  }
  /// The host waits for all work here, or may.
  void awaitEverything(Path &path) { emit(&Observer::ordered, path, Ordering{}); }

  /// An identity that no other value has.
  std::uint64_t freshIdentity() { return mix(++identities, 0, 0); }
  /// A value that nothing else is known to equal.
  Value fresh(std::uint16_t flags = 0) { return Value::unknown(freshIdentity(), flags); }

  /// Stands for this run of the path's instruction. Paths that come to it side by side get the
  /// same, so that their merge loses nothing that is made from it.
  std::uint64_t occasionOf(const Path &path) {
    return path.isInLoop() ? freshIdentity() : mix(path.frame().context, path.frame().pc, 26);
  }

  /// Gives every host path a `State`. Must be called before the walks.
  template <typename State> Slot<State> attach() {
    attachments.push_back(std::make_shared<State>());
    return {attachments.size() - 1};
  }
  /// A host path that has done nothing yet.
  [[nodiscard]] Path newPath() const { return {.attachments = attachments}; }

  /// The object that holds a variable with static storage, for the kernel that is running.
  ObjectId objectOf(ir::VariableId variable, ir::FunctionId kernel = 0);
  /// The GPU that cudaSetDevice has chosen.
  [[nodiscard]] Value deviceOf(const Path &path) const {
    return path.memory.read(deviceChoice, 0, ir::intScalar);
  }
  void setDevice(Path &path, const Value &device) const {
    path.memory.edit(deviceChoice)
        .write({0, ir::intScalar.bytes, ir::intScalar.bytes, device.offset()});
  }
  /// An object's size in bytes on a path.
  std::optional<Value> extentOf(const Memory &memory, ObjectId object);
  /// An object's size in bytes during a kernel's run.
  std::optional<std::int64_t> extentIn(const KernelRun &run, ObjectId object);
  /// Records that some code could not be analysed, which makes its file partial.
  void noteGap(ir::SiteId site, const std::string &reason) { gaps.emplace(site, reason); }

  const ir::Program &program;
  std::vector<Value> constants;
  Objects objects;
  /// For host values. Each kernel run has its own, whose terms end with it.
  Terms terms;
  Calculator calculator{Calculator::Precision::Polynomials, terms};
  /// `main`'s argc.
  const Term *const argumentCount =
      calculator.terms.atom(mix(0, 7), Term::ArgumentCount, {.low = 1});
  /// What the root that is being walked was called with.
  llvm::SmallVector<Value> rootArguments;
  std::vector<Observer *> observers;
  llvm::DenseSet<const ir::Function *> entered;
  llvm::DenseSet<const ir::Call *> called;
  std::set<std::pair<ir::SiteId, std::string>> gaps;
  /// The functions that may run at times, or with arguments, that no walk followed.
  llvm::DenseSet<const ir::Function *> unfollowed;
  /// Some launch was of a kernel that the walk could not name.
  bool hasUnknownLaunches = false;
  Accounts accounts{program};
  Names names{*this};
  const std::unique_ptr<Tensors> tensors;
  Z3 solver;
  /// The effort that it has spent on each launch.
  llvm::DenseMap<std::uint64_t, std::uint64_t> solverEffort;
  /// Null unless the walks are to be written out.
  Trace *trace = nullptr;
  /// What the user says of the launches that are out of sight.
  StatedShape stated;
  /// The most dynamic shared memory that each kernel was allowed; null stands for any kernel.
  llvm::DenseMap<const ir::Function *, Value> sharedAllowances;
  bool usesSeveralDevices = false;

private:
  ObjectId deviceChoice = objects.add({.space = Space::Static, .isConst = true});
  std::uint64_t identities = 0;
  decltype(Path::attachments) attachments;
};

} // namespace cuvet::engine
