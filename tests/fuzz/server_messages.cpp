#include "client/loop.hpp"
#include "tests/fuzz/targets.hpp"

namespace warren::fuzz {
namespace {

/// Gives the bytes a few at a time, and then ends.
class RecordedLink final : public client::Link {
public:
    explicit RecordedLink(std::string_view bytes) : rest_{bytes} {}

    void send(std::string_view /*bytes*/) override {}
    [[nodiscard]] bool isBehind() const override { return false; }
    void prepare(client::Poller& poller) override { poller.wakeAfter({}); }
    [[nodiscard]] std::string serverName() const override { return "the recording"; }

    std::string_view receive() override {
        if (rest_.empty()) {
            throw client::LinkLost{"the recording has ended"};
        }
        const std::string_view some = rest_.substr(0, 1 + (rest_.size() % 97));
        rest_.remove_prefix(some.size());
        return some;
    }

private:
    std::string_view rest_;
};

class Inspector final : public client::View, public client::Controller {
public:
    void show(const Frame& frame) override { requirePrintable(frame); }
    void write(const Text& text) override { requirePrintable(text.text); }
    void flush() override {}
    void prepare(client::Poller& /*poller*/, bool /*wantKeys*/) override {}
    client::Input read(const client::Poller& /*poller*/) override { return {}; }
};

}  // namespace

void serverMessages(std::string_view input) {
    RecordedLink link{input};
    client::Memory memory;
    try {
        client::Conversation server{link, {}};
        Inspector inspector;
        requirePrintable(runLoop(server, memory, inspector, inspector).message);
    } catch (const client::LinkError& error) {
        requirePrintable(error.what());
    }
    requirePrintable(memory.token);
}

}  // namespace warren::fuzz
