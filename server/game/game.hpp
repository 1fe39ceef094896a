#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "common/frame.hpp"
#include "common/interface.hpp"
#include "server/game/controls.hpp"

namespace warren::game {

enum class Outcome : std::uint8_t { Playing, Won, Lost, Quit };

/// What the transcript shows for one key: a frame or not, then some whole lines.
struct Response {
    bool showsFrame = true;
    std::string text;
};

/// A game in progress. It must not outlive the `Game` that started it.
class World : public Interface {
public:
    /// Only while the outcome is `Playing`.
    virtual Response act(Action action) = 0;
    [[nodiscard]] virtual Outcome outcome() const = 0;

    /// Sets the frame's header, grid and focus.
    virtual void draw(Frame& frame) const = 0;
    /// What full-screen play adds to the status lines; may be empty.
    [[nodiscard]] virtual std::string note() const = 0;
};

struct LegendEntry {
    Cell symbol;
    std::string meaning;
};

/// What menus and help screens say about a game.
struct Description {
    std::string kind;
    /// The file's first comment; may be empty.
    std::string title;
    std::string size;
    std::vector<std::string> rules;
    std::vector<LegendEntry> legend;
};

/// A loaded game file. It never changes, so all who play it share one.
class Game : public Interface {
public:
    [[nodiscard]] virtual const Description& description() const = 0;
    [[nodiscard]] virtual const Controls& controls() const = 0;
    [[nodiscard]] virtual std::unique_ptr<World> start() const = 0;
};

}  // namespace warren::game
