#include "client/link/local_link.hpp"

#include <poll.h>

#include <iostream>
#include <utility>

#include "common/home.hpp"
#include "common/unicode.hpp"
#include "server/dialect/endpoint.hpp"
#include "server/runtime/thread_worker.hpp"
#include "server/storage/sqlite/store.hpp"
#include "server/storage/store.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::client {
namespace {

/// The endpoint's last output, while it waits at the commit gate.
class HeldOutput final : public storage::CommitGate::Waiter {
public:
    explicit HeldOutput(dialect::Endpoint& endpoint) : endpoint_{&endpoint} {}

    void saved() override { isHeld = false; }
    void delayed(const Refusal& cause) override { explanation = endpoint_->explanationOfDelay(cause); }
    void refused(const Refusal& cause) override {
        bytes = endpoint_->abandon(cause);
        isHeld = false;
        isAbandoned = true;
    }

    std::string bytes;
    bool isHeld = false;
    /// Its last output has been made.
    bool isAbandoned = false;
    /// To be shown at once, if saving fails.
    std::string explanation;

private:
    dialect::Endpoint* endpoint_;
};

class LocalLink final : public Link {
public:
    LocalLink(game::Catalogue catalogue, LocalSaving saving, std::optional<match::RunRecord> onlyRun,
              game::DraftFile* draftFile = nullptr)
        : store_{saving == LocalSaving::On ? openLocalStore() : storage::makeNullStore(std::move(onlyRun))},
          app_{{.alarms = &alarms_,
                .worker = &worker_,
                .store = store_.get(),
                .runSummary = ui::summaryOf,
                .draftFile = draftFile},
               std::move(catalogue),
               {.isOnline = false}} {}

    void send(std::string_view bytes) override { unsent_ += bytes; }

    [[nodiscard]] bool isBehind() const override {
        return !unsent_.empty() || endpoint_.isBusy() || output_->isHeld;
    }

    std::string_view receive() override {
        worker_.deliver();
        alarms_.ringDue();
        storage::CommitGate& gate = store_->gate();
        if (!output_->isHeld && !output_->isAbandoned && output_->bytes.empty()) {
            std::string_view input = unsent_;
            endpoint_.receive(input);
            unsent_.erase(0, unsent_.size() - input.size());
            isWoken_ = false;
            endpoint_.takeOutput(output_->bytes);
            if (const storage::CommitGate::Ticket ticket = gate.shutAmong(endpoint_.visitor().tickets());
                ticket != 0) {
                output_->isHeld = true;
                gate.hold(output_, ticket);
            }
        }
        gate.commit();
        received_.clear();
        received_.swap(output_->explanation.empty() && !output_->isHeld ? output_->bytes
                                                                        : output_->explanation);
        return received_;
    }

    void prepare(Poller& poller) override {
        poller.watch(worker_.descriptor(), POLLIN);
        const bool hasWork = isWoken_ || !output_->bytes.empty() || (!unsent_.empty() && !endpoint_.isBusy());
        if ((hasWork && !output_->isHeld) || store_->gate().isBehind()) {
            poller.wakeAfter({});
        }
        if (const std::optional<Time> alarm = alarms_.earliest()) {
            poller.wakeAfter(std::chrono::ceil<std::chrono::milliseconds>(*alarm - alarms_.now()));
        }
    }

    [[nodiscard]] std::string serverName() const override { return "the local server"; }

private:
    std::unique_ptr<storage::Store> openLocalStore() {
        using namespace storage::sqlite;
        try {
            StoreOptions options{statePath("local"), Tenancy::Shared};
            options.inform = [](const std::string& text) { std::cerr << "warren: " << text << '\n'; };
            return openStore(options, worker_, alarms_);
        } catch (const std::runtime_error& error) {
            std::cerr << "warren: nothing will be saved: " << printable(error.what()) << '\n';
            if (const auto* unusable = dynamic_cast<const Unusable*>(&error);
                unusable != nullptr && (unusable->cause() == Unusable::Cause::Damaged ||
                                        unusable->cause() == Unusable::Cause::Empty)) {
                std::cerr << "warren: to save again, move " << printable(statePath("local"))
                          << " aside. \"Damage\" in docs/saving.md shows how to recover its games.\n";
            }
            return storage::makeNullStore();
        }
    }

    ThreadWorker worker_{
        [](const std::string& fault) { throw std::runtime_error{"a job failed: " + fault}; }};
    Alarms alarms_{std::chrono::steady_clock::now};
    std::unique_ptr<storage::Store> store_;
    app::App app_;
    bool isWoken_ = false;
    dialect::Endpoint endpoint_{app_, {}, [this] { isWoken_ = true; }};
    std::string unsent_;
    std::shared_ptr<HeldOutput> output_ = std::make_shared<HeldOutput>(endpoint_);
    std::string received_;
};

}  // namespace

std::string asLocalName(std::string_view login) {
    try {
        const std::string_view name = clipped(login, players::kLongestName);
        players::checkName(name);
        return std::string{name};
    } catch (const Refusal&) {
        return "";
    }
}

std::unique_ptr<Link> openLocalLink(game::Catalogue catalogue, LocalSaving saving) {
    return std::make_unique<LocalLink>(std::move(catalogue), saving, std::nullopt);
}

std::unique_ptr<Link> openEditorLink(game::DraftFile& file) {
    return std::make_unique<LocalLink>(game::Catalogue{{}}, LocalSaving::Off, std::nullopt, &file);
}

std::unique_ptr<Link> openReplayLink(match::RunRecord run) {
    return std::make_unique<LocalLink>(game::Catalogue{{}}, LocalSaving::Off, std::move(run));
}

}  // namespace warren::client
