// Each of Thrust's headers gives all that the CPU device has of it.
#ifndef CUVET_THRUST_ALGORITHMS_H
#define CUVET_THRUST_ALGORITHMS_H

#include "thrust_containers.h"
#include "thrust_sorts.h"

#endif
