#pragma once

#include <list>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "server/app/session.hpp"

namespace warren::app {

/// Those who are in one room, or in none, and what they have yet to be told. Each thing is posted once,
/// whatever their number, and each member is told in their own time. So a crowd takes no long pass of the
/// loop, and a slow reader holds up nobody and needs no buffer of their own.
class Audience : public std::enable_shared_from_this<Audience> {
public:
    /// Beyond this many, the older half is forgotten, and whoever had yet to read it is told so.
    static constexpr std::size_t kMostPosts = 512;

    struct Post {
        /// A notice, or something that only a full screen shows, or a game's start or end.
        std::variant<Notice, rooms::GraceEnded, rooms::Started, rooms::Ended> what;
        /// For a notice that those who have muted its source are spared.
        std::optional<players::Person> source = std::nullopt;
        /// The source knows already.
        bool skipsSource = false;
    };

    /// Null for the lobby.
    explicit Audience(Room* room) : room_{room} {}

    /// A member hears only of what is posted from now on.
    void add(Session& session);
    /// Whoever calls this must hold the audience, which its members otherwise keep alive.
    void remove(Session& session);
    /// Removes all.
    void dissolve();
    [[nodiscard]] std::size_t size() const { return members_.size(); }
    [[nodiscard]] Room* room() const { return room_; }

    void post(Post post);
    /// All but `actor`, who may be null, must draw it anew.
    void noteWorldChange(Session* actor);
    /// The room has closed. It is kept here until all have been told why.
    void close(std::unique_ptr<Room> room, Eviction why);
    [[nodiscard]] const std::optional<Eviction>& closing() const { return closing_; }

    [[nodiscard]] bool hasNewsFor(const Session& member) const {
        const Membership& own = member.membership();
        return own.nextPost != endOfPosts_ || own.worldChanges != worldChanges_ || closing_;
    }
    /// Tells them all that is new, apart from a closing. False if they fell behind first and `insists` is
    /// unset.
    bool tell(Session& member, bool insists);

    /// A member who has not had their turn since the last news; null once all have.
    [[nodiscard]] Session* takeNextInTurn();
    /// Whether a pass over the members is waiting, for whoever arranges those.
    bool isQueued = false;

private:
    void tell(Session& member, const Post& post, std::uint64_t number) const;
    void skipTo(Session& member, std::uint64_t post) const;
    void noteCaughtUp();

    std::uint64_t endOfPosts_ = 0;
    std::uint64_t worldChanges_ = 0;
    std::optional<Eviction> closing_;
    Room* room_;
    std::unique_ptr<Room> closedRoom_;
    /// The next in turn comes first.
    std::list<Session*> members_;
    std::size_t turnsLeft_ = 0;
    /// The last ones, up to `endOfPosts_`.
    std::vector<Post> posts_;
    /// How many members have posts to read. At none, the posts are freed.
    std::size_t readersLeft_ = 0;
    /// The number of the last start's post.
    std::uint64_t lastStart_ = 0;
    /// The number after the last start's or end's.
    std::uint64_t afterLastPhase_ = 0;
};

}  // namespace warren::app
