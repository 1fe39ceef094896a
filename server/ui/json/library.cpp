// Boost.JSON's own source. Compiled here, it needs no package but Boost's headers, and the fuzzer sees into
// it.

#include <boost/json/src.hpp>
