#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/frame.hpp"
#include "common/interface.hpp"
#include "common/key.hpp"
#include "common/messages.hpp"
#include "server/game/game.hpp"

namespace warren::ui {

/// What a graphical terminal needs to know besides the frame.
struct Scene {
    struct Link {
        std::string_view label;
        /// The command that it stands for, such as "join ABCDE".
        std::string opening;
    };

    /// How many steps back lead to the home menu.
    std::size_t depth = 0;
    /// The command that leads here; empty in the lobby.
    std::string opening;
    /// The page's address, as friends reach it.
    std::string url;
    std::vector<Link> links;
    /// For its shapes and keys. In the lobby, the one that a menu previews, if any.
    const game::Game* game = nullptr;
    /// What is drawn on its board that is no part of the game.
    std::span<const game::LegendEntry> marks;
    /// The arrows move the visitor's own player.
    bool isPlaying = false;
    /// A mouse or a finger paints on the board.
    bool isEditing = false;
};

/// The far end of an interface. A dialect implements it, and turns each call into bytes.
class Terminal : public Interface {
public:
    virtual void show(const Frame& frame, Footer footer) = 0;
    /// Lines end in LF.
    virtual void write(Channel channel, std::string_view text) = 0;
    /// Asks for input, on a line that is left open. A secret one should not be echoed.
    virtual void prompt(std::string_view text, bool /*isSecret*/) { write(Channel::Output, text); }
    /// The answer to a secret prompt is complete.
    virtual void endSecret() {}
    /// The last call. `message` is a sentence, or empty.
    virtual void close(CloseReason reason, std::string_view message) = 0;
    /// There is new output, or `Ui::refresh` has some, that no input of this client's led to.
    virtual void wake() = 0;
    /// The bytes that are waiting because the client has yet to take earlier ones.
    [[nodiscard]] virtual std::size_t backlog() const = 0;

    /// Tells a client that can reconnect by itself which seat it has; empty for none.
    virtual void rememberSeat(std::string_view /*token*/) {}

    /// The same, for a client that logs in by itself.
    virtual void rememberLogin(const Remember& /*login*/) {}
    [[nodiscard]] virtual bool remembersLogins() const { return false; }

    /// False for a client that would print an aside under the menu, as the first release's does.
    [[nodiscard]] virtual bool placesAsides() const { return true; }
    /// It is a page: it is shown scenes, is written chat as text for a log of its own, and is never quit.
    [[nodiscard]] virtual bool isGraphical() const { return false; }
    virtual void showScene(const Scene& /*scene*/) {}
    /// The right password has been given. True if another dialect takes over, and greets them.
    virtual bool handsOver() { return false; }

    /// The client keeps notices apart from the output.
    [[nodiscard]] virtual bool hasChannels() const { return false; }
    /// Which of the commands `screen` and `text` this dialect takes.
    [[nodiscard]] virtual bool offersScreen() const { return false; }
    [[nodiscard]] virtual bool offersText() const { return false; }
    /// Offers a command to the dialect first. True if it asked for another dialect, which takes over.
    virtual bool switchesDialect(std::string_view /*line*/) { return false; }
    /// The same, for a line that prepares for another dialect, and has no answer.
    virtual bool takesLine(std::string_view /*line*/) { return false; }
};

/// What a visitor is shown, and what their input means: lines of text, a full screen, or JSON.
class Ui : public Interface {
public:
    /// No key may be offered until the terminal is woken: the last one has yet to be answered.
    [[nodiscard]] virtual bool isBusy() const = 0;
    /// A long reply has parts left, which each `refresh` goes on with.
    [[nodiscard]] virtual bool isSendingReply() const { return false; }
    /// Does what has become due since the last key, such as a prompt. Called before more input is offered.
    virtual void settle() {}
    /// No more keys will come.
    virtual void endInput() = 0;
    /// The terminal has taken all that it was sent, so the latest state can be shown.
    virtual void refresh() = 0;
};

/// One for people, whose input is keys.
class KeyboardUi : public Ui {
public:
    /// Greets the visitor, or runs their opening command. `Hello` explains both arguments.
    virtual void start(std::string_view opening, bool staysAfterwards) = 0;
    virtual void press(Key key) = 0;
};

/// Where each frame is drawn just before it is sent, so that no visitor has to hold one.
[[nodiscard]] inline Frame& canvas() {
    thread_local Frame frame;
    return frame;
}

}  // namespace warren::ui
