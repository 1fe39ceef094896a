#pragma once

#include <forward_list>
#include <string_view>

#include "server/app/app.hpp"
#include "server/ui/ui.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui {

constexpr Key kCommandKey = keyOf('/');

/// What a line-by-line client is shown: answers, prompts, transcripts, and what others do.
class LinePrinter final : public app::Observer {
public:
    /// Others' moves are shown no more often than this.
    static constexpr std::chrono::milliseconds kBetweenOthersFrames{250};
    /// While this much is unsent, what the client did not just ask for waits.
    static constexpr std::size_t kLargestBacklog = std::size_t{32} << 10U;

    LinePrinter(app::Visitor& visitor, Terminal& terminal);

    /// The visit is for one room, and ends on leaving it.
    void setSingleRoom(bool single) { singleRoom_ = single; }
    [[nodiscard]] bool isSingleRoom() const { return singleRoom_; }
    /// If the next command is refused, the visit ends.
    void noteOpening() { isOpening_ = true; }

    void greet();
    void print(std::string_view text);
    /// Says why a command failed.
    void refuse(std::string_view why, CloseReason ifOpening = CloseReason::Refused);
    /// Whatever comes next needs no line of its own, and is followed by a new prompt.
    void notePromptAnswered() { atPrompt_ = false; }
    /// The same; and from now on, a solo game need not be exactly its transcript.
    void noteCommand();
    /// Unless the last one is still showing. Where the visit is over, closes instead.
    void prompt();
    /// Goes on with a long reply, or shows what others have done since the last frame, if it is time to.
    void catchUp();
    void close(CloseReason reason, std::string_view message);
    void fallSilent() { closed_ = true; }
    [[nodiscard]] bool isSendingReply() const { return nextPart_ != nullptr; }
    [[nodiscard]] bool isClosed() const { return closed_; }

    [[nodiscard]] bool isBehind() const override;
    void replied(Result<app::Reply> reply) override;
    void entered() override;
    void evicted(app::Eviction why, const rooms::Room& room) override;
    void replaced() override { close(CloseReason::Dropped, kReplaced); }
    void expelled() override { terminal_->wake(); }
    void gameStarted() override;
    void answered(const match::Effect& effect) override;
    void worldChanged() override;
    void gameEnded() override;
    void replayMoved(const match::Effect& effect) override;
    void told(const app::Notice& notice) override;

private:
    /// Starts something that may not have been asked for. False if it is not to be shown.
    bool interject();
    void respond(const Response& response);
    /// For a reply that is printed as the client takes it.
    void printInParts(Parts next);
    void printNextParts();
    void showFrame();
    void repeatChat();
    void showProgress(int percent);
    void showRecap();
    void showWaitingRoom();
    void showNextStep();

    app::Visitor* visitor_;
    Terminal* terminal_;
    bool framePending_ = false;
    bool atPrompt_ = false;
    bool transcriptOnly_ = false;
    bool singleRoom_ = false;
    bool isOpening_ = false;
    bool closed_ = false;
    /// How far a review had come when that was last said.
    std::uint8_t reviewQuarter_ = 0;
    // These two lists are nearly always empty, and every player has them, so they are of the smallest kind.
    /// Notices that would have broken into a solo game's transcript, or a long reply.
    std::forward_list<std::string> untold_;
    /// The last few messages in a game with others, each with its time.
    std::forward_list<std::pair<Time, std::string>> chat_;
    std::unique_ptr<Parts> nextPart_;
    Time lastFrame_;
    Alarm frameDue_;
};

}  // namespace warren::ui
