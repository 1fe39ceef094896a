#pragma once

#include <string_view>

#include "server/session/session.hpp"
#include "server/session/ui.hpp"

namespace warren::session {

constexpr Key kCommandKey = keyOf('/');

/// What a line-by-line client is shown: answers, prompts, transcripts, and what others do.
class LinePrinter final : public Observer {
public:
    /// Others' moves are shown no more often than this.
    static constexpr std::chrono::milliseconds kBetweenOthersFrames{250};
    /// A client that leaves this much unread is dropped, since its room never waits for it.
    static constexpr std::size_t kLargestBacklog = std::size_t{512} << 10U;

    LinePrinter(Session& session, Terminal& terminal);
    LinePrinter(const LinePrinter&) = delete;
    LinePrinter(LinePrinter&&) = delete;
    LinePrinter& operator=(const LinePrinter&) = delete;
    LinePrinter& operator=(LinePrinter&&) = delete;
    ~LinePrinter() override { session_->detach(*this); }

    /// The visit is for one room, and ends on leaving it.
    void setSingleRoom(bool single) { singleRoom_ = single; }
    [[nodiscard]] bool isSingleRoom() const { return singleRoom_; }

    void greet();
    void reply(std::string_view text);
    /// Whatever comes next needs no line of its own, and is followed by a new prompt.
    void notePromptAnswered() { atPrompt_ = false; }
    /// The same; and from now on, a solo game need not be exactly its transcript.
    void noteCommand();
    /// Unless the last one is still showing. Where the visit is over, closes instead.
    void prompt();
    /// Shows what others have done since the last frame, if it is time to.
    void catchUp();

    void close(CloseReason parting, std::string_view reason);
    void fallSilent() { closed_ = true; }
    [[nodiscard]] bool isClosed() const { return closed_; }

    void entered() override;
    void gameStarted() override;
    void answered(const game::Response& response) override;
    void worldChanged() override;
    void gameEnded() override;
    void replayMoved(const game::Response& response) override;
    void told(const Remark& remark) override;
    void ousted(std::string_view reason) override;
    void replaced() override { close(CloseReason::Dropped, kReplacedNotice); }

private:
    /// Starts something that may not have been asked for. False if it is not to be shown.
    bool interject();
    [[nodiscard]] Channel channel() const {
        return session_->solo() != nullptr ? Channel::Notice : Channel::Output;
    }
    void showFrame();
    void showWaitingRoom();
    void showNextStep();

    Session* session_;
    Terminal* terminal_;
    Alarm frameDue_;
    Time lastFrame_;
    bool frameOwed_ = false;
    bool atPrompt_ = false;
    bool transcriptOnly_ = false;
    bool singleRoom_ = false;
    bool closed_ = false;
};

}  // namespace warren::session
