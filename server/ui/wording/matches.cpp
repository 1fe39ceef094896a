#include <fmt/core.h>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/match/start_match.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

bool isForOne(const match::RunRecord& record) {
    return rulesOf(record.mode).isForOne();
}

std::string_view stateOf(const MatchView& view, Seat seat) {
    constexpr std::array<std::string_view, 7> kNames{"ready",    "playing", "powered", "dead",
                                                     "finished", "out",     "left"};
    const match::State state =
        view.isWaitingToStart(seat) ? match::State::Ready : view.match->standing(seat).state;
    const rooms::Occupant* occupant = view.seating != nullptr ? view.seating->find(seat) : nullptr;
    return state != match::State::Left && occupant != nullptr && occupant->isAway()
               ? "away"
               : kNames.at(static_cast<std::size_t>(state));
}

std::string detailOf(const match::Placing& placing, std::string_view unit) {
    if (placing.points) {
        return counted(*placing.points, "point") + (placing.hasLeft ? ", left" : "");
    }
    if (placing.finish) {
        return fmt::format("{:.1f} s, {}", std::chrono::duration<double>{placing.finish->time}.count(),
                           counted(placing.finish->moves, unit));
    }
    return placing.hasLeft ? "left" : "did not finish";
}

}  // namespace

void drawMatch(Frame& frame, const MatchView& view, Seat viewpoint, int width, game::Camera camera) {
    frame.body.clear();
    frame.footer.clear();
    view.match->draw(frame, viewpoint, camera);
    if (isForOne(*view.record)) {
        return;
    }
    std::vector<std::pair<Seat, std::string>> seats;
    for (const Seat seat : view.match->players()) {
        // Padded, so that the line keeps its length as states change, and the map below it stays in place.
        seats.emplace_back(seat, fmt::format("{} {} {:7}", view.record->names.at(seat),
                                             view.match->standing(seat).score, stateOf(view, seat)));
    }
    addSeats(frame.header, seats, width);
}

void addSeats(std::vector<Line>& lines, const std::vector<std::pair<Seat, std::string>>& seats, int width) {
    int used = width;
    for (const auto& [seat, text] : seats) {
        const int needed = displayWidth(text) + 2;
        if (used + 3 + needed > width) {
            lines.emplace_back();
            used = needed;
        } else {
            lines.back().push_back({" | ", Style::Dim});
            used += 3 + needed;
        }
        lines.back().push_back({{match::digitOf(seat)}, match::styleOf(seat), Role::Seat});
        lines.back().push_back({' ' + text});
    }
}

Response responseTo(const match::Effect& effect, const game::Game& game) {
    const auto from = [&](game::TranscriptEntry game::Transcript::* which) {
        const game::TranscriptEntry& entry = game.kind().transcript.*which;
        return Response{entry.showsFrame, fmt::format(fmt::runtime(entry.text), effect.score)};
    };
    switch (effect.feedback) {
        case match::Feedback::Nothing: return {false};
        case match::Feedback::Ignored: return from(&game::Transcript::ignored);
        case match::Feedback::Won: return from(&game::Transcript::won);
        case match::Feedback::Lost: return from(&game::Transcript::lost);
        case match::Feedback::Quit: return from(&game::Transcript::quit);
        case match::Feedback::OutOfKeys: return {false, "This run has reached its limit of keys.\n"};
        case match::Feedback::Frame: break;
    }
    return {};
}

std::string describe(const match::News& news, const std::vector<std::string>& names) {
    using enum match::News::Kind;
    const std::string& name = names.at(news.seat);
    const std::string place = ordinal(static_cast<long long>(news.number));
    switch (news.kind) {
        case Died: return name + " died.";
        case Ate: return fmt::format("{} ate {}.", name, names.at(news.number));
        case ClearedLevel: return fmt::format("{} cleared level {}.", name, news.number);
        case WentOut: return name + " is out.";
        case Finished: return fmt::format("{} finished {}.", name, place);
        case StartedLastMinute: return fmt::format("{} finished {}. The race ends in a minute.", name, place);
        case Countdown: return news.number > 0 ? fmt::format("The race starts in {}...", news.number) : "Go!";
        case LeadIn: return news.number > 0 ? fmt::format("The game starts in {}...", news.number) : "Go!";
        case IdleSoon: return "The race ends in 10 seconds, unless someone moves.";
        case Idle: return "Nobody has moved for a minute.";
        case RaceEndsSoon: return "The race ends in 10 seconds.";
        case StalemateSoon: return "The game ends in 10 seconds, unless someone scores.";
        case Stalemate: return "Nobody has scored for a minute.";
    }
    return "";
}

std::string headlineOf(const MatchView& view) {
    const match::Results results = view.match->results();
    std::string who;
    for (std::size_t i = 0; i < results.seats.size(); ++i) {
        who += view.record->names.at(results.seats[i]);
        who += std::array{" ", " and ", ", "}.at(std::min<std::size_t>(results.seats.size() - 1 - i, 2));
    }
    using enum match::Ending;
    switch (results.ending) {
        case Won: return who + (results.seats.size() == 1 ? "won the game." : "share the win.");
        case Lost: return who + "lost the game.";
        case Quit: return who + "quit the game.";
        case OutOfKeys: return who + "ran out of keys.";
        case TeamWon: return "The team won the game.";
        case TeamLost: return "The team lost the game.";
        case RaceWon: return who + "won the race.";
        case NobodyFinished: return "Nobody finished the race.";
    }
    return "";
}

std::vector<Line> resultsOf(const MatchView& view) {
    std::vector<Line> lines{lineOf(headlineOf(view), Style::Bold)};
    const int width = nameColumnFor(view.record->names, std::identity{});
    for (const match::Placing& placing : view.match->results().placings) {
        lines.push_back({{fmt::format("  {:4} ", placing.place > 0 ? ordinal(placing.place) : "-")},
                         {padded(view.record->names.at(placing.seat), width), match::styleOf(placing.seat)},
                         {"  " + detailOf(placing, view.record->game.game->kind().unit)}});
    }
    return lines;
}

std::string summaryOf(const match::Run& run) {
    std::vector<std::string> scores;
    for (const match::Placing& placing : run.match().results().placings) {
        const std::string& name = run.record().names.at(placing.seat);
        if (placing.points) {
            scores.push_back(fmt::format("{} {}", name, *placing.points));
        } else if (placing.finish) {
            scores.push_back(fmt::format("{} {:.1f} s", name,
                                         std::chrono::duration<double>{placing.finish->time}.count()));
        }
    }
    return fmt::format("{}, {}: {}{}", run.record().game.name, nameOf(run.record().mode),
                       headlineOf(viewOf(run)), scores.empty() ? "" : " (" + join(scores, ", ") + ")");
}

std::string captionOf(const match::Replay& replay) {
    const match::RunRecord& record = replay.record();
    const std::string state =
        fmt::format("{} at {}x", replay.isPlaying() ? "playing" : "paused", replay.speed());
    return fmt::format("Replay of {}, {}: step {} of {}, {}", record.game.name,
                       record.names.at(replay.viewpoint()), replay.position(), record.events.size(),
                       replay.isAtEnd() ? "the end" : state);
}

void writeTranscript(const match::RunRecord& record, const game::TextWriter& write) {
    const std::unique_ptr<match::Match> match = replayed(record, 0);
    const MatchView view{match.get(), &record};
    Frame frame;
    const auto show = [&] {
        std::string text;
        drawMatch(frame, view, match->viewpoint(0), kUnlimitedWidth);
        appendText(text, frame);
        write(text);
    };

    show();
    for (const match::Event& event : record.events) {
        const match::Effect effect = match->apply(event);
        if (effect.feedback == match::Feedback::Nothing) {
            continue;
        }
        write(isForOne(record) ? kKeyPrompt : "");
        for (const match::News& news : effect.news) {
            write(describe(news, record.names) + '\n');
        }
        const Response response = responseTo(effect, *record.game.game);
        if (response.showsFrame) {
            show();
        }
        write(response.text);
    }
    if (!isForOne(record) && match->isOver()) {
        write(plainText(resultsOf(view)));
    }
}

}  // namespace warren::ui
