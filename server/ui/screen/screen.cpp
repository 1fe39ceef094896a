#include "server/ui/screen/screen.hpp"

#include <algorithm>

#include "common/layout.hpp"
#include "common/unicode.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

// The end of the line is what its typist needs to see.
Line questionLine(const Question& question) {
    std::string_view typed = question.answer.text();
    while (!question.isShownWhole && displayWidth(typed) + displayWidth(question.label) + 3 >= kUsualWidth) {
        takeCluster(typed);
    }
    return {{question.label + ": ", Style::Bold, Role::Question},
            {std::string{typed}, question.isSuggested ? Style::Reverse : Style::Plain},
            {"_", Style::Bold}};
}

}  // namespace

void FooterArea::addChat(std::string_view text, Style style) {
    constexpr std::ptrdiff_t kRowsKept = 16;
    std::vector<Line> rows = wrapped(text, style);
    rowsOfLast = std::min(std::ssize(rows), kRowsKept);
    std::ranges::move(rows, std::back_inserter(chat));
    chat.erase(chat.begin(), chat.end() - std::min(std::ssize(chat), kRowsKept));
}

bool FooterArea::hasLongMessage() const {
    return std::ranges::any_of(chat, [](const Line& row) { return row.front().text.starts_with(' '); });
}

std::size_t FooterArea::chatRowsUnder(const Frame& frame) {
    constexpr std::ptrdiff_t kRowsAboveFooter = 22;
    const std::ptrdiff_t middle =
        frame.grid.empty() ? rowsBeforeAside(frame) : frame.grid.window().size.height + 2;
    return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
        kRowsAboveFooter - std::ssize(frame.header) - middle, frame.grid.empty() ? 2 : 1, 4));
}

void FooterArea::draw(Frame& frame, const Line& caption, const Line& keys, std::size_t chatRows) const {
    frame.footer = {message.empty() ? caption : message, question ? questionLine(*question) : keys};
    if (confirmation) {
        frame.footer = {lineOf(confirmation->question, Style::Reverse), {}};
        addKeyHint(frame.footer.back(), "y", "yes");
        addKeyHint(frame.footer.back(), "Any other key", "no");
    }
    const auto shown = static_cast<std::ptrdiff_t>(std::min(chatRows, chat.size()));
    const bool isCut = shown > 0 && shown < rowsOfLast;
    const auto first = chat.end() - (isCut ? rowsOfLast : shown);
    frame.footer.insert(frame.footer.end(), first, first + shown);
    if (isCut) {
        constexpr std::string_view kWhereRestIs = "... (Messages, in the menu)";
        std::string& last = frame.footer.back().back().text;
        last = std::string{clipped(last, kUsualWidth - static_cast<int>(kWhereRestIs.size()))}.append(
            kWhereRestIs);
    }
    frame.footer.resize(2 + chatRows);
}

}  // namespace warren::ui
