// The JSON report.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/JSON.h>

namespace cuvet {

void writeJson(llvm::raw_ostream &out, const Report &report);

/// These write their keys into the object that is open.
void writeFinding(llvm::json::OStream &json, const Finding &finding, const Report &report);
void writeKernel(llvm::json::OStream &json, const KernelAccount &kernel, const Report &report);
void writeEnd(llvm::json::OStream &json, const ProcessEnd &end);
void writeFile(llvm::json::OStream &json, const FileResult &file, const Report &report);

void writeTexts(llvm::json::OStream &json, llvm::StringRef key, const auto &texts) {
  json.attributeArray(key, [&] {
    for (const std::string &text : texts)
      json.value(asUtf8(text));
  });
}

} // namespace cuvet
