#include <tuple>

#include "client/commands/commands.hpp"
#include "client/commands/remote.hpp"
#include "client/commands/support.hpp"
#include "client/link/local_link.hpp"
#include "client/link/tcp_link.hpp"
#include "client/loop.hpp"
#include "common/standard_streams.hpp"
#include "common/unicode.hpp"
#include "server/match/run_file.hpp"

namespace warren::client {
namespace {

/// Gathers what the server says, and presses no key.
class Gatherer final : public View, public Controller {
public:
    void show(const Frame& /*frame*/) override {}
    void write(const Text& text) override {
        text_ += text.channel == Channel::Output ? text.text : "";
        if (text_.size() > match::kLargestRunFile) {
            throw LinkError{"the server sent more than a run file can hold"};
        }
    }
    void flush() override {}
    void prepare(Poller& /*poller*/, bool /*wantKeys*/) override {}
    Input read(const Poller& /*poller*/) override { return {}; }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

}  // namespace

ExitStatus save(const SaveOptions& options) {
    Gatherer gatherer;
    const auto fetch = [&](Link& link, const std::string& password) {
        Conversation server{
            link, {Display::Print, "", "export " + options.run}, {password, "", std::nullopt}};
        Memory memory;
        return runLoop(server, memory, gatherer, gatherer);
    };
    conclude(options.server.empty()
                 ? fetch(*openLocalLink(game::Catalogue{{}}, LocalSaving::On), "")
                 : visitRemote(
                       parseAddress(options.server), options.passwordFile, [&](const std::string& password) {
                           return fetch(*openTcpLink(parseAddress(options.server), kUsualPatience), password);
                       }));
    std::ignore = match::readRunFile("run " + options.run, gatherer.text());
    writeFile(options.file, gatherer.text(), IfExists::Fail);
    writeStandardOutput("Saved. To watch it: warren replay " + printable(options.file) + '\n');
    return ExitStatus::Done;
}

}  // namespace warren::client
