#include "server/game/generator.hpp"

#include <fmt/core.h>

namespace warren::game {

std::string inventTitle(Random& random, std::string_view noun) {
    constexpr std::array kAdjectives{"Amber",  "Ashen",     "Bitter", "Brazen",   "Copper",  "Crooked",
                                     "Dusty",  "Forgotten", "Frozen", "Gilded",   "Hollow",  "Jealous",
                                     "Lonely", "Midnight",  "Mossy",  "Restless", "Scarlet", "Silent",
                                     "Sleepy", "Stubborn",  "Sunken", "Thorny",   "Velvet",  "Wintry"};
    return fmt::format("The {} {}", random.pick(kAdjectives), noun);
}

}  // namespace warren::game
