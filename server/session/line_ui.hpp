#pragma once

#include <cstdint>
#include <string_view>

#include "server/session/line_editor.hpp"
#include "server/session/line_printer.hpp"
#include "server/session/session.hpp"
#include "server/session/ui.hpp"

namespace warren::session {

/// Typed lines as commands and keys: what netcat, telnet and print mode use.
class LineUi final : public Ui {
public:
    /// What the end of input does to a game in progress.
    enum class AtEnd : std::uint8_t { Disconnect, Quit };

    LineUi(Session& session, Terminal& terminal, AtEnd atEnd)
        : session_{&session}, terminal_{&terminal}, printer_{session, terminal}, atEnd_{atEnd} {}

    void start(std::string_view opening, bool staysAfterwards) override;
    [[nodiscard]] bool isBusy() const override { return session_->isWaiting(); }
    void press(Key key) override;
    void endInput() override;
    void refresh() override;

    /// Forgets a half-typed line, as Ctrl-C does in a shell.
    void cancelLine();
    /// Outside a game, says how to leave and prompts again. A transcript is left alone.
    void remindOfPrompt();
    /// Applies Backspace or Ctrl-U to a half-typed line, and never to the game.
    void editLine(Key key) { line_.press(key); }

private:
    /// What the current line has turned out to be.
    enum class Typing : std::uint8_t {
        Nothing,
        Keys,
        /// A command if a letter comes next, otherwise a key.
        Slash,
        Command,
    };

    void pressInGame(Key key);
    void act(game::Action action);
    void submitPassword();
    void submitLine();
    void run(std::string_view line);
    /// Does what the last event has made due: leaves a finished solo game, closes, or prompts.
    void settle();

    Session* session_;
    Terminal* terminal_;
    LinePrinter printer_;
    LineEditor line_;
    AtEnd atEnd_;
    Typing typing_ = Typing::Nothing;
    bool inputEnded_ = false;
};

}  // namespace warren::session
