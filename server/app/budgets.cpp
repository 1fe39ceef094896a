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

std::string idOf(const Session& session) {
    return std::to_string(static_cast<std::uint64_t>(session.player().id));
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

void Budgets::whenSolverIsFree(Session& session, const std::function<void()>& next) {
    if (const Duration wait = solver_.waitOf(session.payer()); wait > Duration{}) {
        session.postpone(*alarms_, slowDown(session, {wait, Slowed::Budget::Solver}),
                         [this, &session, next] { whenSolverIsFree(session, next); });
    } else {
        next();
    }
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
        if (const Delay delay = delayOf(session, Spends::Storage); delay.time > Duration{}) {
            session.pacing().pausedUntil = slowDown(session, delay);
        }
    }
}

void Budgets::chargeEvents(const std::string& payer, std::size_t count) {
    storage_.charge(payer, static_cast<long long>(count) * kBytesOfEvent * kCostOfByte);
}

void Budgets::chargeLine(const Session& source, std::size_t readers) {
    const auto lines = static_cast<long long>((readers + kReadersOfOneLine - 1) / kReadersOfOneLine);
    lines_.charge(source.payer(), lines * kCostOfLine);
    if (readers > 0) {
        ownLines_.charge(idOf(source), kOwnCostOfLine);
    }
}

void Budgets::checkSpeaking(const Session& speaker) {
    speaking_.check(idOf(speaker));
    lines_.check(speaker.payer());
    speaking_.charge(idOf(speaker), kOwnCostOfLine);
}

void Budgets::checkSolver(const Session& session) const {
    if (const Duration wait = solver_.waitOf(session.payer()); wait > Duration{}) {
        throw Refusal{Reason::TooManyHints, {}, std::chrono::ceil<std::chrono::seconds>(wait).count()};
    }
}

Budgets::Delay Budgets::delayOf(const Session& session, Spends spends) const {
    using enum Slowed::Budget;
    const std::string& payer = session.payer();
    switch (spends) {
        case Spends::Storage: return {storage_.waitOf(payer), Storage};
        case Spends::Replays: return {replays_.waitOf(payer), Replays};
        case Spends::Seat:
            // Taking a seat may load its room, which plays its run through.
            return std::ranges::max(
                {Delay{storage_.waitOf(payer), Storage}, Delay{lines_.waitOf(payer), Lines},
                 Delay{ownLines_.waitOf(idOf(session)), Lines}, Delay{replays_.waitOf(payer), Replays}},
                {}, &Delay::time);
        case Spends::Nothing: break;
    }
    return {};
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
