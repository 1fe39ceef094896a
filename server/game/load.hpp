#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/game/file/file_source.hpp"
#include "server/game/file/problems.hpp"
#include "server/game/kind.hpp"

namespace warren::game {

struct LoadResult {
    /// Null if there are errors.
    std::shared_ptr<const Game> game;
    std::vector<Problem> problems;
    /// The file is a part of a game, such as a level.
    bool isPart = false;
};

/// Reads a game of any of these kinds, which it tells from the content. Problems below `least` are not looked
/// for.
[[nodiscard]] LoadResult readGame(const std::string& path, const FileSource& files = DiskFiles{},
                                  Severity least = Severity::Error, GameKinds kinds = builtInKinds());

/// As `readGame`, but throws the first error as a `LoadError`.
[[nodiscard]] std::shared_ptr<const Game> loadGame(const std::string& path,
                                                   const FileSource& files = DiskFiles{},
                                                   GameKinds kinds = builtInKinds());

[[nodiscard]] inline std::shared_ptr<const Game> loadFiles(Files files, GameKinds kinds = builtInKinds()) {
    return loadGame(std::string{kEntryFile}, MemoryFiles{std::move(files)}, kinds);
}

/// As `loadGame`, for the editor. It need have no items.
[[nodiscard]] std::unique_ptr<Draft> loadDraft(const std::string& path, const FileSource& files);

[[nodiscard]] inline std::unique_ptr<Draft> loadDraft(Files files) {
    return loadDraft(std::string{kEntryFile}, MemoryFiles{std::move(files)});
}

}  // namespace warren::game
