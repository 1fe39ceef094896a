#pragma once

#include <vector>

#include "common/frame.hpp"
#include "server/session/observer.hpp"

namespace warren::session {

/// The last rows of chat and news, wrapped to the usual width.
class ChatLog {
public:
    void add(const Remark& remark);
    void clear() { rows_.clear(); }
    [[nodiscard]] bool isEmpty() const { return rows_.empty(); }

    /// Exactly `count` rows, so that the screen above them does not jump.
    void appendTo(std::vector<Line>& lines, std::size_t count) const;

private:
    std::vector<Line> rows_;
};

}  // namespace warren::session
