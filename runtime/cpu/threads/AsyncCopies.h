// A thread's asynchronous copies into shared memory. They arrive when it waits for them, and until
// then race with every access.
#pragma once

#include "runtime/cpu/threads/Worker.h"

namespace cuvet::runtime::cpu {

void startCopy(Worker &worker, const AsyncCopy &copy);
/// Those of the batches before this one.
void completeCopies(Worker &worker, std::uint64_t batch);

} // namespace cuvet::runtime::cpu
