#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "common/text.hpp"
#include "server/ui/wording/editor.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

bool isPlainInLink(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '/' || byte == '-' || byte == '_';
}

}  // namespace

std::string gameNameFrom(std::string_view title) {
    std::string words = lowered(title);
    std::ranges::replace_if(words, [](char byte) { return byte == '/' || !isPlainInLink(byte); }, ' ');
    std::string name;
    for (std::string_view rest = trim(words); !rest.empty();) {
        const std::string_view word = takeWord(rest);
        if (name.size() + 1 + word.size() > app::Publishing::kLongestName) {
            break;
        }
        name.append(name.empty() ? "" : "-").append(word);
    }
    return name;
}

std::string rowOf(const storage::DraftListing& draft) {
    constexpr int kTitleColumns = 36;
    return fmt::format(
        "{}  {:7}  {}  {}",
        padded(shortened(draft.title.empty() ? "Untitled" : draft.title, kTitleColumns), kTitleColumns),
        draft.kind, minuteOf(draft.saved), draft.code);
}

std::string headingOf(const storage::PublishedPage& page) {
    const std::array titles{"Made by players: the newest", "Made by players: the most played",
                            "My published games"};
    return titles.at(static_cast<std::size_t>(page.order)) +
           (page.number > 1 || page.hasMore ? fmt::format(", page {}", page.number) : "");
}

std::vector<std::string> rowsOf(const storage::PublishedPage& page) {
    int width = 0;
    for (const storage::Publication& about : page.games) {
        width = std::max(width, displayWidth(about.name));
    }
    std::vector<std::string> rows;
    rows.reserve(page.games.size());
    for (const storage::Publication& about : page.games) {
        rows.emplace_back(trim(fmt::format(
            "{}  {:7}  {:8}  {:12}  {}", padded(about.name, width), about.kind, about.size,
            about.isListed ? fmt::format("played by {}", about.players) : "unlisted", about.heading.title)));
    }
    return rows;
}

std::string factsOf(const storage::Publication& about) {
    const game::Difficulty difficulty = about.heading.difficulty;
    return fmt::format("By {}{}: {}, {}{}{}. Version {}, played by {}.{}",
                       app::PublishedName::of(about.name).author,
                       about.credit.empty() ? "" : ", after " + about.credit, about.kind, about.size,
                       difficulty == game::Difficulty::Unrated ? "" : fmt::format(", {}", nameOf(difficulty)),
                       about.par ? fmt::format(", par {}", *about.par) : "", about.version, about.players,
                       about.isListed ? "" : " It is unlisted, and opens only by its link or its name.");
}

std::string linkTo(const storage::Publication& about, const app::Origin& origin) {
    std::string link = pageUrlOf(origin);
    if (link.empty()) {
        return "";
    }
    link += "?play=";
    for (const char byte : about.name) {
        link += isPlainInLink(byte) ? std::string{byte}
                                    : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return link;
}

// No shell command is given, since an author's name could make it do anything.
std::vector<Line> invitationTo(const storage::Publication& about, const app::Origin& origin) {
    std::vector<Line> lines;
    if (std::string link = linkTo(about, origin); !link.empty()) {
        lines.push_back({{"Friends open:  "}, {std::move(link), Style::Bold, Role::Invitation}});
    }
    lines.push_back({{"In the lobby:  "}, {"play " + about.name, Style::Bold, Role::Invitation}});
    return lines;
}

}  // namespace warren::ui
