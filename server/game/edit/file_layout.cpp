#include "server/game/edit/file_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "common/text.hpp"
#include "common/unicode.hpp"
#include "server/game/edit/area.hpp"
#include "server/game/file/parser.hpp"

namespace warren::game {
namespace {

// By the reader itself, so that the editor shows what a menu will.
Heading headingIn(std::string_view comments) {
    const SourceFile file{"", comments};
    Problems problems{Severity::Error};
    Parser parser{file, problems};
    parser.skipComments();
    return parser.heading();
}

bool isComment(const FileLine& line) {
    return line.tag == FileLine::kComment;
}

// The same for each way of spacing and capitalising a line.
std::string keyOfLine(std::string_view text) {
    std::string key;
    while (!text.empty()) {
        key.append(lowered(takeWord(text))).append(" ");
    }
    return key;
}

// The old lines, with their list, which comes last, replaced by the new one. Comments whose line has gone end
// the file.
std::vector<FileLine> withListOf(const std::vector<FileLine>& lines, const std::vector<FileLine>& old) {
    const auto pathOf = [](const FileLine& line) {
        std::string path = line.text;
        std::ranges::replace(path, '\\', '/');
        return path;
    };
    std::vector<FileLine> result;
    std::multimap<std::string, std::vector<FileLine>> commentsAbove;
    std::vector<FileLine> comments;
    for (const FileLine& line : old) {
        if (line.tag == FileLine::kListed) {
            commentsAbove.emplace(pathOf(line), std::exchange(comments, {}));
            continue;
        }
        comments.push_back(line);
        if (!isComment(line)) {
            std::ranges::move(std::exchange(comments, {}), std::back_inserter(result));
        }
    }
    for (const FileLine& line : lines) {
        if (const auto [same, end] = commentsAbove.equal_range(pathOf(line));
            same != end && line.tag == FileLine::kListed) {
            std::ranges::move(commentsAbove.extract(same).mapped(), std::back_inserter(result));
        }
        if (line.tag == FileLine::kListed) {
            result.push_back(line);
        }
    }
    for (auto& [text, orphans] : commentsAbove) {
        std::ranges::move(orphans, std::back_inserter(result));
    }
    std::ranges::move(comments, std::back_inserter(result));
    return result;
}

/// Puts new lines in the places of the old ones.
class LineMerger {
public:
    LineMerger(const std::vector<FileLine>& lines, std::string_view orderedTags)
        : lines_{&lines}, orderedTags_{orderedTags}, isTaken_(lines.size()) {
        for (std::size_t index = 0; index < lines.size(); ++index) {
            next_.try_emplace(lines[index].tag, index);
            byText_[keyOfLine(lines[index].text)] = byText_[keyOfLine(lines[index].alias)] = index;
        }
    }

    std::vector<const FileLine*> mergeWith(const std::vector<FileLine>& old) {
        std::map<char, std::size_t> linesLeft;
        // Of a repeated building, the last is the one that is drawn.
        std::unordered_map<std::string, std::size_t> repeatsLeft;
        for (const FileLine& line : old) {
            ++linesLeft[line.tag];
            ++repeatsLeft[keyOfLine(line.text)];
        }
        for (const FileLine& line : old) {
            if (isComment(line)) {
                merged_.push_back(&line);
            } else if (orderedTags_.find(line.tag) != std::string_view::npos) {
                takeNext(line.tag);
            } else if (const auto same = byText_.find(keyOfLine(line.text));
                       same != byText_.end() && --repeatsLeft[same->first] == 0) {
                take(same->second);
            }
            for (const bool wasLast = --linesLeft[line.tag] == 0; wasLast && takeNext(line.tag);) {
            }
        }
        for (std::size_t index = 0; index < lines_->size(); ++index) {
            take(index);
        }
        return merged_;
    }

private:
    void take(std::size_t index) {
        if (!isTaken_[index]) {
            isTaken_[index] = true;
            merged_.push_back(&(*lines_)[index]);
        }
    }

    bool takeNext(char tag) {
        const auto next = next_.find(tag);
        if (next == next_.end() || next->second == lines_->size() || (*lines_)[next->second].tag != tag) {
            return false;
        }
        take(next->second++);
        return true;
    }

    const std::vector<FileLine>* lines_;
    std::string_view orderedTags_;
    std::vector<bool> isTaken_;
    std::map<char, std::size_t> next_;
    std::unordered_map<std::string, std::size_t> byText_;
    std::vector<const FileLine*> merged_;
};

}  // namespace

FileLayout::FileLayout(const SourceFile& file, Heading heading,
                       const std::function<char(const SourceLine&)>& tagOfLine)
    : heading_{std::move(heading)} {
    std::vector<FileLine> lines;
    int previous = 0;
    for (const SourceLine& line : file.lines()) {
        if (const char tag = tagOfLine(line); tag != 0) {
            const bool hasGap = tag == FileLine::kComment && !lines.empty() && line.number > previous + 1;
            lines.push_back({tag, std::string{hasGap ? "\n" : ""}.append(line.text)});
        }
        previous = line.number;
    }
    const auto first = std::ranges::find_if_not(lines, isComment);
    top_ = std::make_shared<const std::vector<FileLine>>(lines.begin(), first);
    rest_ = std::make_shared<const std::vector<FileLine>>(first, lines.end());
}

void FileLayout::setTitle(std::string_view title) {
    const FileLine comment{FileLine::kComment, fmt::format("# {}", title)};
    if (displayWidth(title) > kLongestTitle) {
        refuseEdit(fmt::format("A title has at most {} characters.", kLongestTitle));
    }
    if (!title.empty() && headingIn(comment.text).title.empty()) {
        refuseEdit("A file would not take that for a title. Try other words.");
    }
    // A comment further down counts as the title only while there is none at the top, and is kept.
    std::vector<FileLine> top = *top_;
    auto place =
        std::ranges::find_if(top, [](const FileLine& line) { return !headingIn(line.text).title.empty(); });
    place = place == top.end() ? top.begin() : top.erase(place);
    if (!title.empty()) {
        top.insert(place, comment);
    }
    replaceTop(std::move(top));
}

void FileLayout::setDifficulty(Difficulty difficulty) {
    const auto isRating = [](const FileLine& line) {
        return isComment(line) && headingIn(line.text).difficulty != Difficulty::Unrated;
    };
    if (std::ranges::any_of(*rest_, isRating)) {
        std::vector<FileLine> rest = *rest_;
        std::erase_if(rest, isRating);
        rest_ = std::make_shared<const std::vector<FileLine>>(std::move(rest));
    }
    std::vector<FileLine> top = *top_;
    std::erase_if(top, isRating);
    if (difficulty != Difficulty::Unrated) {
        top.insert(top.begin() + (top.empty() ? 0 : 1),
                   {FileLine::kComment, fmt::format("# Difficulty: {}", nameOf(difficulty))});
    }
    replaceTop(std::move(top));
}

std::string FileLayout::write(const std::vector<FileLine>& lines, std::string_view orderedTags) const {
    std::vector<FileLine> old = *top_;
    std::ranges::move(withListOf(lines, *rest_), std::back_inserter(old));
    std::vector<const FileLine*> merged = LineMerger{lines, orderedTags}.mergeWith(old);
    if (std::ranges::none_of(*rest_, isComment)) {
        std::string tags{FileLine::kComment};
        for (const FileLine& line : lines) {
            tags.append(tags.back() == line.tag ? 0 : 1, line.tag);
        }
        std::ranges::stable_sort(merged, {}, [&tags](const FileLine* line) { return tags.find(line->tag); });
    }
    std::string text;
    for (const FileLine* line : merged) {
        text.append(line->text).append("\n");
    }
    return text;
}

void FileLayout::replaceTop(std::vector<FileLine> top) {
    top_ = std::make_shared<const std::vector<FileLine>>(std::move(top));
    std::string comments;
    for (const Lines& part : {top_, rest_}) {
        for (const FileLine& line : *part) {
            comments += isComment(line) ? line.text + '\n' : "";
        }
    }
    heading_ = headingIn(comments);
}

}  // namespace warren::game
