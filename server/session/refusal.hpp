#pragma once

#include <stdexcept>

namespace warren::session {

/// Something a player asked for cannot be done. `what()` is a sentence for them; nothing has changed.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace warren::session
