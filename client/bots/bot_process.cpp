#include "client/bots/bot_process.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace warren::client {
namespace {

using Answer = std::variant<game::Action, Forfeit>;

constexpr int kTimesLongerForFirstMove = 5;
constexpr std::size_t kMostBytesForMove = std::size_t{64} << 10U;
constexpr TimeLimit kTimeToExit{0.25};

}  // namespace

std::string_view nameOf(Forfeit::Kind kind) {
    return ui::json::wordFor(kind, {"crash", "hang", "flood", "nonsense"});
}

BotProcess::BotProcess(const std::string& command, std::uint64_t seed, TimeLimit timeLimit)
    : process_{fmt::format("export BOT_SEED={}; {}", seed, command)}, timeLimit_{timeLimit} {}

Answer BotProcess::askForMove(const ui::MatchView& view, match::Seat seat) {
    const TimeLimit limit = lastMove_ ? timeLimit_ : timeLimit_ * kTimesLongerForFirstMove;
    sendState(view, seat);
    Answer answer = awaitMove(limit);
    // Moves that are sent ahead answer no state, and would be played ever later.
    if (std::holds_alternative<game::Action>(answer)) {
        const std::optional<Answer> next = takeMove();
        if (next && std::holds_alternative<Forfeit>(*next)) {
            answer = *next;
        } else if (next || process_.unsent() > kMostBytesForMove) {
            answer = Forfeit{Forfeit::Kind::Flood, "sent more than one move for each state", true};
        }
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

std::string BotProcess::finish() {
    process_.finish(deadlineIn(kTimeToExit));
    return process_.errors();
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
            answer = Forfeit{Forfeit::Kind::Nonsense, fmt::format("got {}: {}", error->code, error->message)};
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
