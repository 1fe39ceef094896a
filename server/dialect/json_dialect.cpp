#include "common/text.hpp"
#include "server/dialect/dialect.hpp"
#include "server/ui/json/json_ui.hpp"
#include "server/ui/json/messages.hpp"

namespace warren::dialect {
namespace {

std::string textOf(ui::json::Message message) {
    std::string line;
    message.writeTo(line);
    return line;
}

/// One JSON object a line, both ways, for bots.
class JsonDialect final : public Dialect {
public:
    JsonDialect(app::Visitor& visitor, Stream& stream) : Dialect{visitor, stream}, ui_{visitor, *this} {}

    void consume(std::string_view& input) override {
        const std::size_t end = std::min(input.find_first_of("\r\n"), input.size());
        // One byte too many is enough to refuse it by.
        line_ += input.substr(0, std::min(end, ui::json::kLongestRequest + 1 - line_.size()));
        const bool isWhole = end < input.size();
        input.remove_prefix(isWhole ? end + 1 : end);
        if (isWhole) {
            submit();
        }
    }

    void endInput() override {
        submit();
        ui_.endInput();
    }

    [[nodiscard]] ui::Ui* ui() override { return &ui_; }

    [[nodiscard]] std::string interruption(std::string_view line) override {
        // A long message is broken off between two rows, where only white space may go.
        return ui_.wasInMessage() ? " " : textOf(ui::json::event("notice", line));
    }

    void show(const Frame& /*frame*/, Footer /*footer*/) override {}

    void write(Channel /*channel*/, std::string_view text) override {
        if (!stream().closed) {
            stream().out += text;
        }
    }

    void close(CloseReason reason, std::string_view message) override {
        if (!message.empty() && !ui_.isInMessage()) {
            write(Channel::Output, textOf(ui::json::event("goodbye", message)));
        }
        stream().close(reason);
        wake();
    }

private:
    void submit() {
        if (!trim(line_).empty() || line_.size() > ui::json::kLongestRequest) {
            ui_.request(line_);
        }
        line_.clear();
    }

    std::string line_;
    ui::json::JsonUi ui_;
};

}  // namespace

std::unique_ptr<Dialect> makeJsonDialect(app::Visitor& visitor, Stream& stream) {
    if (stream.introduction && stream.introduction->marksChannels()) {
        stream.out += kMarkOfOutput;
    }
    return std::make_unique<JsonDialect>(visitor, stream);
}

}  // namespace warren::dialect
