#include "tool/confirm/Reproducer.h"

#include "tool/report/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

namespace cuvet::confirm {
namespace {

using Datum = Replay::Datum;
using llvm::StringRef;

/// The elements of a buffer whose length is not in question.
constexpr std::uint64_t leastSpare = 1U << 16U;
constexpr std::uint64_t mostSpare = 1U << 22U;

std::uint64_t productOfSizes(llvm::ArrayRef<Datum> data) {
  std::uint64_t product = 1;
  for (const Datum &datum : data)
    product = llvm::SaturatingMultiply<std::uint64_t>(
        product, datum.kind == Datum::Kind::Integer ? std::max<std::int64_t>(datum.number, 1)
                                                    : productOfSizes(datum.parts));
  return product;
}

std::string spellShape(const Triple &extent) {
  return extent[1] == 1 && extent[2] == 1
             ? join(extent[0])
             : join("dim3(", extent[0], ", ", extent[1], ", ", extent[2], ")");
}

/// "a", "a and b", "a, b and c".
std::string listed(llvm::ArrayRef<std::string> items) {
  return items.size() < 2 ? llvm::join(items, "")
                          : join(llvm::join(items.drop_back(), ", "), " and ", items.back());
}

class Writer {
public:
  Writer(const Replay &replay, Filling filling) : replay(replay), filling(filling) {
    // Room for a few values, such as coordinates, for each combination of the sizes.
    spare = std::clamp(8 * std::min(productOfSizes(replay.arguments), mostSpare), leastSpare,
                       mostSpare);
  }

  Reproducer write(const std::string &include, llvm::ArrayRef<std::string> comment) {
    // A backslash at its end would join the next line to it.
    for (const std::string &text : comment)
      line(StringRef(join("// ", printable(text))).rtrim("\\ ").str());
    line(join("#include \"", include, "\""));
    writeAllocator();
    line("int main() {");
    const std::vector<std::string> names = declareAll(replay.arguments);
    const std::string call = spellCall(names);
    if (replay.kind != Replay::Kind::Constructor)
      line(join("  ", isHidden() ? "::" : "", call, ";"));
    line("  return cudaDeviceSynchronize() != cudaSuccess;");
    line("}");
    summarise(call);
    return std::move(result);
  }

private:
  void line(const std::string &text) {
    result.text += text + '\n';
    ++lines;
  }

  void writeAllocator() {
    constexpr std::array integers{"0", "1", "index"};
    const std::string text = join(R"(
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <type_traits>

namespace witness {

template <typename T> T *buffer(size_t count) {
  void *memory = nullptr;
  if (cudaMallocManaged(&memory, count * sizeof(T)) != cudaSuccess)
    std::abort();
  std::memset(memory, 0, count * sizeof(T));
  T *data = static_cast<T *>(memory);
  for (size_t index = 0; index < count; ++index) {
    if constexpr (std::is_integral<T>::value)
      data[index] = static_cast<T>()",
                                  integers[static_cast<std::size_t>(filling)], R"();
    if constexpr (std::is_floating_point<T>::value)
      data[index] = T(1) / T(2 + index % 61);
  }
  return data;
}

} // namespace witness
)");
    for (const StringRef part : llvm::split(text, '\n')) {
      line(part.str());
      if (part.contains("cudaMallocManaged"))
        result.allocatingLine = lines;
    }
  }

  /// Whether a variable has the function's name.
  [[nodiscard]] bool isHidden() const {
    return replay.kind != Replay::Kind::Method &&
           variables.contains(StringRef(replay.function).split('<').first.str());
  }

  [[nodiscard]] std::string spellCall(llvm::ArrayRef<std::string> names) const {
    if (replay.kind == Replay::Kind::Constructor)
      return "the constructor of " + replay.arguments.front().type;
    if (replay.kind == Replay::Kind::Method)
      return join(names.front(), ".", replay.function, "(", llvm::join(names.drop_front(), ", "),
                  ")");
    const std::string shape = join("<<<", spellShape(replay.grid), ", ", spellShape(replay.block),
                                   replay.sharedBytes ? join(", ", replay.sharedBytes) : "", ">>>");
    return join(replay.function, replay.kind == Replay::Kind::Kernel ? shape : "", "(",
                llvm::join(names, ", "), ")");
  }

  std::string declare(const Datum &datum) {
    std::string stem = datum.name == "this" ? "object" : datum.name;
    if (stem.empty())
      stem = "argument";
    std::string name = stem;
    for (unsigned number = 2; !variables.insert(name).second; ++number)
      name = join(stem, number);
    // The name of an array, or of a pointer to one, would have to go inside its type.
    const std::string type = StringRef(datum.type).contains('[')
                                 ? join("std::remove_cv_t<", datum.type, ">")
                                 : datum.type;
    if (datum.kind == Datum::Kind::Constructed) {
      line(join("  ", type, " ", name, constructorArguments(datum), ";"));
    } else if (datum.kind == Datum::Kind::Record) {
      line(join("  ", type, " ", name, "{};"));
      assign(name, datum);
    } else {
      const bool isPointer =
          datum.kind == Datum::Kind::Buffer || datum.kind == Datum::Kind::Address;
      set(join(isPointer && datum.kind == Datum::Kind::Buffer && datum.isConst ? "const " : "",
               type, isPointer ? " *" : " ", name),
          name, datum);
    }
    return name;
  }

  std::vector<std::string> declareAll(llvm::ArrayRef<Datum> arguments) {
    std::vector<std::string> names;
    names.reserve(arguments.size());
    for (const Datum &argument : arguments)
      names.push_back(declare(argument));
    return names;
  }

  std::string constructorArguments(const Datum &object) {
    const std::vector<std::string> names = declareAll(object.parts);
    return names.empty() ? "" : join("(", llvm::join(names, ", "), ")");
  }

  void assign(const std::string &target, const Datum &datum) {
    if (datum.kind != Datum::Kind::Record)
      return set(target, target, datum);
    for (const Datum &member : datum.parts)
      assign(join(target, ".", member.name), member);
  }

  /// Writes `left = ...;`, where `name` is what that leads to.
  void set(const std::string &left, const std::string &name, const Datum &datum) {
    const auto equals = [&](const std::string &value, const std::string &remark = "") {
      line(join("  ", left, " = ", value, ";", remark.empty() ? "" : " // ", remark));
    };
    const auto buffer = [&](std::uint64_t count) {
      return join("witness::buffer<", datum.type, ">(", count, ")");
    };
    if (datum.kind == Datum::Kind::Integer || datum.kind == Datum::Kind::Real) {
      const bool isPlain = datum.kind == Datum::Kind::Real || datum.type == "int";
      equals(isPlain ? join(datum.number)
                     : join("static_cast<", datum.type, ">(", datum.number, ")"));
      values.push_back(join(name, " = ", datum.number));
    } else if (datum.kind == Datum::Kind::Buffer) {
      const std::uint64_t needed =
          llvm::divideCeil(std::max<std::int64_t>(datum.number, 0), datum.elementBytes);
      result.hasIntegerData |= datum.holdsIntegers;
      if (!datum.isOfWitness) {
        roomy.push_back("'" + name + "'");
        return equals(buffer(std::max(2 * needed, spare)), "with room to spare");
      }
      equals(buffer(needed), "what a caller is taken to give");
      result.exactLines.insert(lines);
      lengths.push_back(join("'", name, "' holds ", counted(needed, "element")));
    } else if (datum.kind == Datum::Kind::Constructed) {
      equals(datum.type + constructorArguments(datum));
    } else if (datum.kind == Datum::Kind::Zero) {
      equals("{}");
    } else if (const Datum &pointee = datum.parts.front();
               pointee.kind == Datum::Kind::Constructed) {
      equals(join("new ", datum.type, constructorArguments(pointee)));
    } else {
      equals(buffer(1));
      assign(name + "[0]", pointee);
    }
  }

  void summarise(const std::string &call) {
    constexpr std::array integers{"all 0", "all 1", "0, 1, 2 and so on"};
    std::vector<std::string> assumptions = lengths;
    if (result.hasIntegerData)
      assumptions.push_back(
          join("the integers in buffers may be ", integers[static_cast<std::size_t>(filling)]));
    llvm::append_range(assumptions, replay.assumptions);
    result.summary = join(replay.kind == Replay::Kind::Constructor ? call : "'" + call + "'",
                          values.empty() ? "" : " with ", listed(values),
                          assumptions.empty() ? "" : ", assuming that ", listed(assumptions));
    if (!roomy.empty())
      result.summary += join("; ", listed(roomy), " had room to spare");
  }

  const Replay &replay;
  Filling filling;
  std::uint64_t spare = 0;
  Reproducer result;
  unsigned lines = 0;
  std::set<std::string> variables;
  std::vector<std::string> values;
  std::vector<std::string> lengths;
  std::vector<std::string> roomy;
};

} // namespace

Reproducer Reproducer::write(const Replay &replay, Filling filling, const std::string &include,
                             llvm::ArrayRef<std::string> comment) {
  return Writer(replay, filling).write(include, comment);
}

} // namespace cuvet::confirm
