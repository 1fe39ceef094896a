#pragma once

#include <cstdint>
#include <string_view>

#include "server/app/app.hpp"
#include "server/ui/line/line_printer.hpp"
#include "server/ui/line_editor.hpp"
#include "server/ui/ui.hpp"

namespace warren::ui {

/// Typed lines as commands and keys: what netcat, telnet and print mode use.
class LineUi final : public Ui {
public:
    /// What the end of input does to a game in progress.
    enum class AtEnd : std::uint8_t { Disconnect, Quit };

    LineUi(app::Visitor& visitor, Terminal& terminal, AtEnd atEnd)
        : visitor_{&visitor}, terminal_{&terminal}, printer_{visitor, terminal}, atEnd_{atEnd} {}

    void start(std::string_view opening, bool staysAfterwards) override;
    [[nodiscard]] bool isBusy() const override;
    /// Leaves a finished solo game, closes, or prompts.
    void settle() override;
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
    void leaveFinishedSolo();

    app::Visitor* visitor_;
    Terminal* terminal_;
    LinePrinter printer_;
    LineEditor line_;
    AtEnd atEnd_;
    Typing typing_ = Typing::Nothing;
    bool inputEnded_ = false;
};

}  // namespace warren::ui
