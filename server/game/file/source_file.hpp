#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace warren::game {

struct SourceLine {
    int number = 0;
    /// Trimmed, and never empty.
    std::string_view text;

    [[nodiscard]] bool isComment() const { return text.starts_with('#'); }
};

/// A file's lines, the blank ones left out.
class SourceFile {
public:
    SourceFile(std::string path, std::string_view bytes);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// The last part of that.
    [[nodiscard]] std::string name() const { return path_.substr(path_.rfind('/') + 1); }
    [[nodiscard]] const std::vector<SourceLine>& lines() const { return lines_; }
    /// Empty for a blank line.
    [[nodiscard]] std::string_view textOfLine(int number) const;
    /// The first lines that are not comments: enough to tell what kind of file this is.
    [[nodiscard]] std::vector<std::string_view> sample() const;

private:
    std::string path_;
    // On the heap, so that `lines_` survives a move.
    std::shared_ptr<const std::string> text_;
    std::vector<SourceLine> lines_;
};

/// A letter for each of the line's first fields: `n` for a number, `c` for another single character and
/// `w` for a word.
[[nodiscard]] std::string shapeOf(std::string_view line);

}  // namespace warren::game
