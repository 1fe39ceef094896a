#include "server/app/budgets.hpp"

#include <algorithm>

namespace warren::app {

namespace {

using namespace std::chrono_literals;

constexpr Duration kCostOfByte = Duration{1s} / (32 << 10);
constexpr int kBytesInBurst = 16 << 20;
// A little more than each takes in the database. A record is a room's or a run's, with its indexes.
constexpr int kBytesOfEvent = 4;
constexpr int kBytesOfRecord = 1000;

constexpr Duration kCostOfLine = 50ms;
constexpr Duration kOwnCostOfLine = 1s;
// A line for more than this many counts as several.
constexpr std::size_t kReadersOfOneLine = 1000;

Duration costOfEvents(std::size_t count) {
    return static_cast<long long>(count) * kBytesOfEvent * kCostOfByte;
}

Duration costOfLine(std::size_t readers) {
    return static_cast<long long>((readers + kReadersOfOneLine - 1) / kReadersOfOneLine) * kCostOfLine;
}

std::string idOf(const Session& session) {
    return '#' + std::to_string(static_cast<std::uint64_t>(session.player().id));  // Unlike any address.
}

}  // namespace

Budgets::Budgets(Alarms& alarms)
    : alarms_{&alarms},
      storage_{alarms, kBytesInBurst * kCostOfByte},
      lines_{alarms, 600 * kCostOfLine, Reason::AddressTalksTooMuch},
      ownLines_{alarms, 30 * kOwnCostOfLine},
      speaking_{alarms, 9 * kOwnCostOfLine, Reason::TalkingTooFast} {}

void Budgets::whenAffordable(Session& session, Spends spends, const std::function<void()>& next) {
    if (const Delay delay = delayOf(session, spends); delay.time > Duration{}) {
        session.postpone(*alarms_, slowDown(session, delay),
                         [this, &session, spends, next] { whenAffordable(session, spends, next); });
        return;
    }
    if (spends == Spends::Storage || spends == Spends::Seat) {
        storage_.charge(session.payer(), kBytesOfRecord * kCostOfByte);
    }
    next();
}

void Budgets::whenStorable(Session& session, std::size_t events, const std::function<void()>& next) {
    if (const Duration wait = storage_.waitOf(session.payer(), costOfEvents(events)); wait > Duration{}) {
        session.postpone(*alarms_, slowDown(session, {wait, Slowed::Budget::Storage}),
                         [this, &session, events, next] { whenStorable(session, events, next); });
    } else {
        chargeEvents(session.payer(), events);
        next();
    }
}

void Budgets::awaitSolver(Session& session, const std::function<void()>& next) {
    session.postpone(*alarms_, slowDown(session, {solver_.waitOf(session.payer()), Slowed::Budget::Solver}),
                     next);
}

// Keys at a person's pace never wait, so a classmate's flood does not stop them. They are still counted.
void Budgets::chargeKey(Session& session) {
    constexpr Duration kBetweenHeldKeys = 25ms;
    constexpr Duration kAheadOfPerson = 1s;
    if (session.payer().empty()) {
        return;
    }
    chargeEvents(session.payer(), 1);
    const Time now = alarms_->now();
    Time& paidOff = session.pacing().keysPaidOffAt;
    paidOff = std::clamp(paidOff, now, now + kAheadOfPerson) + kBetweenHeldKeys;
    if (paidOff > now + kAheadOfPerson) {
        if (const Duration wait = storage_.waitOf(session.payer()); wait > Duration{}) {
            session.pacing().pausedUntil = slowDown(session, {wait, Slowed::Budget::Storage});
        }
    }
}

void Budgets::chargeEvents(const std::string& payer, std::size_t count) {
    storage_.charge(payer, costOfEvents(count));
}

void Budgets::chargeBytes(const Session& session, std::size_t bytes) {
    storage_.charge(session.payer(), static_cast<long long>(bytes) * kCostOfByte);
}

void Budgets::chargeNewGame(const Session& session) {
    constexpr std::size_t kBytesOfGame = 3000;
    chargeBytes(session, kBytesOfGame);
}

void Budgets::chargeLine(const Session& source, std::size_t readers) {
    lines_.charge(source.payer(), costOfLine(readers));
    if (readers > 0) {
        ownLines_.charge(idOf(source), kOwnCostOfLine);
    }
}

void Budgets::chargeStart(const Session& host, std::size_t readers) {
    lines_.charge(host.payer(), costOfLine(readers));
}

void Budgets::chargeReopening(Session& session, std::size_t watchers) {
    storage_.charge(session.payer(), kBytesOfRecord * kCostOfByte);
    chargeLine(session, watchers);
    if (const Delay delay = delayOf(session, watchers > 0 ? Spends::Seat : Spends::Storage);
        delay.time > Duration{}) {
        session.pacing().pausedUntil = slowDown(session, delay);
    }
}

void Budgets::noteArrival(const Session& session) {
    ownLines_.passOn(session.payer(), idOf(session));
    speaking_.passOn(session.payer(), idOf(session));
}

void Budgets::passOnDebts(const Session& session) {
    ownLines_.passOn(idOf(session), session.payer());
    speaking_.passOn(idOf(session), session.payer());
}

// A debt is passed on only at a refusal, or it would add up over a class that arrives and says hello.
void Budgets::checkSpeaking(Session& speaker) {
    if (speaking_.waitOf(idOf(speaker)) > Duration{}) {
        passOnDebts(speaker);
    }
    speaking_.check(idOf(speaker));
    if (!takeModestTurn(speaker)) {
        lines_.check(speaker.payer());
    }
    speaking_.charge(idOf(speaker), kOwnCostOfLine);
}

void Budgets::checkSolver(const Session& session) const {
    if (const Duration wait = solver_.waitOf(session.payer()); wait > Duration{}) {
        throw Refusal{Reason::TooManyHints, {}, std::chrono::ceil<std::chrono::seconds>(wait).count()};
    }
}

bool Budgets::takeModestTurn(Session& session) const {
    constexpr Duration kBetweenModestTurns = 5s;
    constexpr int kMostSavedUp = 6;
    const Time now = alarms_->now();
    Time& used = session.pacing().commandsUsedUpTo;
    const Time next = std::max(used, now - (kMostSavedUp * kBetweenModestTurns)) + kBetweenModestTurns;
    used = std::min(next, now);
    // Many such sessions together can still pass a budget, and then they wait like anyone.
    return next <= now && std::max(storage_.waitOf(session.payer()), lines_.waitOf(session.payer())) < 1min;
}

Budgets::Delay Budgets::delayOf(Session& session, Spends spends) {
    using enum Slowed::Budget;
    const std::string& payer = session.payer();
    Delay longest;
    const auto consider = [&longest](Duration time, Slowed::Budget budget) {
        longest = time > longest.time ? Delay{time, budget} : longest;
    };
    if ((spends == Spends::Storage || spends == Spends::Seat) && !takeModestTurn(session)) {
        consider(storage_.waitOf(payer), Storage);
        consider(spends == Spends::Seat ? lines_.waitOf(payer) : Duration{}, Lines);
    }
    if (const Duration wait = spends == Spends::Seat ? ownLines_.waitOf(idOf(session)) : Duration{};
        wait > Duration{}) {
        consider(wait, OwnLines);
        passOnDebts(session);
    }
    // Taking a seat may load its room, which plays its run through.
    if (spends == Spends::Replays || spends == Spends::Seat) {
        consider(replays_.waitOf(payer), Replays);
    }
    return longest;
}

Time Budgets::slowDown(Session& session, Delay delay) {
    // Shorter pauses would cost more to set than they save.
    constexpr Duration kShortestPause = 100ms;
    constexpr Duration kBetweenNotices = 1min;
    const Time now = alarms_->now();
    if (Time& told = session.pacing().nextNotice; now >= told) {
        told = now + kBetweenNotices;
        session.observer().told(Slowed{delay.budget});
    }
    return now + std::max(delay.time, kShortestPause);
}

}  // namespace warren::app
