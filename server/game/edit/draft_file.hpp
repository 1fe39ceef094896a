#pragma once

#include "server/game/edit/draft.hpp"

namespace warren::game {

/// The files that `warren edit` has opened. A server has none, so its editor can reach no file. What fails
/// throws `Refusal`.
class DraftFile : public Interface {
public:
    /// For the author.
    [[nodiscard]] virtual const std::string& name() const = 0;
    /// As the files were when they were last read or written. For a new file, an empty draft.
    [[nodiscard]] virtual SharedDraft saved() const = 0;
    /// What an earlier editor had not saved. May be null.
    [[nodiscard]] virtual SharedDraft recovered() const = 0;
    /// The files in its folder, when it was last read or written.
    [[nodiscard]] virtual SharedPaths takenPaths() const = 0;

    /// One that another program has changed since; empty if there is none.
    [[nodiscard]] virtual std::string changedFile(const Draft& draft) const = 0;
    virtual void save(const SharedDraft& draft) = 0;
    /// Reads the files again, for `saved`.
    virtual void reload() = 0;
    /// Has the next editor recover it. If it is the one that is saved, there is nothing to recover.
    virtual void keepUnsaved(const SharedDraft& draft) = 0;
};

}  // namespace warren::game
