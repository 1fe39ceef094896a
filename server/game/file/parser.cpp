#include "server/game/file/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/spelling.hpp"
#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::game {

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
    const std::string_view text =
        trim(line.text.substr(std::min(line.text.find_first_not_of('#'), line.text.size())));
    if (!noteDifficulty(line.number, text) && heading_.title.empty()) {
        heading_.title = shortened(text, kLongestTitle);
    }
}

bool Parser::noteDifficulty(int line, std::string_view comment) {
    const std::string_view label = comment.substr(0, comment.find_first_of(" :="));
    const std::string_view rest = comment.substr(label.size());
    const std::string_view value = rest.substr(std::min(rest.find_first_not_of(" :=-"), rest.size()));
    const std::optional<Difficulty> difficulty = difficultyNamed(lowered(value));
    if (!difficulty || lowered(label) != "difficulty" || !rest.starts_with(':') ||
        trim(rest.substr(1)) != value) {
        // Prose that only starts with the word is no mistake.
        const bool isSetting = difficulty || trim(rest).starts_with(':') || trim(rest).starts_with('=');
        if (isSetting && wantsWarnings() && isNearMiss(label, "difficulty")) {
            warn(line, "this comment rates nothing: write 'Difficulty:' and tutorial, easy, normal or hard");
        }
        return false;
    }
    if (difficultyLine_ != 0 && *difficulty != heading_.difficulty) {
        warn(line, fmt::format("this difficulty replaces the one on line {}", difficultyLine_));
    }
    heading_.difficulty = *difficulty;
    difficultyLine_ = line;
    return true;
}

}  // namespace warren::game
