#include "client/bots/bot_process.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.hpp"

namespace warren::client {
namespace {

using Answer = std::variant<game::Action, Forfeit>;

constexpr int kTimesLongerForFirstMove = 5;
constexpr std::size_t kMostBytesForMove = std::size_t{64} << 10U;
/// More than the largest level and state.
constexpr std::size_t kMostUnread = std::size_t{64} << 20U;
constexpr TimeLimit kLongestTimeToExit{2};

Forfeit floodOfMoves() {
    return {Forfeit::Kind::Flood, "sent more than one move for each state", true};
}

}  // namespace

std::string_view nameOf(Forfeit::Kind kind) {
    return ui::json::wordFor(kind, {"crash", "hang", "flood", "nonsense"});
}

std::string describeBadLine(const ui::json::Error& error) {
    return fmt::format("sent a bad line. {}{}", error.message,
                       error.code == "bad_json" ? " Debugging output belongs on stderr." : "");
}

BotProcess::BotProcess(const std::string& command, std::uint64_t seed, TimeLimit timeLimit)
    : process_{fmt::format("export BOT_SEED={}; {}", seed, command)}, timeLimit_{timeLimit} {}

Answer BotProcess::askForMove(const ui::MatchView& view, match::Seat seat) {
    const TimeLimit limit = lastMove_ ? timeLimit_ : timeLimit_ * kTimesLongerForFirstMove;
    sendState(view, seat);
    Answer answer = awaitMove(limit);
    if (std::holds_alternative<game::Action>(answer) && process_.unsent() > kMostUnread) {
        answer = floodOfMoves();
    }
    if (std::holds_alternative<Forfeit>(answer)) {
        process_.kill();
    }
    return answer;
}

void BotProcess::tellEnding(const ui::MatchView& view, match::Seat seat) {
    sendState(view, seat);
    process_.endInput();
}

// When a line arrives varies from run to run, so surplus moves are counted only here, once all have come.
std::optional<Forfeit> BotProcess::finish() {
    const Deadline deadline = deadlineIn(std::min(timeLimit_, kLongestTimeToExit));
    int moves = 0;
    while (moves <= 1 && bytesTaken_ <= kMostBytesForMove) {
        if (const std::optional<Answer> answer = takeMove()) {
            moves += std::holds_alternative<game::Action>(*answer) ? 1 : 0;
        } else if (process_.outputEnded() || process_.output().size() > kMostBytesForMove ||
                   !process_.exchange(deadline)) {
            break;
        }
    }
    // One may answer the last state.
    if (moves > 1) {
        process_.kill();
        return floodOfMoves();
    }
    process_.finish(deadline);
    return std::nullopt;
}

void BotProcess::sendState(const ui::MatchView& view, match::Seat seat) {
    sending_.clear();
    if (std::optional<ui::json::Message> level = reporter_.newLevel(view, seat)) {
        level->writeTo(sending_);
    }
    reporter_.nextState(view, seat).writeTo(sending_);
    if (lastMove_) {
        ui::json::success(*lastMove_).writeTo(sending_);
    }
    bytesTaken_ = 0;
    process_.send(sending_);
}

Answer BotProcess::awaitMove(TimeLimit limit) {
    const Deadline deadline = deadlineIn(limit);
    while (true) {
        if (std::optional<Answer> answer = takeMove()) {
            return std::move(*answer);
        }
        if (bytesTaken_ + process_.output().size() > kMostBytesForMove) {
            return Forfeit{Forfeit::Kind::Flood,
                           fmt::format("printed over {} KB with no move", kMostBytesForMove >> 10U)};
        }
        if (process_.outputEnded()) {
            const std::optional<Exit> exit = process_.finish(deadline);
            return Forfeit{Forfeit::Kind::Crash, exit ? describe(*exit) : "closed its stdout"};
        }
        if (!process_.exchange(deadline)) {
            return Forfeit{Forfeit::Kind::Hang,
                           fmt::format("sent no move in {:g} s{}", limit.count(),
                                       lastMove_ ? "" : "; does it end its line, and flush its stdout?")};
        }
    }
}

std::optional<Answer> BotProcess::takeMove() {
    std::string& output = process_.output();
    std::optional<Answer> answer;
    std::size_t start = 0;
    for (std::size_t end = 0; !answer && (end = output.find_first_of("\r\n", start)) != std::string::npos;) {
        const std::string_view line = std::string_view{output}.substr(start, end - start);
        start = end + 1;
        if (trim(line).empty()) {
            continue;
        }
        ui::json::Request request = ui::json::readRequest(line);
        if (const auto* action = std::get_if<game::Action>(&request.wish)) {
            answer = *action;
            lastMove_ = std::move(request.id);
        } else if (const auto* error = std::get_if<ui::json::Error>(&request.wish)) {
            answer = Forfeit{Forfeit::Kind::Nonsense, describeBadLine(*error)};
        } else {
            std::string reply;
            ui::json::failure(request.id, {"only_on_server", "A tournament has no lobby."}).writeTo(reply);
            process_.send(reply);
        }
    }
    output.erase(0, start);
    bytesTaken_ += start;
    return answer;
}

}  // namespace warren::client
