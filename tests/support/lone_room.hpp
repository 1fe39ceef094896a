#pragma once

#include <algorithm>
#include <iterator>

#include "server/rooms/room.hpp"
#include "tests/support/fake_runtime.hpp"
#include "tests/support/games.hpp"

namespace warren::test {

/// Why `action` is refused; nothing if it is not.
[[nodiscard]] std::optional<Reason> reasonOf(const auto& action) {
    try {
        action();
        return std::nullopt;
    } catch (const Refusal& refusal) {
        return refusal.reason();
    }
}

/// One room with no server around it, and the events that it has returned. Player n sits in seat n - 1.
class LoneRoom {
public:
    LoneRoom(std::shared_ptr<const game::Game> game, match::Mode mode, std::size_t players)
        : room_{context_, "CODE", rooms::RestoredRoom{{{{"game", std::move(game)}, mode}}}} {
        while (room_.seating().occupants().size() < players) {
            join();
        }
        events_.clear();
    }

    [[nodiscard]] static players::PlayerId playerIn(match::Seat seat) { return players::PlayerId{seat + 1}; }
    [[nodiscard]] rooms::Room* operator->() { return &room_; }
    [[nodiscard]] const match::Match& match() const { return room_.run()->match(); }
    [[nodiscard]] const players::BotNames& names() const { return names_; }

    void note(const rooms::RoomEvents& events) {
        events_.insert(events_.end(), events.begin(), events.end());
    }
    void wait(Duration time) { runtime_.wait(time); }
    void leave(match::Seat seat) { note(room_.leave(playerIn(seat))); }

    void join() {
        const match::Seat seat = room_.seating().firstFreeSeat();
        note(room_.join({playerIn(seat), std::string{"player"} + match::digitOf(seat)}, "hash"));
    }

    /// Starts the game, and lets any countdown pass.
    void start() {
        note(room_.start());
        wait(std::chrono::seconds{room_.setup().mode >= match::Mode::Versus ? 3 : 0});
    }

    /// All at once.
    void press(match::Seat seat, std::string_view keys, match::Keyboard keyboard = match::Keyboard::Line) {
        for (const char key : keys) {
            note(room_.play(seat, room_.game().controls().actionOf(keyOf(key)), keyboard));
        }
    }

    /// At the fastest pace allowed.
    void play(match::Seat seat, std::string_view keys) {
        for (const char key : keys) {
            press(seat, {&key, 1});
            wait(match::kPace);
        }
    }

    template <typename Event>
    [[nodiscard]] std::vector<Event> all() const {
        std::vector<Event> found;
        for (const rooms::RoomEvent& event : events_) {
            if (const auto* wanted = std::get_if<Event>(&event)) {
                found.push_back(*wanted);
            }
        }
        return found;
    }

    [[nodiscard]] std::vector<match::News> news() const {
        std::vector<match::News> found;
        for (const rooms::Played& played : all<rooms::Played>()) {
            std::ranges::copy(played.step.effect.news, std::back_inserter(found));
        }
        return found;
    }

    [[nodiscard]] std::string frameOf(match::Seat seat) const {
        Frame frame;
        match().draw(frame, seat, game::Camera::Exact);
        std::string text;
        appendText(text, frame);
        return text;
    }

private:
    FakeRuntime runtime_;
    players::BotNames names_;
    rooms::RoomContext context_{
        {&runtime_.alarms(), &runtime_}, runtime_.calendar(), &names_, [this](rooms::Room& room) {
            note(room.advance());
        }};
    rooms::Room room_;
    rooms::RoomEvents events_;
};

}  // namespace warren::test
