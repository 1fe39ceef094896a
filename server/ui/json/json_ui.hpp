#pragma once

#include <list>
#include <optional>
#include <string_view>

#include "server/app/app.hpp"
#include "server/ui/json/request.hpp"
#include "server/ui/json/states.hpp"
#include "server/ui/ui.hpp"

namespace warren::ui::json {

/// Requests as commands and moves, and all that a visitor is told as data: what bots use.
class JsonUi final : public Ui, private app::Observer {
public:
    /// Marks the visitor as a bot, and greets them.
    JsonUi(app::Visitor& visitor, Terminal& terminal);

    /// Takes one line, while it is not busy.
    void request(std::string_view line);
    /// What has been written ends in the middle of a message.
    [[nodiscard]] bool isInMessage() const { return isInMessage_; }
    /// The same of what the terminal took before its last lot.
    [[nodiscard]] bool wasInMessage() const { return tookPart_[0]; }

    [[nodiscard]] bool isBusy() const override { return visitor_->awaitsAnswer() || isSendingReply(); }
    [[nodiscard]] bool isSendingReply() const override { return !unsent_.empty(); }
    void settle() override;
    void endInput() override;
    void refresh() override;

private:
    /// The request that is being answered.
    // NOLINTNEXTLINE(bugprone-exception-escape): ids share one allocator, so moving one copies nothing.
    struct Pending {
        Value id;
        bool isMove = false;
        bool wasPlayed = false;
    };

    /// Nothing unless a game is under way or over in their room, or they watch a replay.
    [[nodiscard]] std::optional<std::pair<MatchView, Seat>> shownMatch() const;
    void move(Value id, game::Action action);
    void run(Value id, std::string_view line);
    void send(Message message);
    /// True if that completes it.
    bool writePartOf(Message& message);
    void sendState();

    [[nodiscard]] bool isBehind() const override;
    void replied(Result<app::Reply> reply) override;
    void entered() override;
    void left() override;
    void evicted(app::Eviction why, const rooms::Room& room) override;
    void replaced() override;
    void expelled() override { terminal_->wake(); }
    void gameStarted() override;
    void answered(const match::Effect& effect) override;
    void worldChanged() override;
    void gameEnded() override;
    void replayMoved(const match::Effect& /*effect*/) override { sendState(); }
    void told(const app::Notice& notice) override;

    app::Visitor* visitor_;
    Terminal* terminal_;
    StateReporter reporter_;
    std::optional<Pending> pending_;
    /// A long message that has been begun, and those behind it.
    std::list<Message> unsent_;
    std::uint64_t skippedNotices_ = 0;
    bool isStateDue_ = false;
    bool hasSentEnding_ = false;
    bool inputEnded_ = false;
    bool isInMessage_ = false;
    /// Whether the terminal's last two lots ended in the middle of a message; the earlier first.
    std::array<bool, 2> tookPart_{};
};

}  // namespace warren::ui::json
