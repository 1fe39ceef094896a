#include "tests/support/games.hpp"

#include <fmt/core.h>

namespace warren::test {

game::LoadResult readText(const std::string& text, Files others) {
    others["game.txt"] = text;
    return game::readGame("game.txt", game::MemoryFiles{std::move(others)});
}

std::shared_ptr<const game::Game> gameOf(const std::string& text, Files others) {
    others["game.txt"] = text;
    return game::loadGame("game.txt", game::MemoryFiles{std::move(others)});
}

std::shared_ptr<const game::Game> campaignOf(Size viewport, const std::vector<std::string>& levels) {
    std::string text = fmt::format("{} {}\n{}\n", viewport.height, viewport.width, levels.size());
    Files files;
    for (const std::string& level : levels) {
        const std::string name = fmt::format("level{}.txt", files.size() + 1);
        text += name + '\n';
        files[name] = level;
    }
    return gameOf(text, std::move(files));
}

game::Catalogue smallCatalogue() {
    return game::Catalogue{{
        {"demo", game::loadGame(WARREN_GAME_FILES "/demo_game1.txt")},
        {"line", gameOf("# The line\n1 4\n\nA B 0 0\nI 0 3\n")},
        {"slash", gameOf("1 4\n? / w s q\nA B 0 0\nI 0 3\n")},
    }};
}

Play::Play(std::shared_ptr<const game::Game> game) : game_{std::move(game)}, world_{*game_} {}

ui::Response Play::keys(std::string_view keys) {
    ui::Response response;
    for (const char key : keys) {
        if (outcome() != game::Outcome::Playing) {
            throw std::logic_error{"a key after the game's end"};
        }
        using match::Feedback;
        const bool changed = world_.act(game_->controls().actionOf(keyOf(key)));
        const Feedback feedback =
            std::array{Feedback::Frame, Feedback::Won, Feedback::Lost, Feedback::Quit}.at(
                static_cast<std::size_t>(outcome()));
        response = ui::responseTo(
            {changed, changed ? feedback : Feedback::Ignored, world_.state().player.score}, *game_);
    }
    return response;
}

std::string Play::text() const {
    Frame frame;
    world_.draw(frame);
    std::string text;
    appendText(text, frame);
    return text;
}

std::string Play::row(int y) const {
    Frame frame;
    world_.draw(frame);
    const int width = frame.grid.window().size.width;
    return std::string{frame.grid.glyphs().substr(Size{y, width}.area(), static_cast<std::size_t>(width))};
}

}  // namespace warren::test
