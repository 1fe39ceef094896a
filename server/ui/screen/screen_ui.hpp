#pragma once

#include <memory>
#include <vector>

#include "server/ui/screen/pages.hpp"
#include "server/ui/ui.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

/// Full-screen play, as a stack of screens: the home menu and the menus that led from it, then those of the
/// place where the visitor is, then any that they have opened. Only the latest state is drawn, and only when
/// the last frame has gone, so a slow reader costs nothing.
class ScreenUi final : public KeyboardUi, private app::Observer, private Navigator {
public:
    ScreenUi(app::Visitor& visitor, Terminal& terminal);

    void start(std::string_view opening, bool staysAfterwards) override;
    [[nodiscard]] bool isBusy() const override;
    void settle() override;
    void press(Key key) override;
    void endInput() override;
    void refresh() override;
    void invalidate() override { redraw(PendingRedraw::Everything); }

    // screen_pointing.cpp: what a graphical terminal sends besides keys.
    void tap(const Tap& tap);
    void point(const Pointer& pointer);
    /// Replaces the answer to the question that is being asked, if one is, and presses Enter.
    void answer(std::string_view text);
    /// Closes the question or the menu that is open, or else leaves the place.
    void goBack();

private:
    using OnReply = std::function<void(Result<app::Reply>)>;

    [[nodiscard]] bool isFullScreen() const override { return true; }
    void replied(Result<app::Reply> reply) override;
    void entered() override;
    void left() override { showPlace(); }
    void evicted(app::Eviction why, const rooms::Room& room) override;
    void replaced() override { close(CloseReason::Dropped, kReplaced); }
    void expelled() override { terminal_->wake(); }
    void gameStarted() override { showPlace(); }
    void answered(const match::Effect& effect) override;
    void worldChanged() override { redraw(PendingRedraw::World); }
    void gameEnded() override;
    void replayMoved(const match::Effect& /*effect*/) override { invalidate(); }
    void detailsChanged() override { invalidate(); }
    void told(const app::Notice& notice) override;

    [[nodiscard]] app::Visitor& visitor() const override { return *visitor_; }
    [[nodiscard]] const FooterArea& footer() const override { return footer_; }
    [[nodiscard]] bool isGraphical() const override { return terminal_->isGraphical(); }
    [[nodiscard]] bool placesAsides() const override { return terminal_->placesAsides(); }
    void run(const app::Command& command) override;
    void request(const app::Command& command, std::function<void(const app::Reply&)> use) override;
    void ask(std::string label, std::function<app::Command(std::string)> makeCommand,
             std::string_view suggestion) override;
    void askForText(std::string label, std::string_view suggestion, Question::Accept accept) override;
    void confirm(std::string question, std::function<void()> proceed) override;
    void explain(std::string_view why) override;
    void refuse(const Refusal& refusal) override;
    void push(std::shared_ptr<Screen> screen) override { screens_.push_back(std::move(screen)); }
    void pop() override;
    [[nodiscard]] Duration sinceLastKey() const override { return visitor_->alarms().now() - lastKeyTime_; }
    [[nodiscard]] bool hasJustChanged() const override {
        return visitor_->alarms().now() < justChangedUntil_;
    }
    void setJustChanged(bool changed) override;
    [[nodiscard]] std::function<void()> wayToText() override;

    void refuseOpening(const Refusal& refusal);
    /// What follows any input.
    void finishInput();
    void addChat(const std::string& text, Channel channel);
    void showScene();
    /// Has the client remember a new name or key.
    void remember(const app::Reply& reply);
    void runUnasked(const app::Command& command);
    void execute(const app::Command& command, OnReply onReply);
    /// Shows the first line of a reply, or a refusal. False for a refusal.
    bool show(Result<app::Reply> reply);
    /// Closes all but the menus that were open in the lobby, and opens the screens of the place where the
    /// visitor is.
    void showPlace(bool showsEnding = false);

    // screen_typing.cpp: the keys that no screen is given.
    void pose(Question question, std::string_view suggestion);
    void pressInPaste(Key key);
    void pressInConfirmation(Key key);
    void pressInQuestion(Key key);
    void typeInAnswer(Key key);

    void redraw(PendingRedraw pending);
    void close(CloseReason reason, std::string_view message);

    app::Visitor* visitor_;
    Terminal* terminal_;
    /// The topmost last. They are shared so that a screen outlives a key that closes it.
    std::vector<std::shared_ptr<Screen>> screens_;
    PendingRedraw pending_ = PendingRedraw::Everything;
    bool singleRoom_ = false;
    bool closed_ = false;
    bool pasting_ = false;
    bool hasHadKey_ = false;
    bool endsInCountdown_ = false;
    Time lastKeyTime_;
    Time justChangedUntil_;
    FooterArea footer_;
    /// How many of the screens were open when the visitor last left the lobby.
    std::size_t lobbyScreens_ = 1;
    /// How many of the screens lead up to the place's last. In the lobby, that is the home menu alone.
    std::size_t placeScreens_ = 1;
    /// For the reply to the command that is running.
    OnReply onReply_;
    /// The token that the terminal was last told.
    std::string token_;
    Pages pages_{*this};
};

}  // namespace warren::ui
