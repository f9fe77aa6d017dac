// Everything that `cuvet check` does for one file, or for one notebook.
#pragma once

#include "tool/check/Cache.h"
#include "tool/check/Inputs.h"
#include "tool/report/FileResult.h"

namespace cuvet {

/// Paths in the result are absolute.
FileResult analyseFile(const InputFile &file, const frontend::Setup &setup, Texts &texts,
                       Cache &cache, const Options &options);

} // namespace cuvet
