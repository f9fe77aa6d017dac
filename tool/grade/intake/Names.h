// Gives a submission's files the names and places that they had on the student's machine.
#pragma once

#include "tool/grade/intake/Inventory.h"

namespace cuvet::grade {

/// The starter's files, as in an inventory.
using StarterFiles = std::map<std::string, std::string>;

/// Takes off Canvas's counters, and drops the uploads that later ones replace.
std::vector<Submission::Part> latestUploads(std::vector<Submission::Part> parts,
                                            const StarterFiles &starter,
                                            std::vector<std::string> &notes);

/// Takes off wrapping folders and an added `.txt`, drops backups, and puts each version of a
/// starter's file in that file's place.
void arrange(Inventory &inventory, const StarterFiles &starter);

} // namespace cuvet::grade
