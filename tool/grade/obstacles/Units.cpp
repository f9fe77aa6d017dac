#include "tool/grade/obstacles/Units.h"

#include "checks/ir/Link.h"
#include "tool/check/CellUnits.h"
#include "tool/frontend/text/Tokens.h"
#include "tool/project/Files.h"
#include "tool/project/Words.h"

#include <llvm/Support/Path.h>

namespace cuvet::grade {

using llvm::StringRef;
using llvm::sys::path::parent_path;

bool seemsProgram(StringRef text) {
  return llvm::any_of(entryNames, [&](StringRef name) { return seemsToDefine(text, name); });
}

Units::Units(Bench &bench, const Options &options, const frontend::Setup &setup,
             const frontend::Configuration &configuration)
    : bench(bench), setup(setup), options(options), cache(bench.cacheFolder(), texts) {
  texts.boundary = bench.root;
  for (const std::string &file : bench.all)
    if (const std::string path = join(bench.root, "/", file); isNotebook(file))
      addCells(path, configuration);
    else if (isSource(file) && !isHeader(file))
      waiting.push_back({{}, path, {}, configuration});

  parseIf(
      [](StringRef path, StringRef text) { return isCudaFile(path) || frontend::holdsCuda(text); });
  // A library that was handed in along with the work has programs of its own.
  std::set<StringRef> folders;
  bool hasMain = false;
  for (const Unit &unit : parsed) {
    folders.insert(parent_path(unit.path));
    hasMain |= unit.program.hasMain();
  }
  parseIf([&](StringRef path, StringRef text) {
    return seemsProgram(text) && (!hasMain || folders.contains(parent_path(path)));
  });
}

void Units::addCells(const std::string &notebook, const frontend::Configuration &configuration) {
  const std::vector<Cell> cells =
      llvm::expectedToOptional(texts.openNotebook(notebook)).value_or(std::vector<Cell>());
  for (const Cell &cell : cells) {
    const Subject subject = subjectOf(cell, cells, notebook);
    // Cells that append to each other are one file, which the last stands for.
    if (!isSource(cell.name) || isHeader(cell.name) || subject.path != subject.parts.back())
      continue;
    // The last build is the one that is handed in.
    const CellUnit built = unitsOf(cell, cells, notebook, texts).back();
    Unit unit{{}, subject.path, built.cells, configuration};
    frontend::Flags &flags = unit.configuration.flags;
    // The check of the notebook tells of flags that cannot be used.
    flags.append(llvm::expectedToOptional(built.flags()).value_or(frontend::Flags{}));
    for (const std::string &part : llvm::drop_end(subject.parts))
      flags.preprocessor.insert(flags.preprocessor.end(), {"-include", part});
    waiting.push_back(std::move(unit));
  }
}

bool Units::parseIf(llvm::function_ref<bool(StringRef, StringRef)> isWanted) {
  const std::size_t before = parsed.size();
  for (Unit &unit : std::exchange(waiting, {})) {
    const StringRef text = texts.at(unit.path);
    if (!isWanted(unit.path, text)) {
      waiting.push_back(std::move(unit));
      continue;
    }
    Project project = projectOf(unit);
    if (!seemsProgram(text) && llvm::any_of(project.includers(), std::not_fn(isHeader)))
      continue;
    if (auto whole =
            SharedWork{project, setup, options, cache}.parse(unit.path, unit.configuration))
      static_cast<frontend::Unit &>(unit) = std::move(*whole);
    else
      unit.errors.push_back({{{unit.path}, llvm::toString(whole.takeError())}});
    ir::link(unit.program);
    parsed.push_back(std::move(unit));
  }
  return parsed.size() > before;
}

bool Units::addDefinersOf(StringRef name) {
  return parseIf([&](StringRef /*path*/, StringRef text) {
    return seemsToDefine(text, name) || mentions(text, name, "=;[,", false);
  });
}

bool Units::isOwn(std::string path) const {
  makeRelative(path, bench.root);
  return bench.own.contains(splitCellPath(path).file.str());
}

} // namespace cuvet::grade
