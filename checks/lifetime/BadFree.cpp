// Compares each release with how its pointer was allocated. The C and C++ heaps are left alone
// unless CUDA is on one side.
#include "checks/PathCheck.h"

namespace cuvet {
namespace {

using namespace engine;

llvm::StringRef releaserOf(const Object &object) {
  if (object.variable || object.allocator.contains("::") || object.space == Space::Stack)
    return "";

  if (object.space == Space::Heap && object.allocator.starts_with("operator"))
    return object.allocator.ends_with("[]") ? "delete[]" : "delete";
  if (object.space == Space::Heap)
    return "free";
  return object.cudaReleaser();
}

/// The driver's functions and the runtime's give back each other's memory.
std::string inRuntime(llvm::StringRef function) {
  const bool isOfDriver = function.consume_front("cuMem") ||
                          (!function.starts_with("cuda") && function.consume_front("cu"));
  return (isOfDriver ? "cuda" + function : llvm::Twine(function)).str();
}

class BadFree final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void releasing(Path &path, const Release &release) override {
    const ObjectId object = release.pointer.object;
    About about{{object}};
    // `cudaFree(&pointer)` is why the memory behind that pointer stays.
    if (world.objects[object].variable && release.pointer.kind == Value::Kind::Integer)
      about.objects.push_back(
          path.memory.read(object, release.pointer.bits, ir::pointerScalar).object);
    if (std::optional<Finding> result = judge(path, release))
      suspect(path, [&] { return *result; }, about);
    else
      acquit(path);
  }

private:
  [[nodiscard]] std::optional<Finding> judge(const Path &path, const Release &release) const {
    const ObjectId id = release.pointer.object;
    const Object &object = world.objects[id];
    llvm::StringRef function = release.function;
    function.consume_front("operator ");
    const bool isCuda = inRuntime(function).starts_with("cuda");
    const std::string name =
        release.pointerSite ? "'" + textAt(release.pointerSite) + "'" : "a pointer";
    const auto fault = [&](const std::string &problem, std::string help) {
      Finding result = finding(Severity::Error, release.site,
                               join(function, " is given ", name, ", which ", problem));
      result.help = std::move(help);
      return result;
    };

    if (object.isUnset && isCuda)
      return fault("was never given a value",
                   "release only what was allocated, or start the pointer as nullptr");
    if (object.space == Space::Unknown ||
        (!isCuda && object.space != Space::Handle && !isCudaMemory(object.space)) ||
        (object.variable && !program.variables[object.variable].isDefined))
      return std::nullopt;
    // After a reset the call fails, but there was nothing left for it to do.
    if (isFreed(path, id) && !path.memory.find(id)->wasReset && !releaserOf(object).empty()) {
      Finding result = fault(object.space == Space::Handle ? "has already been destroyed"
                                                           : "has already been freed",
                             isInDestructor(program, release.site)
                                 ? "each copy of an object runs its destructor: pass the object by "
                                   "reference, and delete or define its copy constructor"
                                 : "release each one once");
      addNote(result, path.memory.find(id)->releaseSite, "the first time is here");
      return result;
    }
    if (program.roles.contains(function))
      return std::nullopt;
    const llvm::StringRef right = releaserOf(object);
    std::optional<Finding> result;
    if (right.empty())
      result = fault("is not its to free",
                     llvm::StringRef(name).contains('&')
                         ? "pass the pointer itself, without '&'"
                         : "remove the call: this memory is released by its owner");
    else if (!inRuntime(function).starts_with(inRuntime(right)) ||
             (inRuntime(right) == "cudaFree" &&
              (function.ends_with("Host") || function.ends_with("Array"))))
      result =
          fault(join("came from ", object.allocator),
                join(function.contains(' ') ? "give it a deleter that calls " : "release it with ",
                     right));
    else if (release.pointer.kind == Value::Kind::Integer && release.pointer.bits != 0 &&
             !object.isSummary)
      result = fault(join("points ", counted(release.pointer.bits, "byte"), " into its allocation"),
                     "keep the pointer that the allocation returned, and free that");
    if (result)
      addOriginNote(*result, id, "it is");
    return result;
  }
};

} // namespace

std::unique_ptr<Check> createBadFree(const CheckContext &context) {
  return std::make_unique<BadFree>(context);
}

} // namespace cuvet
