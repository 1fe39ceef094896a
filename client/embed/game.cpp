#include "client/embed/game.hpp"

#include <csignal>
#include <iostream>
#include <tuple>

#include "client/curses/curses_controller.hpp"
#include "client/embed/game.h"
#include "client/local_play.hpp"
#include "client/visit.hpp"

struct __attribute__((visibility("hidden"))) Game::Loaded {
    warren::game::NamedGame game;
    InterfaceType interfaceType;
};

Game::Game(const std::string& filename, InterfaceType interfaceType)
    : loaded_{std::make_shared<const Loaded>(Loaded{warren::client::gameInFile(filename), interfaceType})} {}

// NOLINTNEXTLINE(readability-make-member-function-const): the signature is part of the ABI.
void Game::run() {
    using namespace warren::client;
    try {
        const warren::Goodbye goodbye =
            playLocally(loaded_->game, chooseDisplay(loaded_->interfaceType == InterfaceType::Print),
                        PrintController::Stdin::Shared);
        if (goodbye.reason != warren::CloseReason::Done) {
            throw std::runtime_error{goodbye.message};
        }
    } catch (const Interrupted& interrupted) {
        // Ctrl-C was meant for the game. Any other signal was meant for the host, whose handler is back.
        if (interrupted.signal() != SIGINT) {
            std::ignore = std::raise(interrupted.signal());
        }
    }
}

int playGame(const char* filename) {
    if (filename == nullptr) {
        std::cerr << "playGame: error: the file name is NULL\n";
        return 0;
    }
    try {
        Game{filename, InterfaceType::Print}.run();
        return 1;
    } catch (const std::bad_alloc&) {
        std::cerr << "playGame: error: out of memory\n";
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 0;
    }
}
