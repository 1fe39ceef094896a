#include "client/curses/curses_screen.hpp"

#include <curses.h>
#include <sys/ioctl.h>
#include <termcap.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <tuple>
#include <utility>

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
        init_pair(colour, colour, colour == COLOR_WHITE ? short{COLOR_BLACK} : background);
    }
    return true;
}

attr_t attributesOf(Style style) {
    return (hasAttribute(style, Style::Bold) ? A_BOLD : A_NORMAL) |
           (hasAttribute(style, Style::Dim) ? A_DIM : A_NORMAL) |
           (hasAttribute(style, Style::Reverse) ? A_REVERSE : A_NORMAL);
}

UnusableTerminal unusableTerminal() {
    return UnusableTerminal{"this terminal (TERM=" + quote(environment("TERM")) +
                            ") cannot show a full screen"};
}

// Few terminals' descriptions list this mode, and those that lack it ignore it.
void setBracketedPaste(bool wanted) {
    std::ignore = std::fputs(wanted ? "\x1b[?2004h" : "\x1b[?2004l", stdout);
    std::ignore = std::fflush(stdout);
}

bool isAsciiRow(const Line& row) {
    return std::ranges::all_of(row, [](const Span& span) {
        return std::ranges::all_of(span.text, [](unsigned char byte) { return byte < 0x80; });
    });
}

// Keys are read as UTF-8 whatever the user's locale says, so text is written that way too.
SCREEN* openTerminal() {
    std::ignore = std::setlocale(LC_CTYPE, "C.UTF-8");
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

void requireUsableTerminal() {
    if (tgetent(nullptr, std::string{environment("TERM")}.c_str()) != 1 || tigetstr("cup") == nullptr) {
        throw unusableTerminal();
    }
}

CursesScreen::CursesScreen() : previousLocale_{std::setlocale(LC_CTYPE, nullptr)}, screen_{openTerminal()} {
    if (screen_ == nullptr || tigetstr("cup") == nullptr) {
        release(screen_, previousLocale_);
        throw unusableTerminal();
    }
    cbreak();
    noecho();
    nonl();
    curs_set(0);
    typeahead(-1);
    inColour_ = startColour();
    size_ = {LINES, COLS};
    setBracketedPaste(true);
}

CursesScreen::~CursesScreen() {
    setBracketedPaste(false);
    release(screen_, previousLocale_);
}

void CursesScreen::paint(std::vector<Line> rows) {
    werase(stdscr);
    painted_.resize(rows.size());
    for (std::size_t y = 0; y < rows.size(); ++y) {
        const Line& row = rows[y];
        // ncurses would send only the cells that differ, which may be half of a flag or a joined emoji.
        if (row != painted_[y] && !(isAsciiRow(row) && isAsciiRow(painted_[y]))) {
            wredrawln(stdscr, static_cast<int>(y), 1);
        }
        wmove(stdscr, static_cast<int>(y), 0);
        for (const Span& span : row) {
            wattr_set(stdscr, attributesOf(span.style),
                      static_cast<short>(inColour_ ? colourOf(span.style) : 0), nullptr);
            waddstr(stdscr, span.text.c_str());
        }
    }
    wrefresh(stdscr);
    painted_ = std::move(rows);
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
    setBracketedPaste(false);
    endwin();
    signals_.stopProcess();
    setBracketedPaste(true);
    wrefresh(stdscr);
    resize();
}

}  // namespace warren::client
// NOLINTEND(concurrency-mt-unsafe)
