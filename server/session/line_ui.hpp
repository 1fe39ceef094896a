#pragma once

#include <cstdint>
#include <string_view>

#include "server/session/line_editor.hpp"
#include "server/session/session.hpp"
#include "server/session/ui.hpp"

namespace warren::session {

/// The lobby's prompt and the games' transcripts: what netcat, telnet and print mode show.
class LineUi final : public Ui {
public:
    /// What the end of input does to a game in progress.
    enum class AtEnd : std::uint8_t { Disconnect, Quit };

    LineUi(Session& session, Terminal& terminal, AtEnd atEnd)
        : session_{&session}, terminal_{&terminal}, atEnd_{atEnd} {}

    void start(std::string_view opening) override;
    void press(Key key) override;
    void endInput() override;
    void refresh() override {}

    /// Forgets a half-typed line, as Ctrl-C does in a shell.
    void cancelLine();
    /// In the lobby, says how to leave and prompts again. A transcript is left alone.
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
        /// The rest of the line on which a game ended.
        Leftovers,
    };

    void pressInGame(Key key);
    void act(game::Action action);
    void submitLine();
    void run(std::string_view line);
    void showFrame();
    void showOpeningFrame();
    void prompt();
    void close(Parting parting, std::string_view reason);

    Session* session_;
    Terminal* terminal_;
    LineEditor line_;
    AtEnd atEnd_;
    Typing typing_ = Typing::Nothing;
    bool singleGame_ = false;
    bool closed_ = false;
};

}  // namespace warren::session
