// nvcc's own `min` and `max`, for a program that declares them again.
#include <cmath>

int min(int one, int other) { return other < one ? other : one; }
int max(int one, int other) { return one < other ? other : one; }
unsigned min(unsigned one, unsigned other) { return other < one ? other : one; }
unsigned max(unsigned one, unsigned other) { return one < other ? other : one; }
float min(float one, float other) { return std::fmin(one, other); }
float max(float one, float other) { return std::fmax(one, other); }
double min(double one, double other) { return std::fmin(one, other); }
double max(double one, double other) { return std::fmax(one, other); }
