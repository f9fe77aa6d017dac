// The standard headers that nvcc includes unasked.
#ifndef CUVET_STANDARD_LIBRARY_H
#define CUVET_STANDARD_LIBRARY_H

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <utility>

#include "maths.h"

#endif
