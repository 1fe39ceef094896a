#pragma once

// What is said about drafts and published games.

#include "server/app/app.hpp"

namespace warren::ui {

// editor.cpp

/// Its title, or else its file's name.
[[nodiscard]] std::string nameOfDraft(const app::Editor& editor);
/// In a word or two, for a visitor in the editor.
[[nodiscard]] Span savingOf(const app::Visitor& visitor);
/// Whether this server keeps their drafts, in a sentence.
[[nodiscard]] std::string howDraftIsKept(const app::Visitor& visitor);

// What the solver says of the level under the cursor.
/// "par 24", and the like.
[[nodiscard]] Line verdictOf(const app::Editor& editor, bool isGraphical);
[[nodiscard]] std::vector<Line> routeWordsOf(const app::Editor& editor);
[[nodiscard]] std::vector<Line> fairnessOf(const app::Editor& editor, bool isGraphical);

[[nodiscard]] std::vector<Line> editorHelpOf(const app::Editor& editor, bool isGraphical);

// publishing.cpp

/// "My First Level!" gives "my-first-level". May be empty.
[[nodiscard]] std::string gameNameFrom(std::string_view title);
[[nodiscard]] std::string rowOf(const storage::DraftListing& draft);
[[nodiscard]] std::string headingOf(const storage::PublishedPage& page);
[[nodiscard]] std::vector<std::string> rowsOf(const storage::PublishedPage& page);
/// All that is known of it, in a few sentences.
[[nodiscard]] std::string factsOf(const storage::Publication& about);
/// The page's link to it. Empty if the server has no page.
[[nodiscard]] std::string linkTo(const storage::Publication& about, const app::Origin& origin);
/// A line for each way to play it.
[[nodiscard]] std::vector<Line> invitationTo(const storage::Publication& about, const app::Origin& origin);

/// As `published` takes them, by `PublishedPage::Order`.
constexpr std::array<std::string_view, 3> kOrderWords{"newest", "popular", "mine"};
constexpr std::string_view kNoDrafts = "You have no drafts.";
constexpr std::string_view kNothingPublished = "There are none here yet.";

}  // namespace warren::ui
