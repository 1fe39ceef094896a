// Plays a file twice: "play print|curses FILE".
#include <iostream>
#include <string>
#include <vector>

#include "game.hpp"
#include "interface_type.hpp"

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv, std::next(argv, argc));
    Game game{arguments.at(2), arguments.at(1) == "curses" ? InterfaceType::Curses : InterfaceType::Print};
    game.run();
    game.run();
    std::cout << "host goes on\n";
    return 0;
} catch (const std::runtime_error& error) {
    std::cout << "caught: " << error.what() << '\n';
    return 0;
}
