// Rounding to and from floats of 16 bits, whose format is known by the bits of its fraction.
#ifndef CUVET_NARROW_FLOATS_H
#define CUVET_NARROW_FLOATS_H

namespace __cuvet {

enum class Rounding { _rn, _rd, _ru, _rz };

unsigned short narrowed(double value, int fractionBits, Rounding mode);
float widened(unsigned short bits, int fractionBits);
// Saturates, and treats NaN, as a GPU does.
unsigned long long integerOf(float value, Rounding mode, int bytes, bool isSigned);

// These give a double that rounds to a narrower format as the exact result would.
double stickyOf(long double value);
double stickySum(double first, double second);

// The larger for a `sign` of 1, the smaller for -1. A number beats NaN, and -0 is below 0.
double extremeOf(double first, double second, int sign);
inline double withinUnit(double value) { return value > 1 ? 1 : value > 0 ? value : 0; }
inline double rectified(double value) { return value <= 0 ? 0 : value; }

} // namespace __cuvet

#endif
