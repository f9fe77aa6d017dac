// The functions of real numbers that CUDA has and the C library lacks.
#ifndef CUVET_SPECIAL_FUNCTIONS_H
#define CUVET_SPECIAL_FUNCTIONS_H

namespace __cuvet {

double cospi(double x);
double cyl_bessel_i0(double x);
double cyl_bessel_i1(double x);
double erfcinv(double x);
double erfcx(double x);
double erfinv(double x);
double length(double x, double y, double z, double w);
double normcdf(double x);
double normcdfinv(double x);
double rcbrt(double x);
double rsqrt(double x);
double sinpi(double x);

} // namespace __cuvet

#endif
