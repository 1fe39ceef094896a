#pragma once

#include <functional>

#include "server/match/run.hpp"

namespace warren::app {

/// A draft's level, played by its author in seat 0. It has no room: nothing is saved, and nobody can watch.
class TestPlay {
public:
    /// With `bots` it is versus where the game has that, and otherwise a race. Their thinking is charged to
    /// `payer`. Throws `Refusal` if they do not fit.
    TestPlay(const match::RunContext& context, game::NamedGame game, std::size_t bots,
             const std::string& payer, std::function<void()> onChange);

    [[nodiscard]] const match::Run& run() const { return run_; }
    /// What its clock last had to say, until the next key.
    [[nodiscard]] const std::optional<match::News>& news() const { return news_; }

    void act(game::Action action);
    /// Only alone. Throws `Refusal`.
    void undo();

private:
    void note(const match::Steps& steps);

    std::function<void()> onChange_;
    match::Run run_;
    std::optional<match::News> news_;
};

}  // namespace warren::app
