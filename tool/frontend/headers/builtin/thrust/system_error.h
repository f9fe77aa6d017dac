// What Thrust throws.
#ifndef CUVET_THRUST_SYSTEM_ERROR_H
#define CUVET_THRUST_SYSTEM_ERROR_H

#include <system_error>

namespace thrust {
namespace system {
class system_error : public std::system_error {};
} // namespace system
using system::system_error;
} // namespace thrust

#endif
