// The device's way to the journal, and its refusal of what it cannot run.
#pragma once

#include "runtime/host/Session.h"

namespace cuvet::runtime::cpu {

/// Opens the journal when the program first uses CUDA. False if it runs without cuvet.
bool isObserved();

void post(const auto &event) {
  if (isObserved())
    session().post(event);
}

/// For a variable, which a program has whether or not it uses CUDA.
void postOnceObserved(const Allocated &variable);

/// Names what the device lacks, and ends the program.
[[noreturn]] void refuse(SiteId site, const std::string &what);

} // namespace cuvet::runtime::cpu
