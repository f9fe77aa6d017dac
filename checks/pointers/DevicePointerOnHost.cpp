// Reports host code, or a library function that it calls, that touches device memory.
#include "checks/PathCheck.h"

namespace cuvet {
namespace {

using namespace engine;

class DevicePointerOnHost final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void hostAccessed(Path &path, const HostAccess &access) override {
    const ObjectId object = access.address.object;
    const Object &described = world.objects[object];
    // A variable that the host names itself is another check's.
    if ((described.space != Space::Device && described.space != Space::Constant) ||
        access.address.has(Value::Shadow) ||
        (described.variable && !program.variables[described.variable].isDefined)) {
      acquit(path, access.isWrite);
      return;
    }
    suspect(path, [&] { return describe(access); }, {{object}}, access.isWrite);
  }

private:
  [[nodiscard]] Finding describe(const HostAccess &access) const {
    const char *verb = access.isWrite ? "writes" : "reads";
    llvm::StringRef function = access.function;
    function.consume_back("::(new)");
    Finding result = finding(
        Severity::Error, access.site,
        function.empty()
            ? join("the host ", verb, " '", textAt(access.site), "', which is in device memory")
            : join(function, " runs on the host, but ", verb, " device memory here"));
    addOriginNote(result, access.address.object);
    if (function.starts_with("cuda"))
      result.help = "allocate into a pointer variable on the host, then copy that pointer into the "
                    "device's struct or table with cudaMemcpy";
    else if (function.starts_with("thrust::"))
      result.help = "Thrust takes a plain pointer for host memory: wrap it with "
                    "thrust::device_pointer_cast, or pass thrust::device first";
    else if (access.isWrite)
      result.help = "prepare the data in a host buffer and copy it over with cudaMemcpy, or "
                    "allocate with cudaMallocManaged";
    else
      result.help = "copy the data into a host buffer with cudaMemcpy and read that, or allocate "
                    "with cudaMallocManaged";
    return result;
  }
};

} // namespace

std::unique_ptr<Check> createDevicePointerOnHost(const CheckContext &context) {
  return std::make_unique<DevicePointerOnHost>(context);
}

} // namespace cuvet
