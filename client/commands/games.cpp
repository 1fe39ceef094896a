#include <iostream>

#include "client/commands/commands.hpp"
#include "client/commands/support.hpp"

namespace warren::client {

ExitStatus games() {
    for (const std::string& line : bundledGames().table()) {
        std::cout << line << '\n';
    }
    return ExitStatus::Done;
}

}  // namespace warren::client
