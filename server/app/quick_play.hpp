#pragma once

#include <string>
#include <vector>

#include "server/app/directory.hpp"
#include "server/app/game_library.hpp"

namespace warren::app {

/// Puts a visitor in a versus room with no choices to make.
class QuickPlay {
public:
    QuickPlay(Directory& directory, OpenRooms& rooms, const GameLibrary& games, const Alarms& clock)
        : directory_{&directory}, rooms_{&rooms}, games_{&games}, clock_{&clock} {}

    void handle(Session& session, const PlayNow& command);

private:
    void enter(Session& session, Room& room);
    /// Null if there is none.
    [[nodiscard]] Room* roomFor(const players::Person& person) const;
    /// The arenas in turn. Throws `Refusal`.
    [[nodiscard]] const game::NamedGame& nextGame();

    Directory* directory_;
    OpenRooms* rooms_;
    const GameLibrary* games_;
    const Alarms* clock_;
    /// The code of the room that was last set to start.
    std::string filling_;
    std::size_t turn_ = 0;
};

}  // namespace warren::app
