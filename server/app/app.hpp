#pragma once

#include "server/app/administration.hpp"
#include "server/app/chat.hpp"
#include "server/app/hints.hpp"
#include "server/app/history.hpp"
#include "server/app/hosting.hpp"
#include "server/app/housekeeper.hpp"
#include "server/app/lobby.hpp"
#include "server/app/playing.hpp"
#include "server/app/progress_reports.hpp"
#include "server/app/publishing.hpp"
#include "server/app/quick_play.hpp"
#include "server/app/reviews.hpp"
#include "server/app/training.hpp"

namespace warren::app {

/// What the application is built on. All of it must outlive the application.
struct Services {
    Alarms* alarms = nullptr;
    Worker* worker = nullptr;
    storage::Store* store = nullptr;
    RunSummary runSummary;
    Calendar calendar = std::chrono::system_clock::now;
    ActivityLog log = [](const Activity& /*activity*/) {};
    /// Null except in `warren edit`.
    game::DraftFile* draftFile = nullptr;
};

/// Wires the application's parts together, and is all that the layers above see of them. One thread uses it.
class App {
public:
    App(const Services& services, game::Catalogue catalogue, ServerPolicy policy);

    /// Games in progress keep the version that they began with, and those who are in stay in.
    void replace(game::Catalogue catalogue, ServerPolicy policy);
    /// The server is stopping, so those who go from now on keep their seats as they are.
    void stop() { recorder_.stop(); }

    [[nodiscard]] Administration& administration() { return administration_; }
    [[nodiscard]] const players::Bans& bans() const { return bans_; }

    // For drawing screens and metrics.
    [[nodiscard]] const ServerPolicy& policy() const { return policy_; }
    [[nodiscard]] const game::Catalogue& catalogue() const { return *games_.catalogue(); }
    [[nodiscard]] const OpenRooms& rooms() const { return rooms_; }
    [[nodiscard]] const players::BotNames& names() const { return names_; }
    [[nodiscard]] const players::Players& players() const { return players_; }
    [[nodiscard]] bool has(Needs needs) const;
    [[nodiscard]] std::string today() const { return dayOf(calendar_()); }
    [[nodiscard]] players::Day day() const { return progress_.today(); }
    [[nodiscard]] bool isListed(const game::NamedGame& game) const { return games_.isListed(game); }
    [[nodiscard]] std::uint64_t eventCount() const { return recorder_.eventCount(); }
    [[nodiscard]] std::uint64_t wrongPasswords() const { return wrongPasswords_; }

private:
    friend class Visitor;

    App(const Services& services, game::Catalogue catalogue, ServerPolicy policy, storage::SavedPeople saved);

    Alarms* alarms_;
    Calendar calendar_;
    bool keepsData_;
    ServerPolicy policy_;
    players::BotNames names_;
    players::Accounts accounts_;
    players::Bans bans_;
    players::Players players_;
    DailyHints dailyHints_;
    Recorder recorder_;
    Housekeeper housekeeper_;
    Budgets budgets_{*alarms_};
    GameLibrary games_;
    OpenRooms rooms_;
    ProgressBook progress_;
    Directory directory_;
    Pars pars_;
    /// By address, so that connecting again does not help.
    GuessLimit passwordGuesses_{*alarms_, Reason::TooManyPasswords};
    std::uint64_t wrongPasswords_ = 0;

    // The classes that handle commands. `Visitor::run` lists them.
    Lobby lobby_{directory_, players_, rooms_, games_, progress_, pars_, budgets_, *alarms_};
    QuickPlay quickPlay_{directory_, rooms_, games_, *alarms_};
    Hosting hosting_{directory_, players_, games_, dailyHints_};
    Playing playing_{directory_, budgets_, policy_};
    Hints hints_;
    Chat chat_{directory_, players_, budgets_};
    Logins logins_;
    History history_;
    ProgressReports reports_{progress_, games_, pars_};
    Training training_{lobby_, games_, progress_};
    Reviews reviews_;
    Drafts drafts_;
    Publishing publishing_;

    Administration administration_;
};

/// A session that is in the application for as long as it lives, with the ways to act in it. If it ends
/// while seated, the seat is kept.
class Visitor final : public Session {
public:
    /// They are admitted at once, unless there is a password.
    Visitor(App& app, Origin origin);
    Visitor(const Visitor&) = delete;
    Visitor(Visitor&&) = delete;
    Visitor& operator=(const Visitor&) = delete;
    Visitor& operator=(Visitor&&) = delete;
    ~Visitor();

    /// The observer is given the reply, or the refusal.
    void run(const Command& command);
    void act(game::Action action, match::Keyboard keyboard);
    /// Tells the observer what has had to wait for it. Call it before giving input or taking output.
    /// Unless it `insists`, it stops when the observer is behind.
    void catchUp(bool insists) {
        if (isAdmitted()) {
            app_->directory_.catchUp(*this, insists);
        }
    }
    /// Some of that is still waiting.
    [[nodiscard]] bool hasNews() const { return isAdmitted() && Directory::hasNewsFor(*this); }
    /// For the rest of the visit, and for any seat that they have.
    void markAsScript();
    // These throw `Refusal`.
    void offerPassword(std::string_view password);
    void rename(std::string_view name) { app_->chat_.rename(*this, name); }
    void logIn(std::string_view key) { app_->logins_.logIn(*this, key); }
    void logInByPublicKey() { app_->logins_.logInByPublicKey(*this); }

    [[nodiscard]] App& app() const { return *app_; }
    [[nodiscard]] Alarms& alarms() const { return *app_->alarms_; }
    /// Null until they are known. The observer's details then change.
    [[nodiscard]] const Pars::Levels* parsOf(const game::NamedGame& game) const {
        return app_->pars_.of(game.game, *this);
    }
    /// As far as it is known. `ListProgress` waits for it to be loaded.
    [[nodiscard]] const SharedProgress& progress() { return app_->reports_.of(*this); }
    [[nodiscard]] People peopleAround() const { return app_->chat_.peopleAround(*this); }
    /// When they will have done nothing for too long; nothing while that cannot happen.
    [[nodiscard]] std::optional<Time> idleDeadline() const;

    /// Whether help and menus should offer a command here.
    [[nodiscard]] bool offers(Availability available) const {
        return isIn(available.scope) && app_->has(available.needs);
    }

private:
    /// Throws `Refusal`.
    void checkPlace(Availability available) const;

    App* app_;
};

}  // namespace warren::app
