#include "client/curses/curses_screen.hpp"

#include <curses.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <clocale>
#include <cstdlib>
#include <tuple>

#include "common/text.hpp"

// NOLINTBEGIN(concurrency-mt-unsafe): ncurses takes its settings from the locale and the environment, and is
// itself for one thread.
namespace warren::client {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

bool startColour() {
    if (!environment("NO_COLOR").empty() || !has_colors() || start_color() == ERR) {
        return false;
    }
    const short background = use_default_colors() == OK ? -1 : COLOR_BLACK;
    for (short colour = 1; colour < static_cast<short>(kColourCount); ++colour) {
        init_pair(colour, colour, background);
    }
    return true;
}

attr_t attributesOf(Style style) {
    return (hasAttribute(style, Style::Bold) ? A_BOLD : A_NORMAL) |
           (hasAttribute(style, Style::Dim) ? A_DIM : A_NORMAL) |
           (hasAttribute(style, Style::Reverse) ? A_REVERSE : A_NORMAL);
}

SCREEN* openTerminal() {
    std::ignore = std::setlocale(LC_CTYPE, "");
    return newterm(nullptr, stdout, stdin);
}

void release(SCREEN* screen, const std::string& previousLocale) {
    if (screen != nullptr) {
        endwin();
        delscreen(screen);
    }
    std::ignore = std::setlocale(LC_CTYPE, previousLocale.c_str());
}

}  // namespace

CursesScreen::CursesScreen() : previousLocale_{std::setlocale(LC_CTYPE, nullptr)}, screen_{openTerminal()} {
    if (screen_ == nullptr || tigetstr("cup") == nullptr) {
        release(screen_, previousLocale_);
        throw UnusableTerminal{"this terminal (TERM=" + quote(environment("TERM")) +
                               ") cannot show a full screen"};
    }
    cbreak();
    noecho();
    nonl();
    curs_set(0);
    typeahead(-1);
    inColour_ = startColour();
    size_ = {LINES, COLS};
}

CursesScreen::~CursesScreen() {
    release(screen_, previousLocale_);
}

void CursesScreen::paint(const std::vector<Line>& rows) const {
    werase(stdscr);
    int y = 0;
    for (const Line& row : rows) {
        wmove(stdscr, y++, 0);
        for (const Span& span : row) {
            wattr_set(stdscr, attributesOf(span.style),
                      static_cast<short>(inColour_ ? colourOf(span.style) : 0), nullptr);
            waddstr(stdscr, span.text.c_str());
        }
    }
    wrefresh(stdscr);
}

void CursesScreen::resize() {
    winsize window{};
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg): the only way to ask.
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0 && window.ws_col > 0) {
        resize_term(window.ws_row, window.ws_col);
    }
    size_ = {LINES, COLS};
    clearok(curscr, true);
}

void CursesScreen::suspend() {
    endwin();
    signals_.stopProcess();
    wrefresh(stdscr);
    resize();
}

}  // namespace warren::client
// NOLINTEND(concurrency-mt-unsafe)
