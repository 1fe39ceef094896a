#include "server/match/run_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <utility>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/file/fields.hpp"
#include "server/game/load.hpp"
#include "server/match/start_match.hpp"
#include "server/runtime/refusal.hpp"
#include "server/runtime/secrets.hpp"

namespace warren::match {
namespace {

using game::LineError;

constexpr std::string_view kMagic = "warren run ";
constexpr std::string_view kFormatVersion = "1";
constexpr std::string_view kChecksum = "checksum ";
constexpr int kLongestGameName = 200;
constexpr int kWidestPlayerName = 32;

// In the order of their enumerations.
constexpr std::array<std::string_view, 4> kModeWords{"solo", "coop", "versus", "race"};
constexpr std::array<std::string_view, 7> kKindWords{"key",  "undo",    "join",  "leave",
                                                     "tick", "abandon", "assist"};
constexpr std::array<std::string_view, 8> kActionWords{"unknown", "left", "right", "up",
                                                       "down",    "quit", "retry", "restart"};

template <typename Enum, std::size_t Count>
Enum takeOneOf(std::string_view& line, const std::array<std::string_view, Count>& words) {
    const std::string_view word = takeWord(line);
    const auto* found = std::ranges::find(words, word);
    if (found == words.end()) {
        throw LineError{quote(word), "one of " + join({words.begin(), words.end()}, ", ")};
    }
    return static_cast<Enum>(found - words.begin());
}

Seat takeSeat(std::string_view& line) {
    return takeOneOf<Seat>(line,
                           std::array<std::string_view, kSeats>{"1", "2", "3", "4", "5", "6", "7", "8"});
}

// Blank lines, and spaces at the ends of lines, do not count: mail and editors change those.
std::string checksumOf(std::span<const game::SourceLine> lines) {
    std::string text;
    for (const game::SourceLine& line : lines) {
        text.append(line.text).append("\n");
    }
    return hashOf(text);
}

class RunReader {
public:
    RunReader() { record_.names.resize(kSeats); }

    void read(std::string_view line) {
        const std::string_view word = line.starts_with('|') ? "|" : takeWord(line);
        if (word == "|" && !path_.empty()) {
            files_[path_].append(line.substr(1)).append("\n");
        } else if (word == "file") {
            path_ = line;
        } else if (word == "game") {
            record_.game.name = shortened(line, kLongestGameName);
        } else if (word == "mode") {
            record_.mode = takeOneOf<Mode>(line, kModeWords);
        } else if (word == "player" || word == "latecomer") {
            readPlayer(word == "player", line);
        } else if (const auto time = parseNumber<std::uint32_t>(word)) {
            readEvent(GameTime{*time}, line);
        } else if (word != "rules" || parseNumber<std::size_t>(line) != kRulesVersion) {
            throw LineError{
                quote(fmt::format("{} {}", word, line)),
                fmt::format("rules {}, game, mode, player, latecomer, file or an event", kRulesVersion)};
        }
    }

    RunRecord finish() {
        const auto unplayable = [](std::string_view why) {
            return LineError{fmt::format("a run that cannot be played ({})", why), "one that Warren saved"};
        };
        try {
            record_.game.game = game::loadFiles(files_);
            std::ignore = replayed(record_, record_.events.size());
        } catch (const game::LoadError& error) {
            throw unplayable(error.what());
        } catch (const Refusal& refusal) {
            throw unplayable(refusal.reason() == Reason::ImpossibleEvent
                                 ? fmt::format("That run is damaged: its event {} could not have happened.",
                                               refusal.number())
                                 : "That run is damaged: its game cannot be played that way.");
        }
        return std::move(record_);
    }

private:
    void readPlayer(bool isFirst, std::string_view line) {
        const Seat seat = takeSeat(line);
        record_.names.at(seat) = shortened(line, kWidestPlayerName);
        if (isFirst && std::ranges::count(record_.firstPlayers, seat) == 0) {
            record_.firstPlayers.push_back(seat);
        }
    }

    void readEvent(GameTime gap, std::string_view line) {
        Event event{record_.events.empty() ? gap : record_.events.back().time + gap};
        event.seat = static_cast<std::uint8_t>(takeSeat(line));
        event.kind = takeOneOf<Event::Kind>(line, kKindWords);
        if (event.kind == Event::Kind::Act) {
            event.action = takeOneOf<game::Action>(line, kActionWords);
        }
        record_.events.push_back(event);
    }

    RunRecord record_;
    game::Files files_;
    std::string path_;
};

}  // namespace

std::string writeRunFile(const RunRecord& record) {
    std::string text =
        fmt::format("{}{}\nrules {}\ngame {}\nmode {}\n", kMagic, kFormatVersion, kRulesVersion,
                    record.game.name, kModeWords.at(static_cast<std::size_t>(record.mode)));
    for (Seat seat = 0; seat < record.names.size(); ++seat) {
        const bool isFirst = std::ranges::count(record.firstPlayers, seat) > 0;
        if (isFirst || !record.names[seat].empty()) {
            text += fmt::format("{} {} {}\n", isFirst ? "player" : "latecomer", digitOf(seat),
                                record.names[seat]);
        }
    }
    for (const auto& [path, content] : record.game.game->files()) {
        text += fmt::format("\nfile {}\n", path);
        for (const std::string_view line : split(content, '\n')) {
            text += fmt::format("|{}\n", line);
        }
    }
    text += '\n';
    GameTime previous{};
    for (const Event& event : record.events) {
        const bool isKey = event.kind == Event::Kind::Act;
        const auto gap =
            std::min<long long>((event.time - std::exchange(previous, event.time)).count(), UINT32_MAX);
        text += fmt::format("{} {} {}{}{}\n", gap, digitOf(event.seat),
                            kKindWords.at(static_cast<std::size_t>(event.kind)), isKey ? " " : "",
                            isKey ? kActionWords.at(static_cast<std::size_t>(event.action)) : "");
    }
    return text + fmt::format("{}{}\n", kChecksum, checksumOf(game::SourceFile{"", text}.lines()));
}

RunRecord readRunFile(const std::string& path, std::string_view bytes) {
    int lineNumber = 1;
    try {
        if (bytes.size() > kLargestRunFile) {
            throw LineError{"a file of more than 64 MB", "a run file"};
        }
        const game::SourceFile file{path, bytes};
        const std::span<const game::SourceLine> lines = file.lines();
        const std::string_view first = lines.empty() ? "" : lines.front().text;
        if (!first.starts_with(kMagic)) {
            throw LineError{lines.empty() ? "an empty file" : quote(first),
                            "a run file, which starts 'warren run 1'"};
        }
        if (first.substr(kMagic.size()) != kFormatVersion) {
            throw LineError{"format " + quote(first.substr(kMagic.size())),
                            "1: a newer Warren may read this"};
        }
        lineNumber = lines.back().number;
        if (!lines.back().text.starts_with(kChecksum)) {
            throw LineError{"the end of the file", "a checksum: the file has been cut short"};
        }
        RunReader reader;
        for (const game::SourceLine& line : lines.subspan(1, lines.size() - 2)) {
            lineNumber = line.number;
            reader.read(line.text);
        }
        lineNumber = lines.back().number;
        if (lines.back().text.substr(kChecksum.size()) != checksumOf(lines.first(lines.size() - 1))) {
            throw LineError{"a checksum that does not fit", "the file as it was saved: it is damaged"};
        }
        return reader.finish();
    } catch (const LineError& error) {
        throw game::LoadError{{game::Severity::Error, path, lineNumber, error.what()}};
    }
}

}  // namespace warren::match
