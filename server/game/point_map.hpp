#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "common/geometry.hpp"

namespace warren::game {

/// Values at a few cells of a map. Its size follows their number, and a search costs what it finds, so a
/// huge map is no dearer than a small one.
template <typename Value>
class PointMap {
public:
    struct Entry {
        Point where;
        Value value;
    };

    PointMap() = default;

    /// Where a cell comes more than once, `merge(kept, later)` makes one value of them.
    template <typename Merge>
    PointMap(std::vector<Entry> entries, Merge merge) {
        std::ranges::stable_sort(entries, {}, &Entry::where);
        for (const Entry& entry : entries) {
            if (!entries_.empty() && entries_.back().where == entry.where) {
                merge(entries_.back().value, entry.value);
            } else {
                entries_.push_back(entry);
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }
    [[nodiscard]] const Entry& operator[](std::size_t index) const { return entries_[index]; }

    [[nodiscard]] std::optional<std::size_t> find(Point where) const {
        const std::size_t index = firstFrom(0, where);
        return index < size() && entries_[index].where == where ? std::optional{index} : std::nullopt;
    }

    /// Calls `visit(index)` for each entry in `area`, in reading order.
    template <typename Visit>
    void forEachIn(Rect area, Visit visit) const {
        std::size_t index = firstFrom(0, area.corner);
        while (index < size() && entries_[index].where.y < area.bottom()) {
            const Point where = entries_[index].where;
            if (area.contains(where)) {
                visit(index++);
            } else {
                index = firstFrom(index, {where.x < area.corner.x ? where.y : where.y + 1, area.corner.x});
            }
        }
    }

private:
    [[nodiscard]] std::size_t firstFrom(std::size_t index, Point where) const {
        const auto from = begin() + static_cast<std::ptrdiff_t>(index);
        return static_cast<std::size_t>(std::ranges::lower_bound(from, end(), where, {}, &Entry::where) -
                                        begin());
    }

    std::vector<Entry> entries_;
};

}  // namespace warren::game
