#pragma once

#include <memory>
#include <string>

#include "server/game/file/file_source.hpp"
#include "server/game/file/problems.hpp"
#include "server/game/file/source_file.hpp"
#include "server/game/game.hpp"

namespace warren::game {

/// The reading of one game: opens its files, holds them to the size limits, and gathers their problems.
class Reading {
public:
    Reading(const FileSource& files, Severity least) : files_{&files}, problems_{least} {}

    /// Throws `FileError`; or, at a limit, records it and throws `ReadingStopped`.
    [[nodiscard]] SourceFile open(const std::string& path);

    [[nodiscard]] const FileSource& files() const { return *files_; }
    [[nodiscard]] Problems& problems() { return problems_; }

private:
    const FileSource* files_;
    Problems problems_;
    std::size_t bytesRead_ = 0;
};

class Draft;

/// One kind of file.
struct Format {
    /// How much of the file looks like this kind. The highest wins, so that a file with a mistake still
    /// gets the errors of the kind it was meant to be.
    int (*resemblance)(const SourceFile& file) = nullptr;
    /// Null if the file has errors.
    std::shared_ptr<const Game> (*read)(const SourceFile& file, Reading& reading) = nullptr;
    /// True for a part of a game, which can be played alone but is not listed.
    bool isPart = false;
    /// Optional: as `read`, for the editor.
    std::unique_ptr<Draft> (*readDraft)(const GameKind& kind, const SourceFile& file,
                                        Reading& reading) = nullptr;
};

}  // namespace warren::game
