#include "server/game/file/parser.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::game {
namespace {

constexpr int kLongestTitle = 78;

}  // namespace

Parser::Parser(const SourceFile& file, Problems& problems)
    : file_{&file}, problems_{&problems}, errorsBefore_{problems.errorCount()}, rest_{file.lines()} {}

void Parser::skipComments() {
    while (!rest_.empty() && rest_.front().isComment()) {
        noteComment(rest_.front());
        rest_ = rest_.subspan(1);
    }
}

bool Parser::readNext(std::string_view what, const ReadFields& read) {
    if (rest_.empty()) {
        if (!failed()) {
            errorAtEnd(what);
        }
        return false;
    }
    const SourceLine& line = rest_.front();
    rest_ = rest_.subspan(1);
    return readLine(line, read);
}

void Parser::readRest(const ReadFields& read) {
    for (const SourceLine& line : std::exchange(rest_, {})) {
        if (line.isComment()) {
            noteComment(line);
        } else {
            readLine(line, read);
        }
    }
}

bool Parser::readLine(const SourceLine& line, const ReadFields& read) {
    try {
        Fields fields{line};
        read(fields);
        fields.expectEnd();
        return true;
    } catch (const LineError& wrong) {
        error(line.number, wrong);
        return false;
    }
}

void Parser::error(int line, const LineError& error) {
    problems_->add({Severity::Error, file_->path(), line, error.what()});
}

void Parser::warn(int line, std::string message) {
    problems_->add({Severity::Warning, file_->path(), line, std::move(message)});
}

void Parser::errorAtEnd(std::string_view expected) {
    const int lastLine = file_->lines().empty() ? 1 : file_->lines().back().number;
    problems_->add(
        {Severity::Error, file_->path(), lastLine, LineError{"the end of the file", expected}.what(), false});
}

void Parser::stop(int line, const LineError& error) {
    this->error(line, error);
    throw ReadingStopped{};
}

void Parser::noteComment(const SourceLine& line) {
    constexpr std::string_view kDifficultyLabel = "difficulty:";
    const std::string_view text =
        trim(line.text.substr(std::min(line.text.find_first_not_of('#'), line.text.size())));
    const std::string low = lowered(text);
    const auto difficulty = low.starts_with(kDifficultyLabel)
                                ? difficultyNamed(trim(std::string_view{low}.substr(kDifficultyLabel.size())))
                                : std::nullopt;
    if (difficulty) {
        heading_.difficulty = *difficulty;
    } else if (heading_.title.empty()) {
        heading_.title = shortened(text, kLongestTitle);
    }
}

}  // namespace warren::game
