#include <fmt/core.h>

#include "common/text.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

std::string describeChange(const rooms::SeatChanged& change) {
    using enum rooms::SeatChanged::Kind;
    switch (change.kind) {
        case Taken:
            return fmt::format("{}{} takes seat {}.", change.name, change.isScript ? kMarkOfScript : "",
                               match::digitOf(change.seat));
        case Resumed: return change.name + " is back.";
        case Renamed: return fmt::format("{} is now called {}.", change.formerName, change.name);
        case MadeHost: return change.name + " is now the host.";
        case Dropped: return change.name + " has lost the connection. The seat is kept.";
        case Left: return change.name + " has left.";
        case Kicked: return change.name + " was sent out by the host.";
        case Expired: return change.name + " did not come back.";
        case OutOfKeys:
            return fmt::format("{} has used up a seat's {} keys, and is out.", change.name,
                               match::Run::kMostKeys);
    }
    return "";
}

std::string_view describeBudget(app::Slowed::Budget budget) {
    using enum app::Slowed::Budget;
    switch (budget) {
        case Storage: return "Your address has saved a lot in a short time, so it is being slowed down.";
        case Lines: return "Your address has sent others a lot of lines, so it is being slowed down.";
        case OwnLines: return "You have sent the room a lot of news, so you are being slowed down.";
        case Replays: return "Your address has replayed a lot, so it is being slowed down.";
        case Solver: return "Your address has had a lot of the solver's time, so it is being slowed down.";
        case Bots: return "The host's address has had a lot of computer players' time, so they think slowly.";
    }
    return "";
}

struct NoticeWording {
    const app::Session* listener;

    std::string operator()(const app::Message& notice) const {
        return fmt::format("<{}> {}", notice.speaker, notice.text);
    }
    std::string operator()(const app::Announcement& notice) const {
        return "*** From the operator: " + notice.text;
    }
    std::string operator()(const app::Slowed& notice) const {
        return std::string{describeBudget(notice.budget)};
    }
    std::string operator()(const rooms::SeatChanged& notice) const { return describeChange(notice); }
    std::string operator()(const app::NotRemembered& notice) const {
        return notice.why.reason() == Reason::WrongLogin || notice.why.reason() == Reason::TooManyGuesses
                   ? "The key that was remembered no longer works here. To log in, see \"Your name\"."
                   : describe(notice.why);
    }
    std::string operator()(const match::News& notice) const {
        return describe(notice, listener->room()->run()->record().names);
    }
    std::string operator()(const app::Skipped& notice) const {
        return fmt::format("({} left out, since your connection was not keeping up.)",
                           counted(static_cast<long long>(notice.notices), "line"));
    }
    std::string operator()(const rooms::RoomChanged& notice) const {
        using enum rooms::RoomChanged::Kind;
        if (notice.kind == NextGame) {
            return fmt::format("The next game is {}, {}.", notice.game, nameOf(notice.mode));
        }
        return notice.kind == Locked ? "The room is locked." : "The room is unlocked.";
    }
    std::string operator()(const app::Knock& notice) const {
        return fmt::format(
            "{0} asks to come in{1}. To allow it: {2}admit {0}", notice.name,
            notice.kicked.empty() ? "" : fmt::format(", from the same address as {}", notice.kicked),
            listener->isPlaying() ? "/" : "");
    }
    std::string operator()(const app::LetIn& notice) const {
        return fmt::format("{} has admitted you. To go in: join {}", notice.host, notice.code);
    }
    std::string operator()(const app::PuzzleUnranked& notice) const {
        return fmt::format("Today's puzzle now ranks no more runs of yours{}.",
                           notice.coversAddress ? ", or of guests at your address" : "");
    }
    std::string operator()(const app::MadeGuest& notice) const {
        return fmt::format("You have been logged out of {}. {}{}.", notice.formerName, kYouAre,
                           listener->player().name);
    }
};

}  // namespace

std::string describe(const app::Notice& notice, const app::Session& listener) {
    return std::visit(NoticeWording{&listener}, notice);
}

std::string describe(app::Eviction why, const Room& room) {
    if (why == app::Eviction::RoomClosed) {
        return (room.run() != nullptr && !room.isUnderWay() ? headlineOf(viewOf(room)) + " " : "") +
               "The room has closed.";
    }
    if (why == app::Eviction::OutOfKeys) {
        return fmt::format("You have used up a seat's {} keys, so you are out of this game.",
                           match::Run::kMostKeys);
    }
    return why == app::Eviction::Kicked ? "The host has sent you out of the room."
                                        : "Its players are away, so the room has been put aside.";
}

}  // namespace warren::ui
