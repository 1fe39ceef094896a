#include "server/session/screen/chat_log.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/session/room_text.hpp"

namespace warren::session {
namespace {

constexpr std::size_t kRowsKept = 8;

}  // namespace

void ChatLog::add(const Remark& remark) {
    const Style style = remark.kind == Remark::Kind::Chat ? Style::Plain : Style::Yellow;
    // Later rows are indented, so that nobody can make one look like another's message.
    std::string indent;
    for (std::string_view rest = remark.text; !rest.empty(); indent = "  ") {
        std::string_view row = clipped(rest, kUsualWidth - 2);
        if (const std::size_t space = row.rfind(' ');
            row != rest && space != std::string_view::npos && space > row.size() / 2) {
            row = row.substr(0, space);
        }
        rows_.push_back(lineOf(indent + std::string{row}, style));
        rest = trim(rest.substr(row.size()));
    }
    rows_.erase(rows_.begin(), rows_.end() - static_cast<std::ptrdiff_t>(std::min(rows_.size(), kRowsKept)));
}

void ChatLog::appendTo(std::vector<Line>& lines, std::size_t count) const {
    const std::size_t shown = std::min(count, rows_.size());
    lines.insert(lines.end(), rows_.end() - static_cast<std::ptrdiff_t>(shown), rows_.end());
    lines.resize(lines.size() + count - shown);
}

}  // namespace warren::session
