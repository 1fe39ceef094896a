#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "server/game/kind.hpp"
#include "server/game/orbs/game.hpp"
#include "server/game/portals/game.hpp"

namespace warren::game {

// A new kind of game is added here, and nowhere else outside its own folder.
GameKinds builtInKinds() {
    static const std::array kKinds{&orbs::kind(), &portals::kind()};
    return kKinds;
}

std::vector<std::string> editedKinds() {
    std::vector<std::string> names;
    for (const GameKind* kind : builtInKinds()) {
        if (kind->newDraft != nullptr) {
            names.emplace_back(kind->name);
        }
    }
    return names;
}

std::unique_ptr<Draft> newDraft(std::string_view kind, const std::string& entry) {
    for (const GameKind* known : builtInKinds()) {
        if (known->newDraft != nullptr && known->name == lowered(kind)) {
            return known->newDraft(*known, entry);
        }
    }
    return nullptr;
}

std::unique_ptr<Draft> importPicture(const std::string& path, std::string_view bytes) {
    const auto reads = [](const GameKind* kind) { return kind->importPicture != nullptr; };
    return (*std::ranges::find_if(builtInKinds(), reads))->importPicture(path, bytes);
}

}  // namespace warren::game
