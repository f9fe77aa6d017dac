#include "checks/pointers/Routes.h"

namespace cuvet {
namespace {

using namespace engine;

/// The subscripts and members that lead to an offset inside a type, such as ".rows[2]".
std::string pathInside(const ir::Program &program, ir::TypeId id, std::int64_t offset) {
  const ir::Type &type = program.types[id];
  if (const std::int64_t stride = program.types[type.element].size;
      stride > 0 && (type.kind == ir::Type::Kind::Array || type.library == "std::array"))
    return "[" + std::to_string(offset / stride) + "]" +
           pathInside(program, type.element, offset % stride);
  for (const ir::Type::Part &part : llvm::reverse(type.parts))
    if (part.offset <= offset)
      return (part.name.empty() ? "" : "." + part.name) +
             pathInside(program, part.type, offset - part.offset);
  return "";
}

class RouteFinder {
public:
  RouteFinder(const World &world, const KernelRun &run) : world(world), run(run) {}

  llvm::DenseMap<ObjectId, Route> find() {
    unsigned order = 0;
    for (const auto &[parameter, argument] :
         llvm::zip(run.kernel->parameters, run.launch->arguments)) {
      const llvm::ArrayRef<ir::SiteId> sites = run.launch->argumentSites;
      const ir::Site &site = world.program.sites[order < sites.size() ? sites[order] : 0];
      const std::string &written = site.text;
      // A lambda, a call, a braced list or one of `args...` is better known by the parameter's
      // name.
      const bool isOfPack = llvm::count_if(sites, [&](ir::SiteId other) {
                              return world.program.sites[other].place == site.place &&
                                     world.program.sites[other].text == written;
                            }) > 1;
      const bool isCall =
          written.ends_with(')') && !written.ends_with("()") && !written.starts_with('(');
      const bool isSpelt = !written.empty() && !written.starts_with('[') &&
                           !written.starts_with('{') && !isCall && !isOfPack;
      const bool isReference = parameter.isIndirect && !parameter.isCopy;
      reach(argument.object,
            {order++, isSpelt ? written : parameter.name,
             isReference ? Route::Kind::Reference : Route::Kind::Argument},
            parameter.isIndirect);
    }
    for (const ObjectId id : run.host->memory.objects.keys())
      if (const Object &object = world.objects[id];
          object.variable && object.space >= Space::Managed)
        reach(id, {order++, world.program.variables[object.variable].name}, true);
    for (; !queue.empty(); queue.pop_front())
      follow(queue.front().first, queue.front().second);
    return std::move(routes);
  }

private:
  /// `isNamed` if the route's name is the object's own, rather than that of a pointer to it.
  void reach(ObjectId object, const Route &route, bool isNamed) {
    if (object && routes.try_emplace(object, route).second)
      queue.emplace_back(object, isNamed);
  }

  void follow(ObjectId id, bool isNamed) {
    const Contents *contents = run.host->memory.find(id);
    if (!contents)
      return;
    const Route from = routes[id];
    const ir::TypeId element = world.objects[id].element;
    const std::int64_t size = std::max<std::int64_t>(world.program.types[element].size,
                                                     element ? 1 : ir::pointerScalar.bytes);
    contents->forEachPointer([&](std::int64_t offset, const Value &pointer) {
      std::string path = pathInside(world.program, element, offset % size);
      if (!isNamed && offset < size && path.starts_with('.'))
        path.replace(0, 1, "->");
      else if (!isNamed)
        path.insert(0, "[" + std::to_string(offset / size) + "]");
      const bool isThis = path.ends_with(".this");
      // A long chain, as in a list, keeps the name of its start.
      const std::string name = from.name.size() > 40 ? from.name : from.name + path;
      reach(pointer.object,
            {from.order, isThis ? "this" : name,
             isThis ? Route::Kind::CapturedThis : Route::Kind::Stored},
            false);
    });
  }

  const World &world;
  const KernelRun &run;
  llvm::DenseMap<ObjectId, Route> routes;
  std::deque<std::pair<ObjectId, bool>> queue;
};

} // namespace

llvm::DenseMap<ObjectId, Route> findRoutes(const World &world, const KernelRun &run) {
  return RouteFinder(world, run).find();
}

} // namespace cuvet
