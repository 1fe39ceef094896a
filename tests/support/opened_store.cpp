#include "tests/support/opened_store.hpp"

#include <filesystem>

namespace warren::test {

storage::SavedRun anyRun() {
    static const game::NamedGame kGame = smallCatalogue().find("line");
    return {{kGame, match::Mode::Solo, {0}, {"ada"}, {}}};
}

OpenedStore::Ticket OpenedStore::saveRun(const std::string& run) const {
    store->runs().save(run, anyRun(), "");
    return gate().takeTicket();
}

OpenedStore::Ticket OpenedStore::pressKey(const std::string& run, TimesByRun& played,
                                          match::GameTime gap) const {
    std::vector<match::GameTime>& times = played[run];
    times.push_back((times.empty() ? match::GameTime{} : times.back()) + gap);
    store->runs().append(run, {times.back(), match::Event::Kind::Act, 0, game::Action::Up}, gap);
    return gate().takeTicket();
}

void OpenedStore::wait(Duration time) {
    runtime.wait(time, [this] { commitAll(gate()); });
}

void downgradeToFormat1(const std::string& folder) {
    databaseOf(folder).script(R"(
        DROP TABLE accounts; DROP TABLE login_keys; DROP TABLE bans; DROP TABLE hints; DROP TABLE watchers;
        DROP TABLE progress; DROP TABLE days_won; DROP TABLE ladders; DROP TABLE last_played;
        DROP TABLE drafts; DROP TABLE published; DROP TABLE published_players;
        DROP TABLE results; DELETE FROM settings WHERE name = 'guests';
        ALTER TABLE scores RENAME TO newer;
        CREATE TABLE scores (game TEXT, name TEXT COLLATE NOCASE, moves INTEGER NOT NULL,
                             milliseconds INTEGER NOT NULL, run TEXT NOT NULL, PRIMARY KEY (game, name));
        INSERT INTO scores SELECT game, name, moves, milliseconds, run FROM newer;
        DROP TABLE newer;
        CREATE INDEX scores_by_merit ON scores (game, moves, milliseconds);
        PRAGMA user_version = 1)");
}

bool OpenedStore::prune() {
    std::optional<Duration> pause = Duration{};
    while (pause && *pause < std::chrono::seconds{1}) {
        pause.reset();
        store->prune({}, {{}, [&](Result<std::optional<Duration>> result) {
                              pause = result.refusal() != nullptr ? std::nullopt : result.take();
                          }});
        wait();
    }
    return pause.has_value();
}

TimesByRun OpenedStore::eventsOf(const TimesByRun& runs) {
    TimesByRun found;
    for (const auto& entry : runs) {
        const auto note = [&](Result<std::optional<storage::SavedRun>> run) {
            for (const match::Event& event : run.take().value_or(storage::SavedRun{}).record.events) {
                found[entry.first].push_back(event.time);
            }
        };
        store->runs().find(entry.first, {{}, note});
    }
    wait();
    return found;
}

TimesByRun eventsAfterKill(const std::string& folder, const TimesByRun& runs) {
    const Scratch copy;
    std::filesystem::copy(folder, copy.path());
    return OpenedStore{{copy.path()}}.eventsOf(runs);
}

}  // namespace warren::test
