#include "client/link/local_link.hpp"

#include "server/dialect/endpoint.hpp"
#include "server/session/hub.hpp"

namespace warren::client {
namespace {

class LocalLink final : public Link {
public:
    explicit LocalLink(game::Catalogue catalogue)
        : hub_{std::move(catalogue), std::chrono::steady_clock::now} {}

    void send(std::string_view bytes) override { unsent_ += bytes; }

    [[nodiscard]] bool isBehind() const override { return !unsent_.empty(); }

    std::string_view receive() override {
        std::string_view input = unsent_;
        endpoint_.receive(input);
        unsent_.erase(0, unsent_.size() - input.size());
        endpoint_.takeOutput(received_);
        return received_;
    }

    void prepare(Poller& poller) override {
        if (isBehind()) {
            poller.wakeAfter({});
        }
    }

    [[nodiscard]] std::string serverName() const override { return "the local server"; }

private:
    session::Hub hub_;
    dialect::Endpoint endpoint_{hub_};
    std::string unsent_;
    std::string received_;
};

}  // namespace

std::unique_ptr<Link> openLocalLink(game::Catalogue catalogue) {
    return std::make_unique<LocalLink>(std::move(catalogue));
}

}  // namespace warren::client
