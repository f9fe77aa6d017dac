#include "../cuvet/thrust_algorithms.h"
