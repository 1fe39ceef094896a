#include "tests/support/fake_server.hpp"

#include "server/storage/sqlite/store.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::test {

void commitAll(storage::CommitGate& gate) {
    do {
        gate.commit();
    } while (gate.isBehind());
}

FakeServer::FakeServer(game::Catalogue catalogue, game::GameKinds kinds) : kinds_{kinds} {
    restart(std::move(catalogue));
}

void FakeServer::stop() {
    app_.reset();
    store_.reset();
}

void FakeServer::restart(game::Catalogue catalogue) {
    stop();
    store_ = storage::sqlite::openStore(options_, runtime_, runtime_.alarms(), kinds_);
    app_ = std::make_unique<app::App>(
        app::Services{&runtime_.alarms(), &runtime_, store_.get(), ui::summaryOf, runtime_.calendar()},
        std::move(catalogue), app::ServerPolicy{});
}

bool FakeServer::runStore() {
    for (bool ranAny = false;; ranAny = true) {
        commitAll(store_->gate());
        if (!runtime_.runNextOfStore()) {
            return ranAny;
        }
    }
}

match::RunRecord FakeServer::savedRun(const std::string& id) {
    return read<std::optional<storage::SavedRun>>([&](const auto& done) { store_->runs().find(id, done); })
        .value_or(storage::SavedRun{})
        .record;
}

std::size_t FakeServer::savedRooms() {
    return read<std::vector<storage::Listing>>([&](const auto& done) { store_->rooms().latest(1000, done); })
        .size();
}

}  // namespace warren::test
