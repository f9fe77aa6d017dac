#include "runtime/host/Session.h"

namespace cuvet::runtime {

bool Session::open(const std::string &folder, bool recordsEvents) {
  journal = Journal::create(folder);
  if (journal)
    tracker = std::make_unique<Tracker>(*journal);
  isRecording = journal && recordsEvents;
  for (const auto &[frames, id] : sites)
    post(Site{id, fieldsFromText<std::vector<Frame>>(frames)});
  return journal != nullptr;
}

SiteId Session::siteOf(const std::vector<Frame> &frames) {
  const std::string key = fieldsAsText(frames);
  const std::scoped_lock lock(mutex);
  const auto [entry, isNew] = sites.try_emplace(key, sites.size() + 1);
  if (isNew)
    post(Site{entry->second, frames});
  return entry->second;
}

} // namespace cuvet::runtime
