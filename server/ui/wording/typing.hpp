// What is said when typing does not do what may have been meant.

#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/key.hpp"
#include "common/messages.hpp"
#include "server/app/app.hpp"

namespace warren::ui {

/// For a key that has no meaning on a screen. `works` tells which keys have one, so that a near miss can be
/// pointed out.
[[nodiscard]] std::string whyKeyDoesNothing(Key key, const std::function<bool(Key)>& works);
/// For someone who is playing with others. Empty if they can move.
[[nodiscard]] std::string_view whyCannotMove(const app::Visitor& visitor);

/// What a full screen asks before that command. Empty where nothing would be lost.
[[nodiscard]] std::string questionBefore(const app::Command& command, const app::Visitor& visitor);
/// Whether a visit that ends now, for that reason, leaves a seat, or a watcher's place, for `resume`.
[[nodiscard]] bool keepsSeat(const app::Visitor& visitor, CloseReason reason);

constexpr std::string_view kNotUtf8 = "What you typed is not UTF-8. Set your terminal's encoding to UTF-8.";
constexpr std::string_view kPasteIgnored =
    "Pasted text is not played as keys. It works only where you are asked to type.";
constexpr std::string_view kHowToAnswer = "Type, then press Enter. Backspace erases, and Esc cancels.";
constexpr std::string_view kAnswerFull = "There is no room for more. Ctrl-U erases it all.";
constexpr std::string_view kJustChanged = "The screen had just changed, so that key was ignored.";
constexpr std::string_view kChoiceGone = "That choice had just gone, so nothing was chosen.";
constexpr std::string_view kAnswerTooLong = "That was too long, so its end has been cut off.";
constexpr std::string_view kOnlyWatching = "You are watching, so you cannot move.";
constexpr std::string_view kOnlyForSolo =
    "Hints, undo and trying again are only for the player of a solo game.";
constexpr std::string_view kNobodyToTalkTo = "There is nobody to talk to. That needs a server.";
constexpr std::string_view kNotWebServer =
    "This is a game server, not a web server. Connect with warren, telnet or nc.";
constexpr std::string_view kNotWebPort = "This port is for warren, telnet and nc. In a browser, open {}";

}  // namespace warren::ui
