// Draws who touches which elements, and where the buffer ends.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/Support/JSON.h>

namespace cuvet {

/// For the templates: the shapes of a drawing, the same in characters, and a legend. Null if there
/// is nothing to draw.
llvm::json::Value pictureOf(const Touches &touches);

} // namespace cuvet
