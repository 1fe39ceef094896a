#pragma once

#include <map>
#include <memory>
#include <string>

#include "server/game/game.hpp"
#include "server/session/saving/store.hpp"

namespace warren::session {

/// Games by the hash of their content, so that what was saved does not depend on any file.
class GameShelf {
public:
    explicit GameShelf(Store& store) : store_{&store} {}

    /// Returns its hash, having made sure that the store has it.
    std::string keep(const std::shared_ptr<const game::Game>& game);
    /// Throws `StoreError`.
    [[nodiscard]] std::shared_ptr<const game::Game> withHash(const std::string& hash);

private:
    using Weak = std::weak_ptr<const game::Game>;

    void remember(const std::shared_ptr<const game::Game>& game, const std::string& hash);

    Store* store_;
    std::map<Weak, std::string, std::owner_less<>> hashes_;
    std::map<std::string, Weak> games_;
};

}  // namespace warren::session
