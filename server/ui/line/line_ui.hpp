#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "server/app/app.hpp"
#include "server/ui/line/line_printer.hpp"
#include "server/ui/line_editor.hpp"
#include "server/ui/ui.hpp"

namespace warren::ui {

/// Typed lines as commands and keys: what netcat, telnet and print mode use.
class LineUi final : public KeyboardUi {
public:
    /// What the end of input does to a game in progress.
    enum class AtEnd : std::uint8_t { Disconnect, Quit };

    /// In a game with others, keys that may be the start of `say ` wait this long for the rest of it.
    static constexpr std::chrono::milliseconds kWaitForChat{100};

    LineUi(app::Visitor& visitor, Terminal& terminal, AtEnd atEnd);

    void start(std::string_view opening, bool staysAfterwards) override;
    [[nodiscard]] bool isBusy() const override;
    [[nodiscard]] bool isSendingReply() const override { return printer_.isSendingReply(); }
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
        /// So far, the start of `say `.
        MaybeChat,
        Command,
    };

    /// The last key or command has yet to be answered.
    [[nodiscard]] bool awaitsAnswer() const;
    [[nodiscard]] bool hasKeysDue() const { return !heldKeys_.empty() && !chatWait_.isSet(); }
    /// False if the line is not, or no longer, on its way to `say `.
    bool pressTowardsChat(Key key);
    void playDueKeys();
    void pressInGame(Key key);
    void act(game::Action action);
    void submit();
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
    bool isFirstLine_ = true;
    /// Not played yet: they may turn out to be chat, or have just turned out not to be.
    std::vector<Key> heldKeys_;
    Alarm chatWait_;
};

}  // namespace warren::ui
