#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_set>

namespace warren::session {

constexpr int kLongestName = 16;

/// The names in use. Two that differ only in letter case are the same name.
class Names {
public:
    [[nodiscard]] bool isEmpty() const { return taken_.empty(); }
    [[nodiscard]] bool isFree(std::string_view name) const;
    /// "guest7", for the stem "guest".
    [[nodiscard]] std::string unusedNumbered(std::string_view stem);
    /// `preferred` if there is one and it is free.
    [[nodiscard]] std::string takeNumbered(std::string_view stem, const std::string& preferred = "");
    /// Gives up `current` for `wanted`. Throws `Refusal`.
    void exchange(std::string_view current, std::string_view wanted);
    void release(std::string_view name);

private:
    std::unordered_set<std::string> taken_;
    std::map<std::string, unsigned long long> lastNumbers_;
};

}  // namespace warren::session
