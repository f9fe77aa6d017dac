#include "runtime/journal/Journal.h"

#include <fstream>
#include <utility>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace cuvet::runtime {
namespace {

constexpr Counter capacity = 1U << 19;
constexpr std::size_t fileBytes = capacity * sizeof(std::uint64_t);

} // namespace

std::unique_ptr<Journal> Journal::create(const std::string &parent) {
  std::string folder = parent + "/process-XXXXXX";
  if (!mkdtemp(folder.data()))
    return nullptr;
  const int file = open((folder + "/" + countersFile).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  // With the space taken now, a disk that fills later cannot kill the program at an increment.
  void *mapped = posix_fallocate(file, 0, fileBytes) == 0
                     ? mmap(nullptr, fileBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                     : MAP_FAILED;
  close(file);
  if (mapped == MAP_FAILED)
    return nullptr;
  return std::unique_ptr<Journal>(new Journal(folder, static_cast<std::uint64_t *>(mapped)));
}

Journal::~Journal() { munmap(counters, fileBytes); }

void Journal::append(const std::string &file, std::string_view bytes) const {
  // No descriptor is kept, because the program may close or count its descriptors.
  std::ofstream(folder + "/" + file, std::ios::app | std::ios::binary) << bytes;
}

void Journal::addGap(const std::string &text) {
  if (gaps.insert(text).second)
    add(Gap{text});
}

void Journal::addGap(const KernelGap &gap) {
  if (gaps.insert(gap.text).second)
    add(gap);
}

Counter Journal::reserve(unsigned count) {
  if (used + 2 * count < capacity)
    return std::exchange(used, used + count);
  addGap("the program has too many call sites to count apart, so some counts are mixed up");
  return capacity - count;
}

} // namespace cuvet::runtime
