// Library functions are not walked: each that matters has a model, found by its qualified name.
#pragma once

#include "checks/ir/Program.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

namespace cuvet::engine {

struct Invocation;
using Model = void (*)(Invocation &);

enum class Side : std::uint8_t { Host, Device, Symbolic };

class ModelTable {
public:
  /// A name that ends in `*` matches by prefix; the longest match wins.
  void add(std::initializer_list<llvm::StringRef> names, Model model);
  /// Adds each method for each class.
  void add(llvm::ArrayRef<llvm::StringRef> classes, std::initializer_list<llvm::StringRef> methods,
           Model model);
  [[nodiscard]] Model find(llvm::StringRef name) const;

private:
  llvm::StringMap<Model> byName;
  llvm::StringMap<Model> byPrefix;
};

// Both sides.
void addMathsModels(ModelTable &table);
void addUtilityModels(ModelTable &table);
void addTupleModels(ModelTable &table);
void addViewModels(ModelTable &table);
// The host.
void addCLibraryModels(ModelTable &table);
void addInputModels(ModelTable &table);
void addStringModels(ModelTable &table);
void addContainerModels(ModelTable &table);
void addMapModels(ModelTable &table);
void addIteratorModels(ModelTable &table);
void addOwnerModels(ModelTable &table);
void addCudaMemoryModels(ModelTable &table);
void addCudaTransferModels(ModelTable &table);
void addCudaControlModels(ModelTable &table);
void addCudaStreamModels(ModelTable &table);
void addCudaArrayModels(ModelTable &table);
void addLibraryModels(ModelTable &table);
void addTensorModels(ModelTable &table);
// Kernels.
void addDeviceModels(ModelTable &table);
void addWarpModels(ModelTable &table);
void addAtomicModels(ModelTable &table);
void addBarrierModels(ModelTable &table);
void addCopyModels(ModelTable &table);
void addAssemblyModels(ModelTable &table);
void addCooperativeGroupModels(ModelTable &table);
// Kernels, in the symbolic walk.
void addSymbolicModels(ModelTable &table);

bool hasModel(Side side, llvm::StringRef function);

/// The two halves of a cluster's barrier.
void arriveInCluster(Invocation &call);
void waitInCluster(Invocation &call);

/// The model of a host function that the project has described. False if the call does not fit.
bool playRole(Invocation &call, ir::Role role);

class ModelCache {
public:
  explicit ModelCache(Side side) : side(side) {}
  /// False if the function has no model.
  bool run(Invocation &call);

private:
  Side side;
  llvm::DenseMap<const ir::Function *, Model> found;
};

} // namespace cuvet::engine
