#pragma once

#include "server/ui/screen/pages.hpp"

namespace warren::ui {

/// What the editor's keys and its menu both do. A refusal is shown.
class EditorActions {
public:
    EditorActions(Navigator& navigator, Pages& pages) : navigator_{&navigator}, pages_{&pages} {}

    [[nodiscard]] app::Editor& editor() const { return *navigator_->visitor().editor(); }

    /// Shows the sentence that `step` returns, if any.
    void attempt(const std::function<std::string()>& step) const;

    /// Asks its question first, if it has one.
    void run(const game::Operation& operation) const;
    void setBudgetFromPar() const;
    void changeBudget(int by) const;
    void test(std::size_t bots) const;
    void askForRivals() const;
    void publish(bool isUnlisted) const;
    /// Calls `next` once the file is saved.
    void save(const std::function<void()>& next = [] {}) const;
    void leave() const;

private:
    void setBudget(long long moves) const;
    void write(const std::function<void()>& next) const;
    [[nodiscard]] Menu conflict(const std::string& file, const std::function<void()>& next) const;
    [[nodiscard]] Menu unsaved() const;

    Navigator* navigator_;
    Pages* pages_;
};

}  // namespace warren::ui
