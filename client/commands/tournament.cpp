#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "client/bots/results_folder.hpp"
#include "client/commands/commands.hpp"
#include "client/commands/progress_line.hpp"
#include "client/commands/support.hpp"
#include "client/programs/parallel.hpp"
#include "common/standard_streams.hpp"
#include "common/text.hpp"
#include "server/match/run_file.hpp"
#include "server/match/start_match.hpp"

namespace warren::client {
namespace {

constexpr std::size_t kMostEntrants = 500;
constexpr std::size_t kMostFixtures = 1'000'000;
/// Small enough to type again.
constexpr std::uint64_t kSeedsShown = 1'000'000'000;

Entrant entrantOf(const std::string& option) {
    constexpr int kWidestName = 200;
    const std::size_t sign = option.find('=');
    const std::string name{trim(std::string_view{option}.substr(0, sign))};
    if (sign == std::string::npos || trim(option.substr(sign + 1)).empty()) {
        throw std::invalid_argument{fmt::format(
            "--bot {} has no command; expected NAME=COMMAND. For a computer player: --rival easy|hard",
            quote(option))};
    }
    if (name.empty() || shortened(name, kWidestName) != name) {
        throw std::invalid_argument{fmt::format(
            "--bot {} has no usable name; expected 1 to {} printable characters before the first =",
            quote(option), kWidestName)};
    }
    return {name, option.substr(sign + 1)};
}

std::vector<Entrant> entrantsOf(const TournamentOptions& options, std::size_t seats) {
    std::vector<Entrant> entrants;
    std::ranges::transform(options.bots, std::back_inserter(entrants), entrantOf);
    std::map<std::string, int> rivals;
    for (const std::string& skill : options.rivals) {
        const int number = ++rivals[skill];
        entrants.push_back({fmt::format("{}bot{}", skill, number > 1 ? std::to_string(number) : ""),
                            skill == "hard" ? game::Skill::Hard : game::Skill::Easy});
    }
    std::set<std::string> names;
    for (const Entrant& entrant : entrants) {
        if (!names.insert(entrant.name).second) {
            throw std::invalid_argument{fmt::format("two players are called {}", quote(entrant.name))};
        }
    }
    if (entrants.size() < seats || entrants.size() > kMostEntrants) {
        throw std::invalid_argument{fmt::format(
            "found {}, and expected {} to {}. Each is a --bot NAME=COMMAND, or a --rival easy|hard.",
            counted(std::ssize(entrants), "player"), seats, kMostEntrants)};
    }
    return entrants;
}

void requireSeats(const game::NamedGame& game, match::Mode mode, std::size_t seats) {
    try {
        match::requireMode(*game.game, mode);
        if (const std::size_t capacity = capacityOf(*game.game, mode); capacity < seats) {
            throw Refusal{Reason::BoardTooSmall, {}, static_cast<long long>(capacity)};
        }
    } catch (const Refusal& refusal) {
        throw std::invalid_argument{fmt::format("{}: {}", game.name, ui::problemOf(refusal))};
    }
}

class Tournament {
public:
    explicit Tournament(const TournamentOptions& options)
        : options_{&options},
          mode_{static_cast<match::Mode>(
              std::ranges::find(match::kModeRules, options.mode, &match::ModeRules::name) -
              match::kModeRules.begin())},
          seats_{mode_ == match::Mode::Solo ? 1 : options.seats},
          seed_{options.seed.empty() ? randomId() % kSeedsShown : seedOf(options.seed)},
          entrants_{entrantsOf(options, seats_)},
          tables_{scheduleOf(entrants_.size(), seats_)},
          standings_{entrants_.size()} {
        if (options.rounds * options.games.size() * tables_.size() > kMostFixtures) {
            throw std::invalid_argument{
                fmt::format("that would be over {} games; give fewer --rounds", kMostFixtures)};
        }
        prepareBoards();
    }

    void play() {
        ResultsFolder folder{options_->folder, options_->replaces};
        writeStandardOutput(fmt::format("{} of {} for {}, with --seed {}\n",
                                        counted(static_cast<long long>(count()), "game"), nameOf(mode_),
                                        counted(std::ssize(entrants_), "player"), seed_));
        std::vector<Played> games(count());
        ProgressCount progress{"Played", count(), "games"};
        inParallel(
            count(), options_->jobs, [&](std::size_t i) { games[i] = playOne(i, folder); },
            [&](std::size_t i) {
                record(i, std::exchange(games[i], {}), folder);
                progress.advance();
            });
        progress.finish();
        const std::vector<Standings::Row> rows = standings_.rows();
        folder.writeStandings(standingsCsv(rows, entrants_, mode_));
        std::string text = '\n' + standingsTable(rows, entrants_, mode_);
        for (const auto& [about, note] : notes_) {
            text += note;
        }
        writeStandardOutput(fmt::format("{}\nEach game's results: {}\nTo watch one: warren replay {}\n", text,
                                        printable(folder.pathOf("results.csv")),
                                        printable(shellPath(folder.pathOf(GameFiles{1, count()}.run())))));
    }

private:
    struct Played {
        /// Each `errors` is cut down to its last line, once it has been written.
        std::vector<SeatResult> seats;
        std::uint64_t fingerprint = 0;
    };

    [[nodiscard]] std::size_t count() const { return boardFor_.size() * tables_.size(); }

    [[nodiscard]] std::uint64_t seedFor(std::string_view use, std::size_t number) const {
        return seedFrom(fmt::format("{} {} {}", seed_, use, number)) % kSeedsShown;
    }

    // A generated game is made anew for each round.
    void prepareBoards() {
        std::vector<std::function<game::NamedGame()>> makers;
        const std::size_t given = options_->games.size();
        for (std::size_t i = 0; i < options_->rounds * given; ++i) {
            const std::string& name = options_->games[i % given];
            const auto generated = isGameFile(name) ? std::nullopt : GeneratedName::parse(name);
            if (i >= given && (!generated || generated->seed)) {
                boardFor_.push_back(boardFor_[i % given]);
                continue;
            }
            boardFor_.push_back(makers.size());
            makers.emplace_back([&name, generated, seed = seedFor("board", i)] {
                return generated ? generated->generate(seed) : findGame(name);
            });
        }
        boards_.resize(makers.size());
        ProgressCount progress{"Prepared", makers.size(), "boards"};
        const auto prepare = [&](std::size_t i) {
            game::NamedGame game = makers[i]();
            requireSeats(game, mode_, seats_);
            boards_[i] = solved(std::move(game));
        };
        inParallel(makers.size(), options_->jobs, prepare, [&](std::size_t /*i*/) { progress.advance(); });
    }

    // All who meet on a board in a round start in the same order of seats, so that it favours nobody.
    [[nodiscard]] Fixture fixtureAt(std::size_t index) const {
        const std::size_t meeting = index / tables_.size();
        const std::size_t round = meeting / options_->games.size();
        return {round + 1,
                &boards_[boardFor_[meeting]],
                mode_,
                tables_[index % tables_.size()],
                (seedFor("order", meeting % options_->games.size()) + round) % seats_,
                seedFor("bots", index)};
    }

    [[nodiscard]] Played playOne(std::size_t index, const ResultsFolder& folder) const {
        GameResult result = playFixture(fixtureAt(index), entrants_, TimeLimit{options_->timeLimit});
        const GameFiles files{index + 1, count()};
        const std::string run = match::writeRunFile(result.record);
        folder.write(files.run(), run);
        for (match::Seat seat = 0; seat < seats_; ++seat) {
            if (std::string& errors = result.seats[seat].errors; !errors.empty()) {
                folder.write(files.errors(seat), errors);
                errors = lastLineIn(errors) + '\n';
            }
        }
        return {std::move(result.seats), seedFrom(run)};
    }

    void record(std::size_t index, const Played& played, ResultsFolder& folder) {
        const Fixture fixture = fixtureAt(index);
        const GameFiles files{index + 1, count()};
        folder.appendResults(resultRows(fixture, played.seats, files));
        standings_.add(fixture, played.seats, played.fingerprint);
        for (match::Seat seat = 0; seat < seats_; ++seat) {
            const SeatResult& result = played.seats[seat];
            std::string& note = notes_[{fixture.table[seat], result.forfeit.has_value()}];
            if (note.empty() && result.forfeit) {
                note = fmt::format("\n{} first forfeited game {} ({}): it {}\n", result.score.name, index + 1,
                                   nameOf(result.forfeit->kind), result.forfeit->why);
                if (!result.errors.empty()) {
                    note += fmt::format("  {} ends: {}", printable(folder.pathOf(files.errors(seat))),
                                        result.errors);
                }
            } else if (note.empty() && result.wasStopped) {
                note = fmt::format("\n{} was first stopped in game {}, at the limit of {} ticks.\n",
                                   result.score.name, index + 1, fixture.board->mostTicks);
            }
        }
    }

    const TournamentOptions* options_;
    match::Mode mode_;
    std::size_t seats_;
    std::uint64_t seed_;
    std::vector<Entrant> entrants_;
    std::vector<Table> tables_;
    std::vector<Board> boards_;
    /// For each round, and each GAME in it: its place in `boards_`.
    std::vector<std::size_t> boardFor_;
    Standings standings_;
    /// By entrant: on their first game that was stopped, and then on their first forfeit.
    std::map<std::pair<std::size_t, bool>, std::string> notes_;
};

}  // namespace

ExitStatus tournament(const TournamentOptions& options) {
    Tournament{options}.play();
    return ExitStatus::Done;
}

}  // namespace warren::client
