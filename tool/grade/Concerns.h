// What makes a submission one for a person to look at.
#pragma once

#include "tool/grade/Result.h"
#include "tool/grade/Starter.h"
#include "tool/grade/intake/Uploads.h"

namespace cuvet::grade {

/// Counts a source's `NOLINT` comments, and notes what could show cuvet other code than nvcc
/// builds.
void reviewSource(Result &result, const Bench::Source &source);

/// Notes what the analysis lost, the charges that are unclear, and a run that went wrong.
void reviewOutcome(Result &result, const Bench &bench);

/// Notes the obstacles that are the student's. It follows `reviewOutcome`.
void reviewObstacles(Result &result, llvm::ArrayRef<Obstacle> obstacles, const Bench &bench,
                     const Starter &starter, const Rubric &rubric);

/// Notes the uploads that have faults, but that later ones may be meant to replace.
void reviewUploads(Result &result, llvm::ArrayRef<Uploads::Doubt> doubts);

} // namespace cuvet::grade
