#include "tool/grade/obstacles/Linking.h"

#include "tool/grade/Outline.h"
#include "tool/grade/obstacles/CompileErrors.h"
#include "tool/grade/obstacles/Reach.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cuvet::grade {
namespace {

using Kind = Obstacle::Kind;
using llvm::StringRef;
using Function = Reach::Function;

const Place &placeOf(const Function &function) {
  return function.first->program.sites[function.second->site].place;
}

std::vector<Function> functionsOf(const Units &units,
                                  llvm::function_ref<bool(const ir::Function &)> isWanted) {
  std::vector<Function> found;
  for (const Units::Unit &unit : units.parsed)
    for (const ir::Function &function : unit.program.functions)
      if (function.hasBody() && isWanted(function))
        found.emplace_back(&unit, &function);
  return found;
}

/// Python, MATLAB, Java or a test framework calls it.
bool needsNoMain(Bench &bench) {
  static const llvm::Regex binding(
      R"(# *include *["<](torch/|ATen/|pybind11/|Python\.h|mex\.h|jni\.h|gtest/|catch))");
  return llvm::any_of(bench.all, [&](const std::string &file) {
    const bool isPython = file.ends_with(".py") || isNotebook(file);
    return (isPython &&
            llvm::any_of(std::array{"ctypes", "pycuda", "cupy", "cpp_extension"},
                         [&](StringRef loader) { return bench.textAt(file).contains(loader); })) ||
           llvm::any_of(bench.sourcesIn(file),
                        [](const Bench::Source &source) { return binding.match(source.text); });
  });
}

bool hasLibraries(const Bench &bench) {
  return llvm::any_of(bench.all, [&](const std::string &file) {
    const StringRef kind = llvm::sys::path::extension(file);
    return llvm::is_contained({".a", ".so", ".lib", ".f", ".f90", ".s"}, kind) ||
           (kind == ".o" && !bench.own.contains(file));
  });
}

/// Whether the linker may find a definition that cuvet did not.
bool mayBeDefined(const Reach::Use &use, Units &units) {
  std::string declarer = use.declaration.path;
  makeRelative(declarer, units.bench.root);
  if (!units.bench.all.contains(splitCellPath(declarer).file.str()) ||
      isWellKnownHeader(declarer) || hasLibraries(units.bench))
    return true;
  // C links by the name alone, and Fortran's libraries have no headers.
  const bool isC = use.unit->path.ends_with(".c") ||
                   units.texts.at(use.declaration.path).contains("extern \"C\"");
  if (isC && use.name.ends_with('_'))
    return true;
  return llvm::any_of(units.parsed, [&](const Units::Unit &other) {
    const bool areTypesInDoubt = isC || !other.guessed.empty() || !use.unit->guessed.empty();
    return (areTypesInDoubt && llvm::any_of(other.program.functions,
                                            [&](const ir::Function &function) {
                                              return function.hasBody() &&
                                                     function.name == use.name;
                                            })) ||
           (!other.errors.empty() && llvm::any_of(other.files, [&](const std::string &file) {
             return llvm::any_of(Outline(units.texts.at(file)).pieces,
                                 [&](const Outline::Piece &piece) {
                                   return piece.isDefinition() && use.name.ends_with(piece.name);
                                 });
           }));
  });
}

/// Whether it launches one of the kernels, or any at all if none is given.
bool launchesAny(const Reach &reach, llvm::ArrayRef<Function> kernels) {
  if (kernels.empty())
    return reach.launches || reach.usesLibrary;
  // Each unit has its own copy of a header's kernel.
  return llvm::any_of(kernels, [&](const Function &kernel) {
    return reach.isIncomplete
               ? kernel.second->hasCallers || kernel.second->isDeclaredInHeader
               : reach.launches && llvm::any_of(reach.functions, [&](const Function &reached) {
                   return placeOf(reached) == placeOf(kernel);
                 });
  });
}

Obstacle noLaunchOf(llvm::ArrayRef<Function> kernels) {
  if (kernels.empty())
    return {Kind::NoLaunch, {}, "no kernel is ever launched"};
  return {Kind::NoLaunch, placeOf(kernels.front()),
          join("the kernel '", kernels.front().second->name, "' is never launched",
               kernels.size() > 1 ? ", nor is any other" : "")};
}

/// Without a `main`, any of its host functions may be called.
std::vector<Obstacle> obstaclesToParts(Units &units, llvm::ArrayRef<Function> kernels) {
  std::vector<Obstacle> obstacles;
  const bool isBound = needsNoMain(units.bench);
  if (!isBound)
    obstacles.push_back({Kind::NoMain, {}, "there is no 'main', in it or in the starter"});
  const std::vector<Function> entries = functionsOf(units, [](const ir::Function &function) {
    return !function.isKernel && !function.isDeviceOnly && !function.isForBothSides &&
           function.site != 0;
  });
  if (!isBound && !entries.empty() && !launchesAny(Reach(units, entries), kernels))
    obstacles.push_back(noLaunchOf(kernels));
  return obstacles;
}

} // namespace

std::vector<Obstacle> obstaclesToPrograms(Units &units) {
  std::vector<Function> kernels = functionsOf(units, std::mem_fn(&ir::Function::isKernel));
  std::erase_if(kernels,
                [&](const Function &kernel) { return !units.isOwn(placeOf(kernel).path); });
  const std::vector<Function> mains = functionsOf(units, [](const ir::Function &function) {
    return llvm::is_contained(entryNames, function.name);
  });
  if (mains.empty())
    return obstaclesToParts(units, kernels);

  std::vector<Obstacle> obstacles;
  bool isAnyLaunched = false;
  for (const Function &main : mains) {
    const Reach reach(units, main);
    for (const Reach::Use &use : reach.undefined)
      if (!mayBeDefined(use, units))
        obstacles.push_back(
            {Kind::Link, use.place.line ? use.place : use.declaration,
             join("'", use.name, "' is used, but never defined as it is declared")});
    isAnyLaunched |= launchesAny(reach, kernels);
    // One program of several may well be for the CPU, but not if it has kernels.
    std::vector<Function> beside = kernels;
    std::erase_if(beside,
                  [&](const Function &kernel) { return placeOf(kernel).path != main.first->path; });
    if (!beside.empty() && !launchesAny(reach, kernels))
      obstacles.push_back(noLaunchOf(beside));
  }
  if (!isAnyLaunched && llvm::all_of(obstacles, std::mem_fn(&Obstacle::stopsBuild)))
    obstacles.push_back(noLaunchOf(kernels));
  return obstacles;
}

} // namespace cuvet::grade
