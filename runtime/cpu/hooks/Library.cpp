// The C library's functions that touch memory unseen, or are others in a kernel. The linker sends
// the program's own calls to the `__wrap_` ones; those that free take every caller's.
#include "runtime/cpu/hooks/Hooks.h"

#include <cstdarg>
#include <cstring>

#include <dlfcn.h>

extern "C" {
void __libc_free(void *pointer);
void *__libc_realloc(void *pointer, std::size_t size);
[[noreturn]] void __assert_fail(const char *condition, const char *file, unsigned line,
                                const char *function) noexcept;
}

namespace cuvet::runtime::cpu {
namespace {

using Kind = Touch::Kind;

void *allocate(std::size_t size, Address code, bool isZeroed = false) {
  if (running)
    running->runAlone();
  return heap::allocate(size, code, running != nullptr, isZeroed);
}

/// The program's own C++ library knows how to throw.
void *allocateOrThrow(std::size_t size, Address code) {
  void *block = allocate(size, code);
  return block ? block : reinterpret_cast<void *(*)(std::size_t)>(dlsym(RTLD_NEXT, "_Znwm"))(size);
}

void touchBoth(void *target, const void *source, std::size_t size, Address code) {
  touch(source, size, code, Kind::Read);
  touch(target, size, code, Kind::Write);
}

[[noreturn]] void failToFree(Address address, Address code) {
  if (running)
    running->fail(cudaErrorLaunchFailure);
  if (bufferRange.holds(address))
    post(FreedOnHost{currentStack()->caller.site, address});
  else
    touchOnHost({address, 1, code, Kind::Write});
  std::fputs("free(): invalid pointer, or double free\n", stderr);
  std::abort();
}

} // namespace

extern "C" {

void *__wrap_malloc(std::size_t size) { return allocate(size, CUVET_CALLER); }
void *__wrap__Znwm(std::size_t size) { return allocateOrThrow(size, CUVET_CALLER); }
void *__wrap__Znam(std::size_t size) { return allocateOrThrow(size, CUVET_CALLER); }

void *__wrap_calloc(std::size_t count, std::size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? nullptr : allocate(size, CUVET_CALLER, true);
}

void free(void *pointer) noexcept {
  const Address address = addressOf(pointer);
  if (!heapRange.holds(address) && !bufferRange.holds(address)) {
    __libc_free(pointer);
    return;
  }
  if (running)
    running->runAlone();
  if (!heapRange.holds(address) || !heap::release(address))
    failToFree(address, CUVET_CALLER);
}

void *realloc(void *pointer, std::size_t size) noexcept {
  if (!heapRange.holds(addressOf(pointer)))
    return __libc_realloc(pointer, size);
  const heap::Block old = heap::blockAt(addressOf(pointer));
  void *block = allocate(size, CUVET_CALLER);
  if (block && old.record)
    std::memcpy(block, pointer, std::min(size, old.record->size));
  if (block)
    free(pointer);
  return block;
}

void *__wrap_memcpy(void *target, const void *source, std::size_t size) {
  touchBoth(target, source, size, CUVET_CALLER);
  return std::memmove(target, source, size);
}

void *__wrap_memmove(void *target, const void *source, std::size_t size) {
  touchBoth(target, source, size, CUVET_CALLER);
  return std::memmove(target, source, size);
}

void *__wrap_memset(void *target, int value, std::size_t size) {
  touch(target, size, CUVET_CALLER, Kind::Write);
  return std::memset(target, value, size);
}

int __wrap_memcmp(const void *one, const void *other, std::size_t size) {
  touch(one, size, CUVET_CALLER, Kind::Read);
  touch(other, size, CUVET_CALLER, Kind::Read);
  return std::memcmp(one, other, size);
}

std::size_t __wrap_fread(void *target, std::size_t size, std::size_t count, std::FILE *file) {
  const std::size_t read = std::fread(target, size, count, file);
  touch(target, size * read, CUVET_CALLER, Kind::Write);
  return read;
}

std::size_t __wrap_fwrite(const void *source, std::size_t size, std::size_t count,
                          std::FILE *file) {
  touch(source, size * count, CUVET_CALLER, Kind::Read);
  return std::fwrite(source, size, count, file);
}

int __wrap_printf(const char *format, ...) { // NOLINT(modernize-avoid-variadic-functions)
  if (running)
    running->runAlone();
  std::va_list arguments;
  va_start(arguments, format);
  char *text = nullptr;
  const int length =
      running ? vasprintf(&text, format, arguments) : std::vprintf(format, arguments);
  va_end(arguments);
  if (running && length >= 0) {
    running->grid->output.append(text, length);
    free(text);
    // On a GPU all lanes of a warp print one line before any prints its next.
    ++running->progress;
    running->yield(CUVET_CALLER);
  }
  return length;
}

std::clock_t __wrap_clock() { return running ? __cuvet::ticks() : std::clock(); }

void __wrap___assert_fail(const char *condition, const char *file, unsigned line,
                          const char *function) {
  if (!running)
    __assert_fail(condition, file, line, function);
  running->runAlone();
  const uint3 block = running->block->position;
  const uint3 thread = running->thread->position;
  std::fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
               file, line, function, block.x, block.y, block.z, thread.x, thread.y, thread.z,
               condition);
  running->grid->status = cudaErrorAssert;
  running->endThread();
}
}

} // namespace cuvet::runtime::cpu
