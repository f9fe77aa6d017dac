#pragma once
#include <cstddef>

enum class Place { Cpu, Gpu };

struct Pool {
  virtual ~Pool() = default;
  virtual void *take(std::size_t bytes) = 0;
};

template <Place place> Pool &poolFor();
