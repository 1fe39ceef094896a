#include "client/link/local_link.hpp"

#include "server/dialect/endpoint.hpp"
#include "server/session/hub.hpp"
#include "server/worker/thread_worker.hpp"

namespace warren::client {
namespace {

class LocalLink final : public Link {
public:
    explicit LocalLink(game::Catalogue catalogue)
        : hub_{std::move(catalogue), std::chrono::steady_clock::now, worker_, session::Reach::Local} {}

    void send(std::string_view bytes) override { unsent_ += bytes; }

    [[nodiscard]] bool isBehind() const override { return !unsent_.empty() || endpoint_.isBusy(); }

    std::string_view receive() override {
        worker_.deliver();
        hub_.alarms().ringDue();
        std::string_view input = unsent_;
        endpoint_.receive(input);
        unsent_.erase(0, unsent_.size() - input.size());
        endpoint_.takeOutput(received_);
        return received_;
    }

    void prepare(Poller& poller) override {
        poller.watch(worker_.descriptor(), POLLIN);
        if (!unsent_.empty() && !endpoint_.isBusy()) {
            poller.wakeAfter({});
        }
        if (const std::optional<session::Time> alarm = hub_.alarms().earliest()) {
            poller.wakeAfter(std::chrono::ceil<std::chrono::milliseconds>(*alarm - hub_.now()));
        }
    }

    [[nodiscard]] std::string serverName() const override { return "the local server"; }

private:
    worker::ThreadWorker worker_{
        [](const std::string& fault) { throw std::runtime_error{"the solver failed: " + fault}; }};
    session::Hub hub_;
    // Output is taken at every turn of the client's loop, so there is nobody to wake.
    dialect::Endpoint endpoint_{hub_, {}, [] {}};
    std::string unsent_;
    std::string received_;
};

}  // namespace

std::unique_ptr<Link> openLocalLink(game::Catalogue catalogue) {
    return std::make_unique<LocalLink>(std::move(catalogue));
}

}  // namespace warren::client
