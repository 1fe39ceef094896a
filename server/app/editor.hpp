#pragma once

#include <deque>
#include <set>

#include "server/app/live_solver.hpp"
#include "server/app/test_play.hpp"
#include "server/game/edit/draft_file.hpp"
#include "server/storage/authoring.hpp"

namespace warren::app {

/// Throws `Refusal` for a draft that is too large for a server. docs/hosting.md has the figures.
void checkSizeForServer(const game::Draft& draft);

/// About how many bytes it takes in the store.
[[nodiscard]] std::size_t storedSizeOf(const game::Draft& draft);

/// The same for each level that plays alike.
[[nodiscard]] std::string versionOfLevel(const game::Draft& draft, std::size_t level);

/// One visitor's open draft: its history, its cursor, what the solver says of it, and any test play. What
/// cannot be done throws `Refusal`.
class Editor {
public:
    struct Context {
        const match::RunContext* runs = nullptr;
        WorkBudget* solver = nullptr;
        std::string payer;
        /// Null on a server.
        game::DraftFile* file = nullptr;
        /// Something has changed without a key.
        std::function<void()> onChange;
        /// On a server: it is time to save the draft.
        std::function<void()> keep;
        /// The last call, while its session is still whole.
        std::function<void()> onClose;
    };

    /// Is given a copy of the draft, and the cursor. False if it has changed nothing.
    using Change = std::function<bool(game::Draft&, game::Place&)>;
    /// A stroke of a mouse is undone as one.
    enum class Step : std::uint8_t { New, SameAsLast };

    /// `source` is what `edit` opens the same draft by, until it is changed.
    Editor(Context context, storage::SavedDraft draft, std::string source);

    [[nodiscard]] const game::Draft& draft() const { return *current_.draft; }
    [[nodiscard]] const storage::SavedDraft& saving() const { return current_; }
    /// What `edit` opens it by.
    [[nodiscard]] const std::string& address() const { return isChanged_ ? current_.code : source_; }
    [[nodiscard]] const LiveSolver& solver() const { return solver_; }

    [[nodiscard]] const game::Place& cursor() const { return cursor_; }
    /// To the nearest place that there is.
    void moveTo(game::Place place);

    bool change(const Change& change, Step step = Step::New);
    void undo();
    void redo();

    /// Null unless one is under way.
    [[nodiscard]] TestPlay* testPlay() const { return testPlay_.get(); }
    /// `version` is that of the level.
    void startTest(std::shared_ptr<const game::Game> level, std::string version, std::size_t bots);
    void endTest() { testPlay_.reset(); }
    /// The versions of the levels that the author has won alone.
    [[nodiscard]] const std::set<std::string>& levelsWon() const { return levelsWon_; }

    /// It differs from what its file or the store has.
    [[nodiscard]] bool isUnsaved() const { return current_.draft != saved_; }
    [[nodiscard]] bool isChanged() const { return isChanged_; }
    /// Why the last try at keeping it failed, if it did.
    [[nodiscard]] const std::optional<Refusal>& trouble() const { return trouble_; }

    // With a file.
    [[nodiscard]] game::DraftFile* file() const { return context_.file; }
    void saveFile();
    /// Takes the file as it is now. That can be undone.
    void reloadFile();

    // On a server.
    /// For the store's answer to saving the draft as it is now.
    [[nodiscard]] Callback<bool> whenKept();
    /// The store has taken some version of it from this editor.
    [[nodiscard]] bool wasKept() const { return wasKept_; }
    void noteUnsaved();
    void notePublished(std::string name);
    /// Saves it shortly, if it needs that.
    void keepSoon();
    void close() const { context_.onClose(); }

private:
    struct Version {
        game::SharedDraft draft;
        /// Where it was changed.
        game::Place cursor;
        std::size_t things = 0;
    };

    void remember(const game::Place& cursor);
    void travel(std::deque<Version>& from, std::deque<Version>& to);
    void become(game::SharedDraft draft, const game::Place& cursor);

    Context context_;
    storage::SavedDraft current_;
    std::string source_;
    game::SharedDraft saved_ = current_.draft;
    bool isChanged_ = false;
    bool wasKept_ = false;
    game::Place cursor_ = current_.draft->start(0);
    std::deque<Version> past_;
    std::deque<Version> future_;
    LiveSolver solver_;
    std::unique_ptr<TestPlay> testPlay_;
    std::set<std::string> levelsWon_;
    std::optional<Refusal> trouble_;
    Task keeping_;
    Alarm keepAlarm_{*context_.runs->alarms, context_.keep};
};

}  // namespace warren::app
