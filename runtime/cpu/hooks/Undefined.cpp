// What UBSan has the program call for a bad index, a misaligned pointer, and arithmetic whose
// result C++ leaves open and a GPU does not.
#include "runtime/cpu/hooks/Undefined.h"

#include "runtime/cpu/api/Device.h"
#include "runtime/cpu/hooks/Hooks.h"

#include <cstring>

namespace cuvet::runtime::cpu {
namespace {

/// These have the layouts that GCC's and LLVM's libraries for UBSan share.
struct Location {
  const char *file;
  std::uint32_t line;
  std::uint32_t column;
};

struct Type {
  std::uint16_t kind;
  /// For an integer: whether it is signed, and above that the logarithm of its bits.
  std::uint16_t shape;

  [[nodiscard]] const char *name() const { return reinterpret_cast<const char *>(this + 1); }
  [[nodiscard]] std::int64_t valueOf(std::uint64_t bits) const {
    const unsigned unused = 64 - std::min(1U << (shape >> 1U), 64U);
    return (shape & 1U) != 0 ? static_cast<std::int64_t>(bits << unused) >> unused
                             : static_cast<std::int64_t>(bits);
  }
};

struct BadIndex {
  Location location;
  const Type *array;
  const Type *index;
};

struct BadPointer {
  Location location;
  const Type *type;
  std::uint8_t alignmentBits;
  /// 0 for a load, 1 for a store, and more for the use of a member or a reference.
  std::uint8_t use;
};

struct Extents {
  std::mutex mutex;
  std::set<std::uint64_t> known;
};

bool isCheckedByAddress(std::uint64_t length) {
  auto &[mutex, known] = lasting<Extents>();
  const std::scoped_lock lock(mutex);
  return known.contains(length);
}

void noteDifference(Address code, const char *what) {
  if (!running)
    return;
  running->runAlone();
  if (running->grid->incidents.isFirst(code))
    post(Lack{siteOfCall(code), what});
}

} // namespace

void noteExtents(const __cuvet::Extents &extents) {
  auto &[mutex, known] = lasting<Extents>();
  const std::scoped_lock lock(mutex);
  known.insert(std::begin(extents.of), std::end(extents.of));
}

extern "C" {

void __ubsan_handle_out_of_bounds(const BadIndex *fault, std::uint64_t index) {
  const Address code = CUVET_CALLER;
  const char *bracket = std::strchr(fault->array->name(), '[');
  const std::uint64_t length = bracket ? std::strtoull(bracket + 1, nullptr, 10) : 0;
  if (length == 0 || (running && isCheckedByAddress(length)))
    return;
  IndexStrayed event{
      .isInKernel = running != nullptr, .index = fault->index->valueOf(index), .length = length};
  if (running) {
    running->runAlone();
    if (!running->grid->incidents.isFirst(code))
      return;
    event.touch = {.block = running->block->index, .thread = running->thread->index};
  } else if (const std::scoped_lock lock(device().mutex);
             !lasting<std::set<Address>>().insert(code).second) {
    return;
  }
  event.touch.site = siteOfCall(code);
  post(event);
}

void __ubsan_handle_type_mismatch_v1(const BadPointer *fault, Address address) {
  const Access access{address, std::uint64_t{1} << fault->alignmentBits, CUVET_CALLER,
                      fault->use == 1 ? Touch::Kind::Write : Touch::Kind::Read};
  if (!running || running->fibre.stack.holds(address))
    return;
  const bool isShared = running->nearShared().holds(address);
  // The access's own hook has more to say of an address that is in no buffer.
  if (!isShared && !buffers::at(address))
    return;
  running->runAlone();
  running->grid->incidents.add({Incident::Kind::Stray, sites::numberOf(access.code), 0, 0, 0}, [&] {
    return running->incidentAt(Incident::Kind::Stray, access, isShared);
  });
  running->fail(cudaErrorMisalignedAddress);
}

void __ubsan_handle_shift_out_of_bounds() {
  noteDifference(CUVET_CALLER, "a GPU's result for a shift by the type's width or more");
}

void __ubsan_handle_float_cast_overflow() {
  noteDifference(
      CUVET_CALLER,
      "a GPU's result for a float that does not fit the integer that it is converted to");
}

void __ubsan_handle_builtin_unreachable() {
  if (running)
    running->fail(cudaErrorLaunchFailure);
  std::abort();
}
}

} // namespace cuvet::runtime::cpu
