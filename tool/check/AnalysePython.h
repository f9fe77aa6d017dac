// Checks the CUDA in the strings of a Python file or of a notebook's cells.
#pragma once

#include "tool/check/Cache.h"
#include "tool/check/Inputs.h"
#include "tool/check/Outcome.h"
#include "tool/project/Script.h"

namespace cuvet {

/// All places in the outcome are the script's own.
void analysePython(const Script &script, const InputFile &file, const frontend::Setup &setup,
                   Texts &texts, Cache &cache, const Options &options, Outcome &outcome);

} // namespace cuvet
