// Replies and events as data. docs/bots.schema.json describes each.

#pragma once

#include "server/ui/json/request.hpp"
#include "server/ui/parser.hpp"
#include "server/ui/wording/wording.hpp"

namespace warren::ui::json {

// errors.cpp

[[nodiscard]] Error errorOf(const Refusal& refusal);
[[nodiscard]] Error errorOf(const ParseError& error);

// replies.cpp

[[nodiscard]] Message replyOf(const Value& id, const app::Reply& reply, const app::Visitor& asker);
[[nodiscard]] Message helpReply(const Value& id, const app::Visitor& asker);
/// The room that the visitor is in.
[[nodiscard]] Object roomOf(const app::Visitor& visitor);

// events.cpp

/// `text` is the same news as a sentence, for a person.
[[nodiscard]] Message event(std::string_view name, std::string_view text);
[[nodiscard]] Message eventOf(const app::Notice& notice, const app::Visitor& listener);
[[nodiscard]] Message enteredEvent(const app::Visitor& visitor);
/// Nothing for `why`: by their own wish, or at the end of a solo game.
[[nodiscard]] Message leftEvent(std::optional<app::Eviction> why, std::string_view text);
/// Of the game that has just ended in the visitor's room.
[[nodiscard]] Message resultsEvent(const app::Visitor& visitor);

}  // namespace warren::ui::json
