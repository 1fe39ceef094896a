#include "client/link/local_link.hpp"

#include <iostream>
#include <utility>

#include "common/unicode.hpp"
#include "server/dialect/endpoint.hpp"
#include "server/session/hub.hpp"
#include "server/store/store.hpp"
#include "server/worker/thread_worker.hpp"

namespace warren::client {
namespace {

class LocalLink final : public Link {
public:
    LocalLink(game::Catalogue catalogue, std::unique_ptr<session::Store> store)
        : store_{std::move(store)},
          hub_{std::move(catalogue),
               std::chrono::steady_clock::now,
               worker_,
               session::Reach::Local,
               {.store = store_.get()}} {}

    [[nodiscard]] session::Hub& hub() { return hub_; }

    void send(std::string_view bytes) override { unsent_ += bytes; }

    [[nodiscard]] bool isBehind() const override { return !unsent_.empty() || endpoint_.isBusy(); }

    std::string_view receive() override {
        worker_.deliver();
        hub_.alarms().ringDue();
        if (!holding_) {
            std::string_view input = unsent_;
            endpoint_.receive(input);
            unsent_.erase(0, unsent_.size() - input.size());
            endpoint_.takeOutput(received_);
        }
        try {
            if (store_) {
                store_->commit();
            }
        } catch (const session::StoreError& error) {
            explanation_ = std::exchange(holding_, true) ? "" : endpoint_.explanationOfDelay(error.what());
            return explanation_;
        }
        holding_ = false;
        return received_;
    }

    void prepare(Poller& poller) override {
        poller.watch(worker_.descriptor(), POLLIN);
        if (holding_) {
            poller.wakeAfter(session::kBetweenTriesToSave);
        } else if (!unsent_.empty() && !endpoint_.isBusy()) {
            poller.wakeAfter({});
        }
        if (const std::optional<session::Time> alarm = hub_.alarms().earliest()) {
            poller.wakeAfter(std::chrono::ceil<std::chrono::milliseconds>(*alarm - hub_.now()));
        }
    }

    [[nodiscard]] std::string serverName() const override { return "the local server"; }

private:
    std::unique_ptr<session::Store> store_;
    worker::ThreadWorker worker_{
        [](const std::string& fault) { throw std::runtime_error{"the solver failed: " + fault}; }};
    session::Hub hub_;
    // Output is taken at every turn of the client's loop, so there is nobody to wake.
    dialect::Endpoint endpoint_{hub_, {}, [] {}};
    std::string unsent_;
    std::string received_;
    /// `received_` waits until what it answers has been saved.
    bool holding_ = false;
    std::string explanation_;
};

std::unique_ptr<session::Store> localStore() {
    try {
        return store::openStore({store::usualFolder("local"), store::Tenancy::Shared});
    } catch (const std::runtime_error& error) {
        std::cerr << "warren: nothing will be saved: " << printable(error.what()) << '\n';
        return nullptr;
    }
}

}  // namespace

std::unique_ptr<Link> openLocalLink(game::Catalogue catalogue, LocalSaving saving) {
    return std::make_unique<LocalLink>(std::move(catalogue),
                                       saving == LocalSaving::On ? localStore() : nullptr);
}

std::unique_ptr<Link> openReplayLink(session::RunRecord run) {
    auto link = std::make_unique<LocalLink>(game::Catalogue{{}}, nullptr);
    link->hub().giveRun(std::move(run));
    return link;
}

}  // namespace warren::client
