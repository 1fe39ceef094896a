#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/session/hub.hpp"
#include "server/session/room.hpp"

namespace warren::session {

/// One visitor: who they are and where they sit. It stays the same when they change dialect.
class Session {
public:
    explicit Session(Hub& hub);
    Session(const Session&) = delete;
    Session(Session&&) = delete;
    Session& operator=(const Session&) = delete;
    Session& operator=(Session&&) = delete;
    ~Session();

    [[nodiscard]] Hub& hub() const { return *hub_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Null in the lobby.
    [[nodiscard]] Room* room() const { return room_.get(); }
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }

    // These throw `Refusal`.
    void rename(std::string_view name);
    void play(std::string_view gameName);

    void leave() { room_.reset(); }
    void quit() { hasQuit_ = true; }

private:
    Hub* hub_;
    std::string name_;
    std::unique_ptr<Room> room_;
    bool hasQuit_ = false;
};

}  // namespace warren::session
