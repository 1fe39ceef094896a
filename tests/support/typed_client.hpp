#pragma once

#include <vector>

#include "tests/support/fake_server.hpp"

namespace warren::test {

/// A visitor who gives typed commands, with no interface in between.
class TypedClient : private app::Observer {
public:
    explicit TypedClient(FakeServer& server) : server_{&server}, visitor_{server.app(), {"here", {}}} {
        visitor_.attach(this);
    }

    [[nodiscard]] app::Visitor& visitor() { return visitor_; }
    [[nodiscard]] const std::vector<app::Notice>& notices() const { return notices_; }
    [[nodiscard]] bool hasReply() const { return reply_.has_value(); }
    void goFullScreen() { isFullScreen_ = true; }

    /// Gives the command, and does none of the jobs that it leads to.
    void begin(const app::Command& command) {
        reply_.reset();
        visitor_.run(command);
    }

    /// Throws the refusal, if there is one.
    template <typename Reply = app::Done>
    Reply run(const app::Command& command) {
        begin(command);
        server_->wait();
        if (!reply_) {
            throw std::logic_error{"there has been no reply"};
        }
        return std::get<Reply>(reply_->take());
    }

    [[nodiscard]] std::optional<Reason> refusalOf(const app::Command& command) {
        begin(command);
        server_->wait();
        return refusal();
    }

    /// Of the last command.
    [[nodiscard]] std::optional<Reason> refusal() const {
        const Refusal* refused = reply_ ? reply_->refusal() : nullptr;
        return refused != nullptr ? std::optional{refused->reason()} : std::nullopt;
    }

    void press(std::string_view keys) {
        for (const char key : keys) {
            visitor_.act(visitor_.room()->game().controls().actionOf(keyOf(key)), match::Keyboard::Line);
        }
    }

private:
    void replied(Result<app::Reply> reply) override { reply_ = std::move(reply); }
    void told(const app::Notice& notice) override { notices_.push_back(notice); }
    [[nodiscard]] bool isFullScreen() const override { return isFullScreen_; }

    FakeServer* server_;
    bool isFullScreen_ = false;
    std::optional<Result<app::Reply>> reply_;
    std::vector<app::Notice> notices_;
    app::Visitor visitor_;
};

}  // namespace warren::test
