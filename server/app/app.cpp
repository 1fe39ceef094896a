#include "server/app/app.hpp"

namespace warren::app {
namespace {

// A handler either returns the reply, or returns nothing and calls `Session::reply` when it has one.
template <typename Typed, typename Handler, typename... Others>
void dispatch(Session& session, const Typed& command, Handler& handler, Others&... others) {
    if constexpr (requires { session.reply(handler.handle(session, command)); }) {
        session.reply(handler.handle(session, command));
    } else if constexpr (requires { handler.handle(session, command); }) {
        handler.handle(session, command);
    } else {
        static_assert(sizeof...(others) > 0, "no class has a handle() for this command");
        dispatch(session, command, others...);
    }
}

}  // namespace

App::App(const Services& services, game::Catalogue catalogue, ServerPolicy policy)
    : alarms_{services.alarms},
      keepsData_{services.store->keepsData()},
      policy_{std::move(policy)},
      recorder_{*services.store, services.calendar, services.runSummary},
      rooms_{{{alarms_, services.worker, keepsData_},
              services.calendar,
              &names_,
              [this](rooms::Room& room) { directory_.publish(room, room.advance()); }},
             services.store->rooms(),
             policy_},
      games_{std::move(catalogue), *services.store, *services.worker, services.calendar},
      pars_{*services.worker, [this] { redrawAll(); }},
      lobby_{directory_, rooms_, games_, services.store->rooms(), policy_, *alarms_},
      hints_{directory_, pars_, *services.worker, policy_, *alarms_},
      replays_{directory_, rooms_, recorder_, services.store->runs(), policy_, *alarms_, services.calendar},
      scores_{games_, services.store->scores(), pars_, replays_} {}

void App::replace(game::Catalogue catalogue, ServerPolicy policy) {
    games_.replace(std::move(catalogue));
    policy_ = std::move(policy);
    redrawAll();
}

bool App::has(Needs needs) const {
    switch (needs) {
        case Needs::Others: return policy_.isOnline;
        case Needs::Store: return keepsData_;
        case Needs::LocalStore: return keepsData_ && !policy_.isOnline;
        case Needs::Nothing: break;
    }
    return true;
}

void App::execute(Session& session, const Command& command) {
    const auto handle = [&](const auto& typed) {
        if (const Scope scope = typed.kAvailable.scope; !session.isIn(scope)) {
            throw Refusal{Reason::WrongPlace, {}, static_cast<long long>(scope)};
        }
        dispatch(session, typed, lobby_, playing_, hints_, chat_, replays_, scores_);
    };
    session.attempt([&] { std::visit(handle, command); });
}

void App::redrawAll() {
    for (const auto& [player, session] : directory_.sessions()) {
        session->observer().detailsChanged();
    }
}

}  // namespace warren::app
