#include "server/ui/wording/administration.hpp"

#include <fmt/core.h>

#include <array>

#include "common/csv.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

// The name comes last, since rows are sent before the widest is known.
constexpr const char* kConnectionRow = "{:23}  {:16}  {:>8}  {:7}  {:14}  {}\n";

std::string placeOf(const app::People::Person& person) {
    return person.room == nullptr
               ? "lobby"
               : fmt::format("{} {}", person.isSeated ? "seated" : "watching", person.room->code());
}

// A code is left as it is, to be looked up, unless it could be read as a number, such as 3E479.
std::string csvCode(const std::string& code) {
    const bool looksLikeNumber = !code.empty() && code.find_first_not_of("0123456789E") == std::string::npos;
    return looksLikeNumber ? csvText(code) : printable(code);
}

std::string endOf(const players::Ban& ban) {
    return ban.until ? fmt::format("until {} UTC", minuteOf(*ban.until)) : "for good";
}

}  // namespace

std::string connectionsHeading() {
    return fmt::format(kConnectionRow, "ADDRESS", "SINCE (UTC)", "FOR", "CLAIMED", "WHERE", "NAME");
}

std::string describe(const app::Administration::Connection& connection) {
    const std::chrono::hh_mm_ss time{connection.duration};
    return fmt::format(
        kConnectionRow, connection.address, minuteOf(connection.since),
        fmt::format("{}:{:02}:{:02}", time.hours().count(), time.minutes().count(), time.seconds().count()),
        connection.isClaimed ? "yes" : "no", placeOf(connection.person),
        connection.person.name + (connection.person.isScript ? kMarkOfScript : ""));
}

std::string describe(const app::Administration::Banned& banned) {
    return fmt::format(
        "The {} {} is banned {}.\n{}", banned.ban.isAddress ? "address" : "name", banned.ban.name,
        endOf(banned.ban),
        banned.address.empty()
            ? ""
            : fmt::format("They can come back under another. To keep out everyone at their address: ban {}\n",
                          banned.address));
}

std::string describe(const app::Administration::Removed& removed) {
    return fmt::format(
        "Forgot {}: {}{} and {}.\n{}", join(removed.names, ", "), removed.hadAccount ? "the account, " : "",
        counted(static_cast<long long>(removed.scores), "score"),
        counted(static_cast<long long>(removed.runs), "run"),
        removed.keptNames.empty()
            ? ""
            : fmt::format("These look the same, and are kept: {}\n", join(removed.keptNames, ", ")));
}

std::string describe(const players::Ban& ban) {
    return fmt::format("{:7}  since {} UTC  {:26}  {}\n", ban.isAddress ? "address" : "name",
                       minuteOf(ban.since), endOf(ban), ban.name);
}

std::string csvOf(const storage::ResultRow& row) {
    constexpr std::array kOutcomes{"", "won", "lost", "left"};
    const auto& [seat, name, outcome, place, points, finish] = row.score;
    return fmt::format(
        "{},{},{},{},{},{},{},{},{},{},{},{}\n", minuteOf(row.finished), csvCode(row.run), csvCode(row.room),
        csvText(row.game), nameOf(row.mode), seat + 1, csvText(name),
        kOutcomes.at(static_cast<std::size_t>(outcome)), place > 0 ? std::to_string(place) : "",
        points ? std::to_string(*points) : "", finish ? std::to_string(finish->moves) : "",
        finish ? fmt::format("{:.3f}", std::chrono::duration<double>{finish->time}.count()) : "");
}

std::string describe(const app::Activity& activity) {
    using enum app::Activity::Kind;
    const std::string who = fmt::format("{} ({})", activity.person.name, activity.person.address);
    switch (activity.kind) {
        case Joined: return fmt::format("{} joined room {}", who, activity.room);
        case Watched: return fmt::format("{} watches room {}", who, activity.room);
        case Kicked:
            return fmt::format("{} was kicked from room {} by {}", who, activity.room, activity.host);
        case Claimed: return who + " claimed that name";
        case Published: return fmt::format("{} published {}", who, activity.room);
        case LoggedIn: return who + " logged in";
    }
    return "";
}

}  // namespace warren::ui
