#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/game/file/source_file.hpp"
#include "server/game/heading.hpp"

namespace warren::game {

// NOLINTBEGIN(readability-redundant-member-init): without `{}`, g++ warns where a member is left out.
struct FileLine {
    static constexpr char kComment = '#';
    /// For a line that has no tag, and is known by its place.
    static constexpr char kUntagged = '-';
    /// For a line of a list that can be reordered. The comments above it go where it goes.
    static constexpr char kListed = '=';

    char tag = kUntagged;
    std::string text;
    /// Another way to write the same line. May be empty.
    std::string alias{};
};
// NOLINTEND(readability-redundant-member-init)

/// An author's comments, and the order of the lines between them. A file is written through it, so that each
/// comment stays where it was. It is cheap to copy.
class FileLayout {
public:
    /// For a new file.
    FileLayout() = default;
    /// `tagOfLine` gives 0 for a line that is to be left out.
    FileLayout(const SourceFile& file, Heading heading,
               const std::function<char(const SourceLine&)>& tagOfLine);

    [[nodiscard]] const Heading& heading() const { return heading_; }
    /// Empty for none. Throws `Refusal`.
    void setTitle(std::string_view title);
    void setDifficulty(Difficulty difficulty);

    /// `lines` are in the usual order, which is also the result's unless there are comments among them.
    /// Those with one of the `orderedTags` are known by their place, and the others by their text.
    [[nodiscard]] std::string write(const std::vector<FileLine>& lines, std::string_view orderedTags) const;

private:
    using Lines = std::shared_ptr<const std::vector<FileLine>>;

    void replaceTop(std::vector<FileLine> top);

    /// The comments above all else. They are apart, so that a new title does not copy the whole file.
    Lines top_ = std::make_shared<const std::vector<FileLine>>();
    Lines rest_ = top_;
    Heading heading_;
};

}  // namespace warren::game
