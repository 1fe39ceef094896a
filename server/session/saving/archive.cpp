#include "server/session/saving/archive.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace warren::session {

std::string dayOf(Date date) {
    const std::chrono::year_month_day day{std::chrono::floor<std::chrono::days>(date)};
    return fmt::format("{:04}-{:02}-{:02}", int{day.year()}, unsigned{day.month()}, unsigned{day.day()});
}

RunRecord Archive::run(const std::string& id) {
    const std::optional<SavedRun> saved = store().run(id);
    if (!saved) {
        throw StoreError{"That saved game is damaged: its run is missing."};
    }
    return decodeRun(saved->record, saved->events, games_);
}

RunRecord Archive::shownRun(std::string_view id) {
    const std::optional<SavedRun> saved = store().run(uppered(id));
    if (!saved || !saved->finished || !saved->shownFrom) {
        throw Refusal{
            fmt::format("There is no finished run {}. 'runs' and 'top GAME' list some.", quote(id))};
    }
    if (!isShown(saved->shownFrom)) {
        throw Refusal{"Runs of today's puzzle stay hidden until tomorrow (UTC)."};
    }
    return decodeRun(saved->record, saved->events, games_);
}

std::optional<game::NamedGame> Archive::daily(const std::string& day) {
    const std::optional<std::string> hash = store().daily(day);
    return hash ? std::optional{game::NamedGame{"daily-" + day, games_.withHash(*hash)}} : std::nullopt;
}

}  // namespace warren::session
