#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "server/game/file/fields.hpp"
#include "server/game/file/problems.hpp"
#include "server/game/file/source_file.hpp"
#include "server/game/heading.hpp"

namespace warren::game {

/// Walks through a file's lines. A bad line is recorded and passed over, so that one reading finds all
/// of a file's errors.
class Parser {
public:
    using ReadFields = std::function<void(Fields&)>;

    Parser(const SourceFile& file, Problems& problems);

    /// The lines not yet read.
    [[nodiscard]] std::span<const SourceLine> rest() const { return rest_; }
    void skipComments();

    /// Reads the next line, which must be there and hold `what`. False if it was wrong.
    bool readNext(std::string_view what, const ReadFields& read);
    /// Reads each line that is left, comments apart.
    void readRest(const ReadFields& read);
    bool readLine(const SourceLine& line, const ReadFields& read);

    void error(int line, const LineError& error);
    void warn(int line, std::string message);
    /// For something that the whole file lacks.
    void errorAtEnd(std::string_view expected);
    /// For a limit passed: records the error and reads no more.
    [[noreturn]] void stop(int line, const LineError& error);

    [[nodiscard]] bool failed() const { return problems_->errorCount() > errorsBefore_; }
    [[nodiscard]] bool wantsWarnings() const { return problems_->wantsWarnings(); }
    [[nodiscard]] bool needsItems() const { return problems_->needsItems(); }
    [[nodiscard]] const std::string& path() const { return file_->path(); }
    /// From the comments that were passed over.
    [[nodiscard]] const Heading& heading() const { return heading_; }

private:
    void noteComment(const SourceLine& line);
    /// False if the comment gives none.
    bool noteDifficulty(int line, std::string_view comment);

    const SourceFile* file_;
    Problems* problems_;
    int errorsBefore_;
    std::span<const SourceLine> rest_;
    Heading heading_;
    int difficultyLine_ = 0;
};

}  // namespace warren::game
