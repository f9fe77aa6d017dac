// Reads a run against the static findings.
#pragma once

#include "tool/run/Observations.h"

namespace cuvet::confirm {

/// The kernels whose every launch a run must watch to judge the findings.
std::set<std::string> suspectsIn(llvm::ArrayRef<Finding> findings);

/// Whether a run that is made for the finding alone could confirm it. What becomes of a status or
/// of a buffer afterwards is up to a real caller, and so is how long a buffer is that a copy falls
/// short of.
bool canBeConfirmed(const Finding &finding);

/// Gives each of the report's findings a verdict, and adds the run's summary and other findings.
void merge(Report &report, run::Observations seen);

/// Makes a kernel faulty in which a run has shown an overrun or a race.
void markFaulty(std::vector<KernelAccount> &kernels, const Finding &observed);

} // namespace cuvet::confirm
