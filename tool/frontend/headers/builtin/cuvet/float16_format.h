// Makes half or bfloat16. It is included once for each, with these macros set: CUVET_ONE and
// CUVET_TWO, the scalar and the pair; CUVET_RAW and CUVET_RAW2, their bit patterns; CUVET_FRACTION,
// its bits of fraction; CUVET_NAME(before, after), which pastes the format's name into a function's
// name; and CUVET_NO_CONVERSIONS, CUVET_NO_OPERATORS and CUVET_NO_OPERATORS2, if the program has
// turned those off.

struct __align__(2) CUVET_RAW {
  unsigned short x;
};

struct __align__(4) CUVET_RAW2 {
  unsigned short x, y;
};

#include "float16.h"

#undef CUVET_ONE
#undef CUVET_TWO
#undef CUVET_RAW
#undef CUVET_RAW2
#undef CUVET_FRACTION
#undef CUVET_NAME
#undef CUVET_NO_CONVERSIONS
#undef CUVET_NO_OPERATORS
#undef CUVET_NO_OPERATORS2
