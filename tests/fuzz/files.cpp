#include "common/text.hpp"
#include "server/game/file/source_file.hpp"
#include "server/game/load.hpp"
#include "server/game/playthrough.hpp"
#include "server/match/run_file.hpp"
#include "server/runtime/secrets.hpp"
#include "server/ui/wording/wording.hpp"
#include "tests/fuzz/targets.hpp"

namespace warren::fuzz {
namespace {

void playALittle(const game::Game& game) {
    using game::Action;
    game::Playthrough play{game};
    for (const Action action : {Action::Up, Action::Left, Action::Up, Action::Down, Action::Right}) {
        if (play.outcome() == game::Outcome::Playing) {
            play.act(action);
        }
    }
    Frame frame;
    play.draw(frame);
    requirePrintable(frame);
}

// Without this, hardly any input would get past the checksum.
std::string withChecksum(std::string_view input) {
    const game::SourceFile file{"", input};
    std::string text;
    for (const game::SourceLine& line : file.lines()) {
        text.append(line.text).append("\n");
    }
    return text + "checksum " + hashOf(text) + '\n';
}

}  // namespace

void gameFile(std::string_view input) {
    game::Files files;
    for (const std::string_view part : split(input, '\f')) {
        const std::string_view name = files.empty() ? "" : part.substr(0, part.find('\n'));
        files.emplace(files.empty() ? game::kEntryFile : name, part.substr(name.size()));
    }
    const game::LoadResult result =
        game::readGame(std::string{game::kEntryFile}, game::MemoryFiles{files}, game::Severity::Warning);
    require(result.game || !result.problems.empty(), "a refusal has a reason");
    for (const game::Problem& problem : result.problems) {
        requirePrintable(describe(problem));
    }
    if (result.game) {
        playALittle(*result.game);
        const game::Files saved = result.game->files();
        require(game::loadFiles(saved)->files() == saved, "a game's saved form loads as the same game");
        require(game::loadFiles(game::loadDraft(files)->files())->files() == saved,
                "the editor writes the game that it read");
    }
}

void picture(std::string_view input) {
    std::unique_ptr<game::Draft> draft;
    try {
        draft = game::importPicture("picture", input);
    } catch (const game::LoadError& error) {
        requirePrintable(error.what());
        return;
    }
    playALittle(*game::loadFiles(draft->files()));
}

void runFile(std::string_view input) {
    for (const std::string& bytes : {std::string{input}, withChecksum(input)}) {
        match::RunRecord run;
        try {
            run = match::readRunFile("run", bytes);
        } catch (const game::LoadError& error) {
            requirePrintable(error.what());
            continue;
        }
        ui::writeTranscript(run, [](std::string_view text) { requirePrintable(text); });
        require(match::readRunFile("again", writeRunFile(run)).events.size() == run.events.size(),
                "a run that was read can be saved and read again");
    }
}

}  // namespace warren::fuzz
