// cudaMemset repeats one byte. Reports the values that were plainly meant for whole elements.
#include "checks/Check.h"

#include <llvm/Support/Format.h>

namespace cuvet {
namespace {

using namespace engine;

constexpr std::uint64_t eachByte = 0x0101010101010101;

class MemsetValue final : public Check {
public:
  using Check::Check;

  void transferred(Path &path, const Transfer &transfer) override {
    if (!transfer.fill || !transfer.destination || reported.contains(transfer.site))
      return;
    std::optional<Finding> result = judge(transfer, *transfer.fill, *transfer.destination);
    if (!result)
      return;
    reported.insert(transfer.site);
    addCallNotes(*result, path);
    report(std::move(*result), {{transfer.destination->pointer.object}});
  }

private:
  [[nodiscard]] const ir::Type &elementOf(const Buffer &target) const {
    const ir::Type *type = &program.types[program.types[target.element].size > 0
                                              ? target.element
                                              : world.objects[target.pointer.object].element];
    while (type->kind == ir::Type::Kind::Array)
      type = &program.types[type->element];
    return *type;
  }

  static std::string spellRepeated(std::int64_t byte, ir::Scalar type) {
    const std::uint64_t bits = (static_cast<std::uint64_t>(byte) & UINT8_MAX) * eachByte;
    if (!type.isReal())
      return join(wrap(static_cast<std::int64_t>(bits), type));
    return llvm::formatv(
        "{0}",
        llvm::format("%g", type.bytes == sizeof(float)
                               ? double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))}
                               : std::bit_cast<double>(bits)));
  }

  [[nodiscard]] std::optional<Finding> judge(const Transfer &transfer, const Conversion &fill,
                                             const Buffer &target) const {
    const Value &given = fill.given;
    const std::string &text = textAt(fill.site);
    if (given.isKnown() && given.bits == 0)
      return std::nullopt;
    if (transfer.width.sameAs(Value::integer(0)) &&
        (given.unit != 0 || textAt(transfer.widthSite) == "0")) {
      Finding result = finding(Severity::Error, transfer.site,
                               join(transfer.function, " sets 0 bytes to '", text,
                                    "': the value and the count are swapped"));
      result.help = "the value comes second, and the number of bytes third";
      return result;
    }

    const ir::Type &element = elementOf(target);
    const bool isReal = program.types[fill.from].scalar.isReal();
    if (!isReal && (!given.isInteger() || element.kind != ir::Type::Kind::Scalar ||
                    element.size < 2 || transfer.width.sameAs(Value::integer(1))))
      return std::nullopt;
    // A real number that is out of sight may always be zero.
    if (isReal && !given.isKnown())
      return std::nullopt;
    const bool isByte = !isReal && given.bits >= INT8_MIN && given.bits <= UINT8_MAX;
    const bool isPattern =
        !isReal && wrap(static_cast<std::int64_t>(
                            (static_cast<std::uint64_t>(given.bits) & UINT8_MAX) * eachByte),
                        ir::intScalar) == wrap(given.bits, ir::intScalar);
    // All ones, the usual large numbers, and anything in hexadecimal are chosen as bytes.
    if (isPattern ||
        (isByte && (llvm::is_contained({0x3f, 0x7f, 0x80, 0xff}, given.bits) ||
                    llvm::StringRef(text).contains_insensitive("0x") ||
                    (given.bits > 0x80 && llvm::StringRef(text).find_first_of("0123456789") != 0))))
      return std::nullopt;

    const std::int64_t byte =
        isReal ? fold(ir::Arithmetic::ToInteger, ir::doubleScalar, given.bits, 0).value_or(0)
               : given.bits;
    const bool isExact = element.kind == ir::Type::Kind::Scalar &&
                         (!isReal || std::abs(std::bit_cast<double>(given.bits)) <= INT32_MAX);
    Finding result =
        finding(isByte ? Severity::Warning : Severity::Error, transfer.site,
                join(transfer.function, " sets bytes, so the elements of '", target.name, "' ",
                     isExact ? join("become ", spellRepeated(byte, element.scalar), ", not ")
                             : "do not become ",
                     "'", text, "'"));
    result.help = "fill the buffer with a small kernel, or copy a filled host array; cudaMemset "
                  "suits only values whose bytes are all alike, such as 0 and -1";
    return result;
  }

  llvm::DenseSet<ir::SiteId> reported;
};

} // namespace

std::unique_ptr<Check> createMemsetValue(const CheckContext &context) {
  return std::make_unique<MemsetValue>(context);
}

} // namespace cuvet
