#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/support/clients.hpp"

namespace warren::test {

/// The word after the first `label` in `text`, without a full stop.
std::string wordAfter(const std::string& text, const std::string& label);

/// Text clients called ada, bo, cy... seated in that order in one room of `game`.
class Table {
public:
    Table(std::shared_ptr<const game::Game> game, std::string mode, std::size_t players);

    [[nodiscard]] FakeServer& server() { return server_; }
    [[nodiscard]] const std::string& code() const { return code_; }
    [[nodiscard]] rooms::Room& room() { return *server_.app().rooms().find(code_); }
    [[nodiscard]] TextClient& operator[](std::size_t seat) { return *clients_.at(seat); }
    [[nodiscard]] const std::string& token(std::size_t seat) const { return tokens_.at(seat); }

    std::string seatAnother();
    void drop(std::size_t seat) { clients_.at(seat).reset(); }
    /// Starts the game, and lets any countdown pass.
    void start();
    /// Plays the keys at the fastest pace allowed, and returns all that the player was sent.
    std::string play(std::size_t seat, std::string_view keys);

    /// The seats' status line, with single spaces.
    [[nodiscard]] std::string status();
    [[nodiscard]] std::string frameOf(std::size_t seat);

private:
    FakeServer server_;
    std::vector<std::unique_ptr<TextClient>> clients_;
    std::vector<std::string> tokens_;
    std::string code_;
    std::string mode_;
};

}  // namespace warren::test
