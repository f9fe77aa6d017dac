#include "checks/library/Textures.h"

namespace cuvet {

using namespace engine;

std::optional<Textures::Format> Textures::formatAt(Invocation &call, const Value &address) {
  constexpr std::int64_t mostChannels = 4;
  constexpr std::int64_t floatKind = 2;
  const auto field = [&](std::int64_t index) {
    return call.machine.storage.load(
        call.path, call.machine.advance(address, index * ir::intScalar.bytes), ir::intScalar);
  };
  const Value kind = field(mostChannels);
  if (!kind.isInteger() || kind.bits > floatKind)
    return std::nullopt;
  Format format{.site = call.site, .isReal = kind.bits == floatKind};
  for (std::int64_t channel = 0; channel < mostChannels; ++channel) {
    if (!field(channel).isInteger())
      return std::nullopt;
    format.channels += field(channel).bits > 0 ? 1 : 0;
  }
  return format;
}

void Textures::called(Invocation &call) {
  const llvm::StringRef name = call.function.name;
  const auto read = [&](const Value &address, ir::Scalar type) {
    return call.machine.storage.load(call.path, address, type);
  };
  std::optional<Format> format;
  if (name == "cudaMallocArray" || name == "cudaMalloc3DArray") {
    format = formatAt(call, call[1]);
  } else if (name == "cudaCreateTextureObject" && call[3].sameAs(Value::integer(0))) {
    // Each kind of resource starts with its array or its memory, and memory is followed by a
    // format.
    const Value resource = call.member(1, "res");
    const auto array = formats.find(read(resource, ir::pointerScalar).identity());
    const Value kind = read(call.member(1, "resType"), ir::intScalar);
    constexpr std::int64_t linear = 2;
    if (array != formats.end())
      format = array->second;
    else if (kind.isInteger() && kind.bits >= linear)
      format = formatAt(call, call.machine.advance(resource, ir::pointerScalar.bytes));
    const Value mode = read(call.member(2, "readMode"), ir::intScalar);
    if (!mode.isInteger())
      format.reset();
    else if (format)
      format->isReal |= mode.bits != 0;
  }
  if (format)
    formats[read(call[0], ir::pointerScalar).identity()] = *format;
}

std::optional<Textures::Slip> Textures::judge(Invocation &call) const {
  const llvm::StringRef name = call.function.name;
  const ir::Type &type = call.program().types[call.function.templateType];
  if (name.starts_with("surf") && type.size > 1) {
    // Either form has the surface, and then x.
    const std::size_t x = call.typeOf(0).size == ir::pointerScalar.bytes &&
                                  !name.ends_with("write") && call.resultType().size > 0
                              ? 1
                              : 2;
    if (call[x].isInteger() && call[x].bits % type.size != 0)
      return Slip{join(name, " counts x in bytes, and ", call[x].bits, " is no multiple of the ",
                       type.size, " bytes of a '", type.name, "'"),
                  join("multiply x by 'sizeof(", type.name, ")'")};
  }
  const auto found = name.starts_with("tex") && !name.contains("gather") && !type.scalars.empty()
                         ? formats.find(call[0].identity())
                         : formats.end();
  if (found == formats.end())
    return std::nullopt;
  const Format &format = found->second;
  if (std::ssize(type.scalars) > format.channels)
    return Slip{
        join(name, " fetches a '", type.name, "', but each element of the texture has only ",
             counted(format.channels, "channel")),
        "a fetch gives one element: make the format from the type that is fetched", format.site};
  if (type.scalars.front().scalar.isReal() != format.isReal)
    return Slip{join(name, " fetches a '", type.name, "', but the texture gives ",
                     format.isReal ? "floats" : "whole numbers"),
                "fetch the type that the format was made from; only cudaReadModeNormalizedFloat "
                "turns whole numbers into floats",
                format.site};
  return std::nullopt;
}

} // namespace cuvet
