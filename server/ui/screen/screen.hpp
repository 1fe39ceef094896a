#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/frame.hpp"
#include "server/app/app.hpp"
#include "server/app/commands.hpp"
#include "server/ui/line_editor.hpp"
#include "server/ui/ui.hpp"

namespace warren::ui {

/// A line being typed.
struct Question {
    /// Takes the answer, which may be empty. Returns a sentence to show, or none, or throws `Refusal`.
    using Accept = std::function<std::string(std::string_view)>;

    std::string label;
    // One of these two is null.
    std::function<app::Command(std::string)> makeCommand;
    Accept accept;
    /// For a text field, which scrolls by itself.
    bool isShownWhole = false;
    LineEditor answer{};
    /// The answer is only a suggestion so far, which typing replaces.
    bool isSuggested = false;
};

/// Asked before something that cannot be taken back. Only `y` agrees: a held key, a second Enter or a stray
/// line of text is unlikely to bring one next.
struct Confirmation {
    std::string question;
    std::function<void()> proceed;
};

/// The bottom of every screen: a caption, a line of keys, and the last rows of chat and news.
struct FooterArea {
    /// Stands in for the caption until the next key.
    Line message;
    /// Stands in for the keys.
    std::shared_ptr<Question> question;
    /// Stands in for both.
    std::unique_ptr<Confirmation> confirmation;
    std::vector<Line> chat;
    /// How many rows the last message of `chat` has.
    std::ptrdiff_t rowsOfLast = 0;

    void addChat(std::string_view text, Style style);
    /// One that takes several rows, and so may not have been shown whole.
    [[nodiscard]] bool hasLongMessage() const;
    /// As many as a terminal of the usual height has to spare under that frame, and at least one.
    [[nodiscard]] static std::size_t chatRowsUnder(const Frame& frame);
    /// Takes exactly `chatRows` for chat, so that the screen above does not jump. Of a message that
    /// needs more, it shows the start, which says whose it is.
    void draw(Frame& frame, const Line& caption, const Line& keys, std::size_t chatRows) const;
    /// The same, with no rows for chat until there is some.
    void draw(Frame& frame, const Line& caption, const Line& keys) const {
        draw(frame, caption, keys, chat.empty() ? 0 : chatRowsUnder(frame));
    }
};

/// What the next frame must draw anew.
enum class PendingRedraw : std::uint8_t { Nothing, World, Everything };

/// A finger or a mouse on a row of a frame's body.
struct Tap {
    int row = 0;
    /// What the row said, since the menu may have changed under the finger.
    std::string label;
};

/// A finger or a mouse on a cell of a frame's grid.
struct Pointer {
    /// The values are part of the page's protocol.
    enum class Phase : std::uint8_t { Down, Moved, Up };

    Phase phase = Phase::Down;
    Point cell;
};

/// One of a stack of screens. The topmost is drawn, and takes the keys.
class Screen : public Interface {
public:
    /// Returns what the key may have changed.
    virtual PendingRedraw press(Key key) = 0;
    /// False if it has no such row.
    virtual bool tap(const Tap& /*tap*/) { return false; }
    virtual void point(const Pointer& /*pointer*/) {}
    virtual Footer draw(Frame& frame, const FooterArea& footer, PendingRedraw pending) = 0;
    /// Adds what a graphical terminal needs to know of this screen.
    virtual void describe(Scene& /*scene*/) const {}
};

/// What a screen can do.
class Navigator : public Interface {
public:
    [[nodiscard]] virtual app::Visitor& visitor() const = 0;
    [[nodiscard]] virtual const FooterArea& footer() const = 0;
    /// True in a browser, which has no command line, and lays out and scrolls rows by itself.
    [[nodiscard]] virtual bool isGraphical() const = 0;
    [[nodiscard]] virtual bool placesAsides() const = 0;
    /// In a browser people close the tab instead.
    [[nodiscard]] bool offersQuit() const { return !isGraphical(); }

    /// Shows the command's reply or refusal. Unless it is refused, the menus over the place close. Asks
    /// first if it would cost a seat or cleared levels.
    virtual void run(const app::Command& command) = 0;
    /// Gives the command's reply to `use`, and shows only a refusal.
    virtual void request(const app::Command& command, std::function<void(const app::Reply&)> use) = 0;
    /// Has the player type a line, and runs the command that is made from it.
    virtual void ask(std::string label, std::function<app::Command(std::string)> makeCommand,
                     std::string_view suggestion) = 0;
    /// The same, for an answer that is no command.
    virtual void askForText(std::string label, std::string_view suggestion, Question::Accept accept) = 0;
    /// Goes ahead once the player has agreed; at once if `question` is empty.
    virtual void confirm(std::string question, std::function<void()> proceed) = 0;
    /// Says why the key did nothing, until the next one.
    virtual void explain(std::string_view why) = 0;

    virtual void refuse(const Refusal& refusal) = 0;
    virtual void push(std::shared_ptr<Screen> screen) = 0;
    virtual void pop() = 0;
    /// Has the next frame drawn anew.
    virtual void invalidate() = 0;

    /// The time from the key before this one.
    [[nodiscard]] virtual Duration sinceLastKey() const = 0;
    /// Whether the screen has just changed by itself, so that a key may have been meant for the one before.
    /// That wears off in a moment.
    [[nodiscard]] virtual bool hasJustChanged() const = 0;
    virtual void setJustChanged(bool changed) = 0;
    /// Null where the dialect has no way back to plain text.
    [[nodiscard]] virtual std::function<void()> wayToText() = 0;

    /// A page fits a board to its own window.
    [[nodiscard]] game::Camera camera() const {
        return isGraphical() ? game::Camera::Exact : game::Camera::Fitted;
    }

    void askWhatToSay() {
        ask("Say", [](std::string text) { return app::Say{std::move(text)}; }, "");
    }
};

/// The seat whose digit this key is, if any.
[[nodiscard]] inline std::optional<app::Follow> followFor(Key key) {
    const bool isDigit = key >= keyOf('1') && key <= keyOf(match::digitOf(match::kSeats - 1));
    return isDigit ? std::optional{app::Follow{{static_cast<char>(codePoint(key))}}} : std::nullopt;
}

}  // namespace warren::ui
