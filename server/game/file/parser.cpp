#include "server/game/file/parser.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "common/unicode.hpp"

namespace warren::game {
namespace {

constexpr int kLongestTitle = 60;
constexpr int kLongestExcerpt = 100;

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
    problems_->add({Severity::Error, file_->path(), line, error.what(),
                    shortened(file_->textOfLine(line), kLongestExcerpt)});
}

void Parser::errorAtEnd(std::string_view expected) {
    const int lastLine = file_->lines().empty() ? 1 : file_->lines().back().number;
    problems_->add(
        {Severity::Error, file_->path(), lastLine, LineError{"the end of the file", expected}.what(), ""});
}

void Parser::stop(int line, const LineError& error) {
    this->error(line, error);
    throw ReadingStopped{};
}

void Parser::noteComment(const SourceLine& line) {
    if (title_.empty()) {
        const std::size_t start = std::min(line.text.find_first_not_of('#'), line.text.size());
        title_ = shortened(trim(line.text.substr(start)), kLongestTitle);
    }
}

}  // namespace warren::game
