#include "server/game/generate.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "common/text.hpp"
#include "server/game/kind.hpp"

namespace warren::game {
namespace {

// Stands in for a seed whose every draft is rejected. The tests pin its games, so it cannot fail too.
constexpr std::uint64_t kReserveSeed = 0;

auto generatorOf(std::string_view kind) {
    for (const GameKind* known : builtInKinds()) {
        if (known->name == kind && known->generate != nullptr) {
            return known->generate;
        }
    }
    throw std::invalid_argument{
        fmt::format("{} is not a kind of game; expected {}", quote(kind), join(generatedKinds(), " or "))};
}

// The last line of a generated file: the FNV-1a hash of all before it.
std::string sealOf(std::string_view text) {
    std::uint32_t hash = 0x811c9dc5;
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x01000193;
    }
    return fmt::format("# Checksum: {:08x}\n", hash);
}

}  // namespace

std::vector<std::string> generatedKinds() {
    std::vector<std::string> kinds;
    for (const GameKind* kind : builtInKinds()) {
        if (kind->generate != nullptr) {
            kinds.emplace_back(kind->name);
        }
    }
    return kinds;
}

GeneratedGame generateGame(std::string_view kind, std::uint64_t seed, Difficulty difficulty) {
    const auto generate = generatorOf(kind);
    if (difficulty < Difficulty::Easy || difficulty > Difficulty::Hard) {
        throw std::invalid_argument{"the difficulty must be easy, normal or hard"};
    }
    for (const std::uint64_t tried : {seed, kReserveSeed}) {
        // Otherwise a seed's three games would share their first choices.
        Random random{tried ^ (static_cast<std::uint64_t>(difficulty) * 0x9e3779b97f4a7c15)};
        if (std::optional<GeneratedGame> game = generate(random, difficulty)) {
            for (auto& [path, text] : game->files) {
                text += fmt::format("# Made by: warren generate {} --seed {} --difficulty {}\n", kind, tried,
                                    nameOf(difficulty));
                text += sealOf(text);
            }
            return std::move(*game);
        }
    }
    throw std::logic_error{"the reserve seed makes no game"};
}

// Only the first two kinds, since a third would change every puzzle that has been shared by name.
GeneratedGame generateRung(int rung, std::uint64_t seed) {
    constexpr int kMostTries = 20;
    Random random{seed};
    for (int tries = 0; tries < kMostTries; ++tries) {
        const auto generate = builtInKinds()[random.oneIn(2) ? 0 : 1]->generateRung;
        if (std::optional<GeneratedGame> game = generate(random, std::min(rung, kHardestRung))) {
            return std::move(*game);
        }
    }
    throw Refusal{Reason::PuzzleNotMade};
}

bool isAsGenerated(std::string_view text) {
    const std::size_t lastComment = text.rfind('#');
    return lastComment != std::string_view::npos &&
           text.substr(lastComment) == sealOf(text.substr(0, lastComment));
}

}  // namespace warren::game
