#include "server/session/screen/chat_log.hpp"

#include <algorithm>
#include <iterator>

#include "common/layout.hpp"

namespace warren::session {
namespace {

constexpr std::size_t kRowsKept = 8;

}  // namespace

void ChatLog::add(const Remark& remark) {
    const Style style = remark.kind == Remark::Kind::Chat ? Style::Plain : Style::Yellow;
    std::ranges::move(wrapped(remark.text, style), std::back_inserter(rows_));
    rows_.erase(rows_.begin(), rows_.end() - static_cast<std::ptrdiff_t>(std::min(rows_.size(), kRowsKept)));
}

void ChatLog::appendTo(std::vector<Line>& lines, std::size_t count) const {
    const std::size_t shown = std::min(count, rows_.size());
    lines.insert(lines.end(), rows_.end() - static_cast<std::ptrdiff_t>(shown), rows_.end());
    lines.resize(lines.size() + count - shown);
}

}  // namespace warren::session
