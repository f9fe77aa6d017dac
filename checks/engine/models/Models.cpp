#include "checks/engine/models/Models.h"

#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {
namespace {

ModelTable tableOf(std::initializer_list<void (*)(ModelTable &)> groups) {
  ModelTable table;
  for (const auto addTo : groups)
    addTo(table);
  return table;
}

const ModelTable &tableFor(Side side) {
  static const ModelTable host =
      tableOf({addMathsModels, addUtilityModels, addTupleModels, addViewModels, addCLibraryModels,
               addInputModels, addStringModels, addContainerModels, addMapModels, addIteratorModels,
               addOwnerModels, addCudaMemoryModels, addCudaTransferModels, addCudaControlModels,
               addCudaStreamModels, addCudaArrayModels, addLibraryModels, addTensorModels});
  static const ModelTable device =
      tableOf({addMathsModels, addUtilityModels, addTupleModels, addViewModels, addDeviceModels,
               addWarpModels, addAtomicModels, addBarrierModels, addCopyModels, addAssemblyModels,
               addCooperativeGroupModels});
  static const ModelTable symbolic =
      tableOf({addMathsModels, addUtilityModels, addTupleModels, addViewModels, addSymbolicModels});
  return *std::array{&host, &device, &symbolic}[static_cast<std::size_t>(side)];
}

} // namespace

void ModelTable::add(std::initializer_list<llvm::StringRef> names, Model model) {
  for (llvm::StringRef name : names) {
    const bool isPrefix = !name.ends_with("operator*") && name.consume_back("*");
    (isPrefix ? byPrefix : byName)[name] = model;
  }
}

void ModelTable::add(llvm::ArrayRef<llvm::StringRef> classes,
                     std::initializer_list<llvm::StringRef> methods, Model model) {
  for (const llvm::StringRef owner : classes)
    for (const llvm::StringRef method : methods)
      add({(owner + "::" + method).str()}, model);
}

Model ModelTable::find(llvm::StringRef name) const {
  Model model = byName.lookup(name);
  for (; !model && !name.empty(); name = name.drop_back())
    model = byPrefix.lookup(name);
  return model;
}

bool hasModel(Side side, llvm::StringRef function) {
  return tableFor(side).find(function) != nullptr;
}

bool ModelCache::run(Invocation &call) {
  const auto [entry, isNew] = found.try_emplace(&call.function);
  if (isNew)
    entry->second = tableFor(side).find(call.function.name);
  const Model model = entry->second;
  if (model)
    model(call);
  return model != nullptr;
}

} // namespace cuvet::engine
