#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace warren::session {

/// The names in use. Two that differ only in letter case are the same name.
class Names {
public:
    [[nodiscard]] std::string takeGuestName();
    /// Gives up `current` for `wanted`. Throws `Refusal`.
    void exchange(std::string_view current, std::string_view wanted);
    void release(std::string_view name);

private:
    std::unordered_set<std::string> taken_;
    unsigned long long guests_ = 0;
};

}  // namespace warren::session
