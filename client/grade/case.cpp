#include "client/grade/case.hpp"

#include "server/game/load.hpp"
#include "server/game/playthrough.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::client {
namespace {

bool losesBy(const game::Playthrough& play, game::Action action) {
    game::Playthrough trial = play.clone();
    trial.act(action);
    return trial.outcome() == game::Outcome::Lost;
}

}  // namespace

std::shared_ptr<const game::Game> Case::load() const {
    return game::loadGame(entry, game::MemoryFiles{files});
}

Expectation expectationOf(const Case& tried) {
    match::RunRecord run{{"", tried.load()}, match::Mode::Solo, {0}, {""}, {}};
    const game::Controls& controls = run.game.game->controls();
    game::Playthrough play{*run.game.game};
    Expectation expected;
    for (const char key : tried.keys + controls.bindingOf(game::Action::Quit).key) {
        if (play.outcome() == game::Outcome::Playing) {
            run.events.push_back({{}, match::Event::Kind::Act, 0, controls.actionOf(keyOf(key))});
            play.act(run.events.back().action);
            expected.keys += key;
        }
    }
    expected.outcome = play.outcome();
    ui::writeTranscript(run, [&expected](std::string_view text) { expected.transcript += text; });
    return expected;
}

std::string wanderingKeys(const game::Game& game, std::string_view alphabet, game::Random& random) {
    constexpr long long kStepsToSearch = 40'000;
    const game::Controls& controls = game.controls();
    const auto most = static_cast<std::size_t>(random.between(20, 160));
    game::Playthrough play{game};
    std::string keys;
    while (keys.size() < most && play.outcome() == game::Outcome::Playing) {
        game::SearchBudget budget = game::SearchBudget::ofSteps(kStepsToSearch);
        game::Route route = random.oneIn(2) ? play.search()(budget).route : game::Route{};
        for (int left = random.between(1, 10); left > 0 && play.outcome() == game::Outcome::Playing; --left) {
            const char key = route.empty() ? random.pick(alphabet) : controls.bindingOf(takeFirst(route)).key;
            if (const game::Action action = controls.actionOf(keyOf(key));
                !losesBy(play, action) || random.oneIn(8)) {
                play.act(action);
                keys += key;
            }
        }
    }
    return keys;
}

std::string repeated(std::string_view keys, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) {
        all += keys;
    }
    return all;
}

}  // namespace warren::client
