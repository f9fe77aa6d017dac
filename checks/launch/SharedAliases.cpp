#include "checks/launch/SharedAliases.h"

namespace cuvet {

using namespace engine;

void SharedAliases::accessed(const World &world, const Access &access) {
  const auto isDynamic = [](const ir::Variable &variable) {
    return variable.storage == ir::Variable::Storage::DynamicShared;
  };
  if (clash || access.address.kind != Value::Kind::Integer || access.address.bits < 0 ||
      access.address.bits > INT32_MAX || access.thread->blockNumber != 0 ||
      !isDynamic(world.program.variables[world.objects[access.address.object].variable]))
    return;
  // They are all one object, so only the source tells them apart.
  const llvm::StringRef name =
      llvm::StringRef(world.program.sites[access.site].text).split('[').first;
  Cell &cell = cells[access.address.bits];
  if (access.kind == Access::Kind::Load) {
    cell.isRead = true;
    const auto isNamed = [&](llvm::StringRef wanted) {
      return llvm::any_of(world.program.variables,
                          [&](const ir::Variable &v) { return isDynamic(v) && v.name == wanted; });
    };
    if (cell.lost.name == name && cell.latest.name != name && isNamed(name) &&
        isNamed(cell.latest.name))
      clash = {access.address.object, cell.lost.site, cell.latest.site,
               access.site,           name,           cell.latest.name};
  } else if (access.isWrite()) {
    cell = {{name, access.site},
            false,
            !cell.isRead && cell.latest.name != name ? cell.latest : cell.lost};
  }
}

} // namespace cuvet
