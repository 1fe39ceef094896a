#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/game.hpp"
#include "server/game/random.hpp"

namespace warren::client {

/// A game and keys to try a program with.
struct Case {
    /// Within its rule.
    std::string name;
    /// Clean, as a course would give them.
    game::Files files;
    /// If they do not end the game, the quit key follows. Any after its end are left out.
    std::string keys;
    std::string entry{game::kEntryFile};

    [[nodiscard]] std::shared_ptr<const game::Game> load() const;
};

struct Rule {
    std::string_view name;
    std::string_view statement;
    std::vector<Case> cases;
};

/// What Warren does with a case.
struct Expectation {
    /// They end the game exactly.
    std::string keys;
    std::string transcript;
    game::Outcome outcome = game::Outcome::Playing;
};

[[nodiscard]] Expectation expectationOf(const Case& tried);

/// Keys that mix the solver's routes with random ones from `alphabet`, so that they get far, and by odd ways.
[[nodiscard]] std::string wanderingKeys(const game::Game& game, std::string_view alphabet,
                                        game::Random& random);

[[nodiscard]] std::string repeated(std::string_view keys, int times);

}  // namespace warren::client
