#include "client/reconnect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace warren::client {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kLongestOutage = 30s;
constexpr auto kLongestAttempt = 3s;
constexpr std::chrono::milliseconds kFirstPause = 100ms;
constexpr std::chrono::milliseconds kLongestPause = 4s;

/// False if the player gave up meanwhile. Other keys are thrown away: they were meant for a game that may
/// have moved on.
bool pauseFor(std::chrono::milliseconds time, Frame frame, int attempt, View& view, Controller& controller) {
    const std::size_t footerRows = std::max<std::size_t>(frame.footer.size(), 2);
    frame.footer = {
        lineOf(fmt::format("The connection was lost. Reconnecting, attempt {}...", attempt), Style::Reverse),
        lineOf("Your place is kept. Esc gives up.")};
    frame.footer.resize(footerRows);  // So that the map stays where it is.
    view.show(frame);
    for (const auto end = Clock::now() + time; Clock::now() < end;) {
        view.flush();
        Poller poller;
        controller.prepare(poller, true);
        poller.wakeAfter(std::chrono::ceil<std::chrono::milliseconds>(end - Clock::now()));
        poller.wait();
        if (std::ranges::count(controller.read(poller).keys, Key::Escape) > 0) {
            return false;
        }
    }
    return true;
}

}  // namespace

Goodbye runWithReconnection(Conversation& server, Memory& memory, const Hello& hello, const Dialler& dial,
                            View& view, Controller& controller) {
    std::string firstFailure;
    try {
        return runLoop(server, memory, view, controller);
    } catch (const LinkLost& lost) {
        firstFailure = lost.what();
    }
    auto giveUpAt = Clock::now() + kLongestOutage;
    std::chrono::milliseconds pause = kFirstPause;
    for (int attempt = 1; !memory.token.empty() && Clock::now() < giveUpAt; ++attempt) {
        if (!pauseFor(pause, memory.frame, attempt, view, controller)) {
            break;
        }
        pause = std::min(pause * 2, kLongestPause);
        // The new link starts from an empty frame.
        Frame lastSeen = std::exchange(memory.frame, {});
        try {
            const std::unique_ptr<Link> link = dial(kLongestAttempt);
            const bool hasLobby = hello.opening.empty() || hello.staysAfterwards;
            // Without a key it is the token that brings the name back, even from the lost connection.
            Credentials credentials = memory.credentials;
            if (credentials.remembered && credentials.remembered->key.empty()) {
                credentials.remembered.emplace();
            }
            Conversation again{
                *link, {hello.display, "", "resume " + memory.token, hasLobby}, credentials, kLongestAttempt};
            Goodbye goodbye = runLoop(again, memory, view, controller);
            if (goodbye.reason != CloseReason::Refused) {
                return goodbye;
            }
            memory.token.clear();
            return {CloseReason::Dropped, "lost the connection, and then: " + goodbye.message};
        } catch (const PasswordWanted& refusal) {
            // More tries would count as guesses, against everyone at this address.
            firstFailure = refusal.what();
            break;
        } catch (const LinkError&) {
            if (memory.frame == Frame{}) {
                memory.frame = std::move(lastSeen);
            } else {
                giveUpAt = Clock::now() + kLongestOutage;
                pause = kFirstPause;
                attempt = 0;
            }
        }
    }
    throw LinkError{firstFailure};
}

}  // namespace warren::client
