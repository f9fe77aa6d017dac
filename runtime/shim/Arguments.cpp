#include "runtime/shim/Arguments.h"

#include "runtime/host/Session.h"

#include <cstring>

namespace cuvet::runtime {
namespace {

/// A launch may pass all its arguments in one buffer, named in a list of keys and values.
const char *packedBufferOf(void **list) {
  for (; list && *list != CU_LAUNCH_PARAM_END; list += 2)
    if (addressOf(*list) == CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT)
      return static_cast<const char *>(list[1]);
  return nullptr;
}

} // namespace

Arguments::Arguments(const std::vector<Parameter> &parameters, const Request &request) {
  const char *packed = packedBufferOf(request.packedArguments);
  for (const auto [offset, size] : parameters) {
    const char *bytes = request.arguments
                            ? static_cast<const char *>(request.arguments[values.size()])
                        : packed ? packed + offset
                                 : nullptr;
    if (!bytes)
      return;
    values.emplace_back(bytes, size);
  }
}

Address Arguments::pointerAt(std::size_t parameter, std::size_t offset) const {
  Address value = 0;
  if (parameter < values.size() && offset + sizeof value <= values[parameter].size())
    std::memcpy(&value, values[parameter].data() + offset, sizeof value);
  return value;
}

std::vector<Argument> Arguments::words() const {
  std::vector<Argument> found;
  for (std::uint32_t index = 0; index < values.size(); ++index)
    for (std::size_t at = 0; at + sizeof(Address) <= values[index].size(); at += sizeof(Address))
      found.push_back({index + 1, values[index].size() > sizeof(Address), pointerAt(index, at)});
  return found;
}

void Arguments::locateStrays(KernelWatched &watched, const Stack &stack,
                             const Context &context) const {
  for (Incident &incident : watched.incidents) {
    if (incident.kind != Incident::Kind::Stray || incident.isShared)
      continue;
    // The driver may not answer while the kernel runs.
    if (incident.where.kind == Whereabouts::Kind::Unknown)
      incident.where = watched.hasEnded ? locateThoroughly(incident.address, stack, context.handle)
                                        : locateOnHost(incident.address, stack);
    if (!watched.arguments.empty())
      continue;
    watched.arguments = words();
    for (Argument &argument : watched.arguments)
      argument.where = argument.value >> 16 ? locateOnHost(argument.value, stack) : Whereabouts{};
  }
}

} // namespace cuvet::runtime
