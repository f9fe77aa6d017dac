// Sizes that a library, a parser or a class gives may be related in ways that are out of sight.
// This says which of them may be taken to agree, and which are free to differ.
#pragma once

#include "checks/engine/symbolic/Questions.h"

namespace cuvet::engine {

/// Whether each may take any value, whatever the others are.
bool areIndependent(const World &world, llvm::ArrayRef<const Term *> atoms);

/// Where an access is guarded by the sides of one buffer and goes to another that was given
/// separately, assumes that their sides agree, if the access needs just that.
void assumeAgreements(Questions &questions);

/// Adds to a question about `object` what keeps its example from breaking a relation that is out of
/// sight. Returns false if no example can be believed.
bool keepRelations(Questions &questions, Conditions &conditions, llvm::ArrayRef<const Term *> sizes,
                   ObjectId object);

} // namespace cuvet::engine
