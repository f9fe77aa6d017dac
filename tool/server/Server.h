// `cuvet server`: the open files, and the protocol's methods.
#pragma once

#include "tool/Options.h"

namespace cuvet::server {

/// Talks to an editor on the standard streams. Gives whether that took leave as the protocol asks.
bool serve(const Options &options);

} // namespace cuvet::server
