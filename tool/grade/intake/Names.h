// Gives a submission's files the names and places that they had on the student's machine.
#pragma once

#include "tool/grade/intake/Inventory.h"

namespace cuvet::grade {

/// The starter's files, as in an inventory.
using StarterFiles = std::map<std::string, std::string>;

/// Two texts may be versions of one file if one has this share of the other's lines.
inline constexpr double enoughKept = 0.5;

/// In whichever folder.
bool hasFileNamed(const StarterFiles &files, llvm::StringRef name);

bool isBuildFile(llvm::StringRef name);

/// Takes off wrapping folders and an added `.txt`, drops backups, and puts each version of a
/// starter's file in that file's place.
void arrange(Inventory &inventory, const StarterFiles &starter);

} // namespace cuvet::grade
