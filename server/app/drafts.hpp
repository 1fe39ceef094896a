#pragma once

#include <deque>
#include <unordered_map>

#include "server/app/directory.hpp"
#include "server/app/game_library.hpp"

namespace warren::app {

/// The account that may keep drafts and publish. Throws `Refusal` where the visitor has none.
[[nodiscard]] players::AccountId authorOf(const Session& session, const ServerPolicy& policy);
/// Why `authorOf` would throw, if it would.
[[nodiscard]] std::optional<Refusal> whyNoAuthor(const Session& session, const ServerPolicy& policy);

/// The commands that open the editor, and the keeping of what is drawn there.
class Drafts {
public:
    static constexpr std::size_t kCodeLength = 10;

    /// What it uses of the application.
    struct Parts {
        Directory* directory = nullptr;
        GameLibrary* games = nullptr;
        Budgets* budgets = nullptr;
        storage::DraftRepository* saved = nullptr;
        const ServerPolicy* policy = nullptr;
        /// Null except in `warren edit`.
        game::DraftFile* file = nullptr;
    };

    Drafts(const Parts& parts, Alarms& alarms, Worker& worker, Calendar calendar)
        : parts_{parts},
          runs_{&alarms, &worker, true, &parts.budgets->botPlanning()},
          calendar_{std::move(calendar)} {}

    void handle(Session& session, const Edit& command);
    void handle(Session& session, const TestDraft& command) const;
    void handle(Session& session, const ListDrafts& command) const;
    void handle(Session& session, const DiscardDraft& command);

private:
    /// A draft that the store may not have, whose editor has closed.
    struct Unkept {
        storage::SavedDraft draft;
        std::string address;
        players::AccountId account = 0;
    };

    struct Open {
        Session* session = nullptr;
        /// The largest size that its address has paid for.
        std::size_t paid = 0;
    };

    void openByName(Session& session, const std::string& name);
    void openByCode(Session& session, const std::string& code);
    void openCopy(Session& session, const std::string& name, const storage::GamePointer& game,
                  std::string credit, std::string publishedAs);
    Editor& open(Session& session, storage::SavedDraft draft, std::string source);
    /// If the session may have that draft, it is closed wherever else it is open.
    void closeElsewhere(const Session& session, const std::string& code);
    /// False if it is not one that the store takes.
    bool keep(Session& session);
    void close(Session& session);

    Parts parts_;
    match::RunContext runs_;
    Calendar calendar_;
    /// By code.
    std::unordered_map<std::string, Open> open_;
    /// The latest last. They are here so that a guest whose phone has slept can go on.
    std::deque<Unkept> unkept_;
};

}  // namespace warren::app
