#include "server/ui/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "common/text.hpp"
#include "server/ui/wording/editor.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {
namespace {

/// What follows the command's word.
using Arguments = std::string_view;

constexpr int kMostRunsListed = 100;

// A game's name may hold spaces, so the other arguments are taken from the end.
bool takeLastWord(Arguments& text, std::string_view word) {
    const std::size_t space = text.rfind(' ');
    if (space == std::string_view::npos || lowered(text.substr(space + 1)) != word) {
        return false;
    }
    text = trim(text.substr(0, space));
    return true;
}

std::optional<match::Mode> takeMode(Arguments& text) {
    for (const match::Mode mode : match::kSharedModes) {
        if (takeLastWord(text, nameOf(mode))) {
            return mode;
        }
    }
    return std::nullopt;
}

app::OpenRoom parsePlay(Arguments text, const game::Catalogue& catalogue) {
    const bool isWholeName = std::ranges::count(catalogue.games(), text, &game::NamedGame::name) > 0;
    const bool isPrivate = !isWholeName && takeLastWord(text, "private");
    return {std::string{text}, match::Mode::Solo, isPrivate};
}

app::OpenRoom parseHost(Arguments text, const game::Catalogue& /*catalogue*/) {
    const bool isPrivate = takeLastWord(text, "private");
    if (const std::optional<match::Mode> mode = takeMode(text)) {
        return {std::string{text}, *mode, isPrivate};
    }
    throw ParseError{"Which game, and which mode? Type: host GAME coop|versus|race [private]"};
}

app::HostWithBots parseTry(Arguments text, const game::Catalogue& /*catalogue*/) {
    const bool isHard = takeLastWord(text, "hard");
    std::ignore = isHard || takeLastWord(text, "easy");
    const std::size_t space = text.rfind(' ');
    const std::optional<std::size_t> bots =
        space == Arguments::npos ? std::nullopt : parseNumber<std::size_t>(text.substr(space + 1));
    text = bots ? trim(text.substr(0, space)) : text;
    const std::optional<match::Mode> mode = takeMode(text);
    if (!mode || bots == 0U || bots >= match::kSeats) {
        throw ParseError{"Type: try GAME coop|versus|race [1-7] [easy|hard]"};
    }
    // An arena is dull for two.
    return {{std::string{text}, *mode},
            bots.value_or(*mode == match::Mode::Versus ? 3 : 1),
            isHard ? game::Skill::Hard : game::Skill::Easy};
}

app::Publish parsePublish(Arguments text, const game::Catalogue& /*catalogue*/) {
    std::optional<bool> isListed;
    if (takeLastWord(text, "unlisted")) {
        isListed = false;
    } else if (takeLastWord(text, "listed")) {
        isListed = true;
    }
    return {std::string{text}, isListed};
}

app::ListPublished parsePublished(Arguments text, const game::Catalogue& /*catalogue*/) {
    app::ListPublished command;
    while (!text.empty()) {
        const std::string word = lowered(takeWord(text));
        if (const auto* order = std::ranges::find(kOrderWords, word); order != kOrderWords.end()) {
            command.order = static_cast<storage::PublishedPage::Order>(order - kOrderWords.begin());
        } else if (command.page = parseNumber<int>(word).value_or(0); command.page < 1) {
            throw ParseError{"Type: published [newest|popular|mine] [PAGE]"};
        }
    }
    return command;
}

app::ChooseGame parseGame(Arguments text, const game::Catalogue& /*catalogue*/) {
    const std::optional<match::Mode> mode = takeMode(text);
    return {std::string{text}, mode};
}

app::Practise parsePractise(Arguments text, const game::Catalogue& /*catalogue*/) {
    const std::size_t space = text.rfind(' ');
    const std::optional<long long> level =
        space == Arguments::npos ? std::nullopt : parseNumber<long long>(text.substr(space + 1));
    if (!level) {
        throw ParseError{"Which game, and which of its levels? Type: practise GAME LEVEL"};
    }
    return {std::string{trim(text.substr(0, space))}, *level};
}

app::RevokeKey parseRevoke(Arguments text, const game::Catalogue& /*catalogue*/) {
    const std::optional<long long> number = parseNumber<long long>(text);
    if (!number) {
        throw ParseError{"Which key? Give its number, as 'devices' lists it."};
    }
    return {*number};
}

app::AddBot parseBot(Arguments text, const game::Catalogue& /*catalogue*/) {
    const std::string skill = lowered(text);
    if (!skill.empty() && skill != "easy" && skill != "hard") {
        throw ParseError{"A computer player is easy or hard."};
    }
    return {skill == "hard" ? game::Skill::Hard : game::Skill::Easy};
}

template <long long Direction>
app::Seek parseSteps(Arguments text, const game::Catalogue& /*catalogue*/) {
    const std::optional<int> steps = text.empty() ? 1 : parseNumber<int>(text);
    if (!steps || *steps < 0) {
        throw ParseError{"How many steps? Give a number."};
    }
    return {Direction * *steps};
}

app::SetSpeed parseSpeed(Arguments text, const game::Catalogue& /*catalogue*/) {
    const double factor = parseNumber<double>(text.substr(0, text.find('x'))).value_or(0);
    if (!(factor > 0)) {
        throw ParseError{"How fast? Give a number from 0.25 to 32."};
    }
    return {factor};
}

// Above 0. A number with too many digits for an int is still a number, and over any limit.
std::optional<int> countIn(Arguments text) {
    if (text.find_first_not_of("0123456789") != Arguments::npos ||
        text.find_first_not_of('0') == Arguments::npos) {
        return std::nullopt;
    }
    return parseNumber<int>(text).value_or(std::numeric_limits<int>::max());
}

app::ListRuns parseRuns(Arguments text, const game::Catalogue& /*catalogue*/) {
    return {std::min(countIn(text).value_or(app::ListRuns{}.most), kMostRunsListed)};
}

/// For a command that takes no arguments. `Members` are its members' values.
template <typename Typed, auto... Members>
Typed bare(Arguments /*text*/, const game::Catalogue& /*catalogue*/) {
    return {Members...};
}

/// For a command whose first member is the rest of the line.
template <typename Typed, auto... Members>
Typed withText(Arguments text, const game::Catalogue& /*catalogue*/) {
    return {std::string{text}, Members...};
}

struct Syntax {
    std::string_view word;
    /// In brackets if they may be left out.
    std::string_view arguments;
    /// Empty to leave it out of the help.
    std::string_view purpose;
    app::Availability available{};
    /// Null for a word that never reaches the application.
    app::Command (*parse)(Arguments, const game::Catalogue&) = nullptr;
};

template <auto Parse>
constexpr Syntax command(std::string_view word, std::string_view arguments, std::string_view purpose) {
    using Typed = std::invoke_result_t<decltype(Parse), Arguments, const game::Catalogue&>;
    return {word, arguments, purpose, Typed::kAvailable,
            [](Arguments text, const game::Catalogue& catalogue) -> app::Command {
                return Parse(text, catalogue);
            }};
}

// No word is a single letter, so that keys left over from a game do nothing.
constexpr std::array kSyntax{
    command<bare<app::ListGames>>("games", "", "list the games"),
    command<parsePlay>("play", "GAME [private]", "play alone"),
    command<bare<app::PlayNow>>("play now", "", "versus, with whoever is here"),
    command<parseHost>("host", "GAME coop|versus|race [private]", "open a room for 2 to 8"),
    command<parseTry>("try", "GAME MODE [N] [hard]", "play with N computer players"),
    command<bare<app::ListRooms>>("rooms", "", "list the rooms"),
    command<withText<app::EnterRoom>>("join", "CODE", "take a seat in a room"),
    command<withText<app::EnterRoom, true>>("watch", "CODE", "watch a room"),
    command<withText<app::Resume>>("resume", "TOKEN", "take your seat back"),
    command<bare<app::PlayDaily>>("daily", "", "play today's puzzle"),
    command<bare<app::PlayLadder>>("ladder", "", "play a new puzzle that suits you"),
    command<parsePractise>("practise", "GAME LEVEL", "play a level that you have reached"),
    command<parsePractise>("practice", "GAME LEVEL", ""),
    command<bare<app::ListProgress, true>>("progress", "", "show how far you have come"),
    command<withText<app::ReviewRun>>("review", "[RUN]", "show the moves that lost ground"),
    command<withText<app::ListScores, true>>("top", "GAME", "show a game's scores; 'top daily' too"),
    command<withText<app::RaceGhost>>("ghost", "GAME|RUN", "race against its best run, or that one"),
    command<parseRuns>("runs", "[N]", "list the latest finished runs"),
    command<withText<app::WatchRun>>("replay", "RUN", "watch one"),
    command<withText<app::ExportRun>>("export", "RUN", "print one as a file"),
    command<withText<app::Edit>>("edit", "[KIND|GAME|DRAFT]", "draw a level, on a full screen"),
    command<bare<app::ListDrafts>>("drafts", "", "list your drafts"),
    command<withText<app::DiscardDraft>>("discard", "DRAFT", "throw one away"),
    command<parsePublished>("published", "[popular|mine] [PAGE]", "list the games made by players"),
    command<parsePublish>("publish", "NAME [listed|unlisted]", ""),
    command<withText<app::Unpublish>>("unpublish", "GAME", "withdraw one of yours"),
    command<withText<app::ContinueSaved>>("continue", "CODE", ""),
    command<bare<app::Seek>>("pause", "", "stop here"),
    command<bare<app::PlayOn>>("go", "", "play on"),
    command<parseSteps<1>>("next", "[STEPS]", "step forwards"),
    command<parseSteps<-1>>("back", "[STEPS]", "step backwards"),
    command<parseSpeed>("speed", "FACTOR", "from 0.25 to 32"),
    command<bare<app::TakeOver>>("takeover", "", "play on from here, unranked"),
    command<bare<app::StartGame>>("start", "", "start the game, or a rematch"),
    command<parseGame>("game", "GAME [coop|versus|race]", "choose the next game"),
    command<parseBot>("bot", "[easy|hard]", "seat a computer player"),
    command<withText<app::Kick>>("kick", "NAME", "send someone out"),
    command<bare<app::LockRoom>>("lock", "", "let nobody new in"),
    command<bare<app::LockRoom, false>>("unlock", "", "open the room again"),
    command<withText<app::Admit>>("admit", "NAME", "let someone in all the same"),
    command<withText<app::Follow>>("follow", "NAME", "see that player's view"),
    command<bare<app::AskHint>>("hint", "", "the next step of a best route"),
    command<bare<app::Undo>>("undo", "", "take back your last key"),
    command<bare<app::Restart, true>>("retry", "", "start this level again"),
    command<bare<app::Restart>>("restart", "", "start the whole game again"),
    command<bare<app::Leave>>("leave", "", "go back to the lobby"),
    command<withText<app::Rename>>("name", "[NAME]", "choose your name"),
    command<withText<app::ClaimName>>("claim", "[NAME]", "keep your name for good"),
    command<withText<app::LogIn>>("login", "KEY", "take back a name that you claimed"),
    command<bare<app::LinkDevice>>("link", "", "log in on another device"),
    command<bare<app::ListKeys>>("devices", "", "list your keys"),
    command<parseRevoke>("revoke", "N", "withdraw one"),
    command<bare<app::LogOut>>("logout", "", "be a guest again"),
    command<bare<app::ListPeople>>("who", "", "list who is here"),
    command<withText<app::Say>>("say", "TEXT", "talk to them"),
    command<withText<app::Mute>>("mute", "NAME", "stop hearing someone"),
    command<withText<app::Mute, false>>("unmute", "NAME", "hear them again"),
    Syntax{"screen", "", "go full-screen, in telnet", {.needs = app::Needs::Others}},
    Syntax{"json", "1", ""},
    Syntax{"help", "", "show this list"},
    command<bare<app::Quit>>("quit", "", "disconnect"),
};

const Syntax* syntaxOf(std::string_view word) {
    const auto* found = std::ranges::find(kSyntax, lowered(word), &Syntax::word);
    return found == kSyntax.end() ? nullptr : found;
}

// A game that is called "now" or "ladder" could be played before there was such a command, and still can.
std::string_view commandMeantBy(std::string_view word, Arguments text, const game::Catalogue& catalogue) {
    if (lowered(word) != "play" || catalogue.hasName(text)) {
        return word;
    }
    if (lowered(text) == "now") {
        return "play now";
    }
    return lowered(text) == "ladder" ? "ladder" : word;
}

// The other commands of an account are left out until the visitor has one.
bool isOfUse(const Syntax& syntax, const app::Visitor& visitor) {
    const bool isForGuests = syntax.word == "claim" || syntax.word == "login";
    return visitor.offers(syntax.available) &&
           (syntax.available.needs != app::Needs::Accounts || isForGuests == !visitor.player().hasShownKey);
}

std::string_view slashFor(const app::Session& session) {
    return session.isPlaying() ? "/" : "";
}

std::string usageOf(const auto& syntax, const app::Session& session) {
    return std::string{trim(fmt::format("{}{} {}", slashFor(session), syntax.word, syntax.arguments))};
}

}  // namespace

std::optional<app::Command> parseCommand(std::string_view line, const app::Visitor& visitor) {
    const std::string_view word = takeWord(line);
    const Syntax* syntax = syntaxOf(commandMeantBy(word, line, visitor.app().catalogue()));
    if (syntax == nullptr) {
        throw ParseError{fmt::format("There is no command {}. Type '{}help' to list them.", quote(word),
                                     slashFor(visitor)),
                         ParseError::Kind::UnknownCommand};
    }
    if (syntax->word == "help") {
        return std::nullopt;
    }
    // A dialect that has this command takes it before it gets here.
    if (syntax->parse == nullptr) {
        throw ParseError{
            syntax->word == "json"
                ? "Bots send the line 'json 1', once, over TCP, SSH or the WebSocket."
                : "That is for telnet and netcat. For a full screen here, run warren without --print."};
    }
    // Before the arguments, which would be no use mending.
    if (!visitor.isIn(syntax->available.scope)) {
        throw ParseError{fmt::format("'{}' works only in {}.", syntax->word, nameOf(syntax->available.scope)),
                         ParseError::Kind::WrongPlace};
    }
    if (line.empty() && !syntax->arguments.empty() && !syntax->arguments.starts_with('[')) {
        throw ParseError{fmt::format("Something is missing. Type: {}", usageOf(*syntax, visitor))};
    }
    return syntax->parse(line, visitor.app().catalogue());
}

// Scripts that have always passed such words must keep working, so they are not refused.
std::string noticeAbout(std::string_view line) {
    const Syntax* syntax = syntaxOf(takeWord(line));
    if (syntax == nullptr || line.empty()) {
        return "";
    }
    if (syntax->arguments.empty()) {
        return fmt::format("Ignored {}: '{}' takes nothing after it.\n", quote(line), syntax->word);
    }
    if (syntax->word == "runs") {
        const std::optional<int> count = countIn(line);
        if (!count) {
            return fmt::format("Ignored {}: 'runs' takes a number from 1 to {}.\n", quote(line),
                               kMostRunsListed);
        }
        return *count > kMostRunsListed ? fmt::format("At most {} runs are listed.\n", kMostRunsListed) : "";
    }
    return "";
}

bool isCommand(std::string_view word) {
    return syntaxOf(word) != nullptr;
}

std::vector<CommandHelp> commandsFor(const app::Visitor& visitor) {
    std::vector<CommandHelp> commands;
    for (const Syntax& syntax : kSyntax) {
        if (!syntax.purpose.empty() && isOfUse(syntax, visitor)) {
            commands.push_back({syntax.word, syntax.arguments, syntax.purpose});
        }
    }
    return commands;
}

std::string helpFor(const app::Visitor& visitor) {
    std::vector<std::pair<std::string, std::string_view>> rows;
    std::size_t width = 0;
    for (const CommandHelp& each : commandsFor(visitor)) {
        width = std::max(width, rows.emplace_back(usageOf(each, visitor), each.purpose).first.size());
    }
    std::string text = visitor.isPlaying() ? plainText(helpFor(visitor.room()->game())) + '\n' : "";
    for (const auto& [usage, purpose] : rows) {
        text += fmt::format("  {:{}}  {}\n", usage, width, purpose);
    }
    return text;
}

}  // namespace warren::ui
