#include "server/app/app.hpp"

#include "server/runtime/secrets.hpp"

namespace warren::app {
namespace {

template <typename Typed, typename Handler, typename... Others>
void dispatch(Session& session, const Typed& command, Handler& handler, Others&... others) {
    if constexpr (requires { handler.handle(session, command); }) {
        handler.handle(session, command);
    } else {
        static_assert(sizeof...(others) > 0, "no class has a handle() for this command");
        dispatch(session, command, others...);
    }
}

}  // namespace

App::App(const Services& services, game::Catalogue catalogue, ServerPolicy policy)
    : App{services, std::move(catalogue), std::move(policy), services.store->people().takeSaved()} {}

App::App(const Services& services, game::Catalogue catalogue, ServerPolicy policy, storage::SavedPeople saved)
    : alarms_{services.alarms},
      calendar_{services.calendar},
      keepsData_{services.store->keepsData()},
      policy_{std::move(policy)},
      accounts_{std::move(saved.accounts)},
      bans_{saved.bans, services.calendar},
      players_{accounts_, bans_, [store = services.store] { return store->people().nextGuestNumber(); }},
      dailyHints_{saved.hints, services.store->people(), accounts_, services.calendar},
      recorder_{*services.store, dailyHints_, services.calendar, services.runSummary},
      housekeeper_{*services.store, policy_, *alarms_, services.calendar},
      games_{std::move(catalogue), *services.store, budgets_, *services.worker, *alarms_,
             services.calendar,    policy_.isOnline},
      rooms_{{{alarms_, services.worker, keepsData_, &budgets_.botPlanning()},
              services.calendar,
              &names_,
              [this](Room& room) { directory_.advance(room); }},
             services.store->rooms(),
             games_,
             policy_},
      progress_{services.store->progress(), games_, policy_, services.calendar},
      directory_{players_, rooms_, recorder_, progress_, budgets_, *alarms_, services.log},
      pars_{directory_, budgets_, *services.worker, *alarms_},
      hints_{directory_, pars_, dailyHints_, budgets_, *services.worker},
      logins_{{&directory_, &chat_, &players_, &accounts_, &bans_, &dailyHints_, services.store},
              *alarms_,
              services.calendar,
              services.log},
      history_{directory_, games_, pars_, *services.store, budgets_, *services.worker, services.calendar},
      reviews_{directory_, history_, progress_, dailyHints_, budgets_, *services.worker},
      drafts_{{&directory_, &games_, &budgets_, &services.store->drafts(), &policy_, services.draftFile},
              *alarms_,
              *services.worker,
              services.calendar},
      publishing_{games_,   budgets_, *services.store,   *services.worker,
                  *alarms_, policy_,  services.calendar, services.log},
      administration_{
          {&directory_, &rooms_, &logins_, &housekeeper_, &players_, &accounts_, &bans_, services.store},
          *alarms_,
          services.calendar} {
    if (policy_.isOnline) {
        // ICU takes milliseconds to load, which no visitor should wait for.
        std::ignore = players::isReserved("");
    }
}

void App::replace(game::Catalogue catalogue, ServerPolicy policy) {
    games_.replace(std::move(catalogue));
    policy_ = std::move(policy);
    directory_.forEachSession([](const Session& session) { session.observer().detailsChanged(); });
}

bool App::has(Needs needs) const {
    switch (needs) {
        case Needs::Others: return policy_.isOnline;
        case Needs::Store: return keepsData_;
        case Needs::LocalStore: return keepsData_ && !policy_.isOnline;
        case Needs::Accounts: return keepsData_ && policy_.isOnline;
        case Needs::Publishing: return keepsData_ && policy_.allowsPublishing;
        case Needs::Nothing: break;
    }
    return true;
}

Visitor::Visitor(App& app, Origin origin)
    : Session{std::move(origin), app.policy_.limitsAddresses, app.alarms_->now()}, app_{&app} {
    if (app.policy_.passwordHash.empty()) {
        app.directory_.add(*this);
    }
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory can throw here.
Visitor::~Visitor() {
    if (isAdmitted()) {
        app_->directory_.remove(*this);
    }
}

void Visitor::run(const Command& command) {
    const Availability available = std::visit([](const auto& typed) { return typed.kAvailable; }, command);
    const auto handle = [this, command, available] {
        checkPlace(available);  // Again, since a wait for the budget may have come between.
        const auto dispatchTo = [this](const auto& typed) {
            dispatch(*this, typed, app_->lobby_, app_->quickPlay_, app_->hosting_, app_->playing_,
                     app_->hints_, app_->chat_, app_->logins_, app_->history_, app_->reports_,
                     app_->training_, app_->reviews_, app_->drafts_, app_->publishing_);
        };
        std::visit(dispatchTo, command);
    };
    attempt([&] {
        checkPlace(available);
        app_->budgets_.whenAffordable(*this, available.spends, handle);
    });
    app_->directory_.tellActor(*this);
}

void Visitor::act(game::Action action, match::Keyboard keyboard) {
    app_->playing_.act(*this, action, keyboard);
    app_->directory_.tellActor(*this);
}

void Visitor::markAsScript() {
    player().isScript = true;
    app_->directory_.noteIdentity(*this, player());
}

void Visitor::checkPlace(Availability available) const {
    if (!isIn(available.scope)) {
        throw Refusal{Reason::WrongPlace, {}, static_cast<long long>(available.scope)};
    }
    // Saved games are listed and continued without a token, so only their owner may reach them.
    if (available.needs == Needs::LocalStore && app_->policy_.isOnline) {
        throw Refusal{Reason::OnlyLocal};
    }
    if (available.needs == Needs::Accounts && !app_->has(Needs::Accounts)) {
        throw Refusal{Reason::OnlyOnServer};
    }
}

void Visitor::offerPassword(std::string_view password) {
    app_->bans_.checkAddress(origin().address);  // It may have come while they typed.
    app_->passwordGuesses_.check(payer());
    if (const std::string& hash = app_->policy_.passwordHash; !hash.empty() && hashOf(password) != hash) {
        app_->passwordGuesses_.noteWrong(payer());
        ++app_->wrongPasswords_;
        throw Refusal{Reason::WrongPassword};
    }
    app_->directory_.add(*this);
}

std::optional<Time> Visitor::idleDeadline() const {
    constexpr std::chrono::seconds kTimeForPassword{60};
    const Duration longest = isAdmitted() ? app_->policy_.longestIdle : kTimeForPassword;
    return isInLobby() && longest != Duration{} ? std::optional{lastActive() + longest} : std::nullopt;
}

}  // namespace warren::app
