// What CUDA adds to the C library's maths. The work is done in long double, whose extra bits and
// range cover what the formulas lose.
#include <cuvet/special_functions.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace __cuvet {
namespace {

using Wide = long double;

constexpr Wide pi = std::numbers::pi_v<Wide>;
constexpr Wide rootOfTwo = std::numbers::sqrt2_v<Wide>;
constexpr Wide slopeOfErf = 2 * std::numbers::inv_sqrtpi_v<Wide>;
constexpr Wide negligible = std::numeric_limits<Wide>::epsilon();
constexpr int newtonSteps = 8;

/// For an argument of at most a half.
Wide invertErf(Wide value) {
  Wide x = value / slopeOfErf;
  for (int step = 0; step < newtonSteps; ++step)
    x -= (std::erf(x) - value) / (slopeOfErf * std::exp(-x * x));
  return x;
}

Wide invertErfc(Wide value) {
  if (value > 1.5)
    return -invertErfc(2 - value);
  if (value >= 0.5)
    return invertErf(1 - value);
  if (value == 0)
    return HUGE_VALL;
  // The logarithm of erfc is concave, so the steps come down on the root from above.
  Wide x = std::sqrt(-std::log(value));
  for (int step = 0; step < newtonSteps; ++step)
    x += std::log(std::erfc(x) / value) * std::erfc(x) / (slopeOfErf * std::exp(-x * x));
  return x;
}

/// The modified Bessel function of order 0 or 1, by its series.
double bessel(int order, Wide x) {
  Wide term = order == 0 ? 1 : x / 2;
  Wide sum = term;
  for (int index = 1; std::abs(term) > std::abs(sum) * negligible; ++index) {
    term *= x * x / (4 * index * (index + order));
    sum += term;
  }
  return std::isnan(x) ? x : sum;
}

} // namespace

double sinpi(double x) {
  const Wide turn = std::remainder(x, 2);
  const Wide folded = std::abs(turn) > 0.5 ? std::copysign(1, turn) - turn : turn;
  return folded == 0 ? std::copysign(0.0, x) : std::sin(pi * folded);
}

double cospi(double x) { return std::sin(pi * (0.5L - std::abs(std::remainder(x, 2)))); }

double cyl_bessel_i0(double x) { return bessel(0, x); } // NOLINT(readability-identifier-naming)
double cyl_bessel_i1(double x) { return bessel(1, x); } // NOLINT(readability-identifier-naming)

double erfcinv(double x) { return invertErfc(x); }

double erfinv(double x) {
  return std::copysign(std::abs(x) <= 0.5 ? invertErf(x) : invertErfc(1 - std::abs(x)), x);
}

double erfcx(double x) {
  const Wide wide = x;
  constexpr Wide farOut = 25;
  if (wide < farOut)
    return std::exp(wide * wide) * std::erfc(wide);
  Wide term = 1;
  Wide sum = 1;
  for (int odd = 1; std::abs(term) > negligible; odd += 2) {
    term *= -odd / (2 * wide * wide);
    sum += term;
  }
  return sum * slopeOfErf / (2 * wide);
}

double length(double x, double y, double z, double w) {
  return std::hypot(std::hypot(Wide{x}, Wide{y}), std::hypot(Wide{z}, Wide{w}));
}

double normcdf(double x) { return std::erfc(-x / rootOfTwo) / 2; }
double normcdfinv(double x) { return 0 - (rootOfTwo * invertErfc(2 * x)); }
double rcbrt(double x) { return 1 / std::cbrt(Wide{x}); }
double rsqrt(double x) { return 1 / std::sqrt(Wide{x}); }

} // namespace __cuvet
