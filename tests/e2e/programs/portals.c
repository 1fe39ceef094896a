// Portals, as a student might write it. MISTAKE in the environment names a mistake for it to make.

#include "mistakes.h"

enum { Up, Right, Down, Left, MostSegments = 200 };

typedef struct {
    int height;
    int width;
    char* cells;
    // By wall: 4 times the segment that its portal leads to, plus the wall there.
    int portals[4];
} Segment;

typedef struct {
    Segment segments[MostSegments];
    int count;
    int segment;
    int y;
    int x;
    int facing;
    int items;
    int moves;
} Level;

typedef struct {
    int height;
    int width;
    int number;
} View;

static char* cellAt(const Segment* segment, int y, int x) {
    return &segment->cells[(y * segment->width) + x];
}

static int readDirection(FILE* file) {
    char word[9];
    fscanf(file, "%8s", word);
    return (int)strcspn("urdl", (char[]){word[0], 0});
}

static int rowOf(const Segment* segment, int wall, int inset) {
    const int middle = (segment->height - !makes("portal-row")) / 2;
    return (int[]){inset, middle, segment->height - 1 - inset, middle}[wall];
}

static int columnOf(const Segment* segment, int wall, int inset) {
    const int middle = (segment->width - !makes("portal-column")) / 2;
    return (int[]){middle, segment->width - 1 - inset, middle, inset}[wall];
}

static void readSegment(Segment* segment, FILE* file) {
    fscanf(file, "%d %d", &segment->height, &segment->width);
    segment->cells = malloc((size_t)segment->height * (size_t)segment->width);
    for (int y = 0; y < segment->height; ++y) {
        const int isEnd = y == 0 || y == segment->height - 1;
        memset(cellAt(segment, y, 0), isEnd ? '=' : ' ', (size_t)segment->width);
        if (!isEnd || makes("side-corners")) {
            *cellAt(segment, y, 0) = *cellAt(segment, y, segment->width - 1) = '|';
        }
    }
}

static void readPortal(Level* level, FILE* file) {
    int ends[2];
    for (int i = 0; i < 2; ++i) {
        fscanf(file, "%d", &ends[i]);
        ends[i] = (4 * ends[i]) + readDirection(file);
    }
    for (int i = 0; i < 2 && !(makes("no-portal-in-one-segment") && ends[0] / 4 == ends[1] / 4); ++i) {
        Segment* segment = &level->segments[ends[i] / 4];
        *cellAt(segment, rowOf(segment, ends[i] % 4, 0), columnOf(segment, ends[i] % 4, 0)) = '@';
        segment->portals[ends[i] % 4] = ends[makes("one-way-portals") ? 1 : 1 - i];
    }
}

static void readThing(Level* level, char tag, FILE* file) {
    int id = 0;
    int y = 0;
    int x = 0;
    fscanf(file, "%d %d %d", &id, &y, &x);
    const Segment* segment = &level->segments[id];
    for (int i = 0; tag == 'B' && i < 4 * 6; ++i) {
        const int isDoor = i / 6 >= 2 && (i % 6 == 2 || i % 6 == 3) && !makes("no-door");
        *cellAt(segment, y + (i / 6), x + (i % 6)) = isDoor ? '&' : '.';
    }
    if (tag == 'I') {
        *cellAt(segment, y, x) = '$';
        ++level->items;
    }
}

static void load(Level* level, const char* path) {
    FILE* file = fopen(path, "r");
    const int movesBefore = level->moves;
    *level = (Level){0};
    fscanf(file, "%d %d %d", &level->segment, &level->y, &level->x);
    level->facing = readDirection(file);
    for (char tag = 0; fscanf(file, " %c", &tag) == 1;) {
        if (tag == 'M') {
            readSegment(&level->segments[level->count++], file);
        } else if (tag == 'P') {
            readPortal(level, file);
        } else if (tag == 'N') {
            fscanf(file, "%d", &level->moves);
        } else {
            readThing(level, tag, file);
        }
    }
    level->moves = makes("moves-in-16-bits") ? (short)level->moves : level->moves;
    level->moves += makes("moves-carry-over") ? movesBefore : 0;
    fclose(file);
}

static void draw(const Level* level, const View* view) {
    printf("Level: %d\nItems remaining: %d\nMoves remaining: %d\n", view->number, level->items, level->moves);
    const Segment* segment = &level->segments[level->segment];
    const int top = level->y - ((view->height - !makes("middle-row")) / 2);
    const int left = level->x - ((view->width - !makes("middle-column")) / 2);
    for (int y = top - 1; y <= top + view->height; ++y) {
        for (int x = left - 1; x <= left + view->width; ++x) {
            if (y < top || x < left || y == top + view->height || x == left + view->width) {
                putchar('*');
            } else if (y == level->y && x == level->x) {
                putchar((makes("capital-v") ? "^>V<" : "^>v<")[level->facing]);
            } else {
                putchar(y < 0 || x < 0 || y >= segment->height || x >= segment->width
                            ? '~'
                            : *cellAt(segment, y, x));
            }
        }
        putchar('\n');
    }
}

static void step(Level* level) {
    const Segment* segment = &level->segments[level->segment];
    int y = level->y + (level->facing == Down) - (level->facing == Up);
    int x = level->x + (level->facing == Right) - (level->facing == Left);
    const char ahead = *cellAt(segment, y, x);
    if (ahead == '@') {
        const int far = segment->portals[level->facing];
        const int keepsFacing = makes("portal-keeps-facing") ||
                                (makes("one-pair-of-walls") && level->facing == Left && far % 4 == Down);
        level->segment = far / 4;
        segment = &level->segments[level->segment];
        y = rowOf(segment, far % 4, 1);
        x = columnOf(segment, far % 4, 1);
        level->facing = keepsFacing ? level->facing : (far + 2) % 4;
        level->moves += makes("free-portals");
    } else if (ahead != ' ' && ahead != '$' && !(ahead == '&' && makes("open-door"))) {
        level->moves -= makes("bumps-cost");
        return;
    }
    level->y = y;
    level->x = x;
    level->moves -= 1 + makes("steps-cost-two");
    if (*cellAt(segment, y, x) == '$') {
        *cellAt(segment, y, x) = makes("item-stays") ? '$' : ' ';
        --level->items;
    }
}

// Returns the last line, or null if the level was cleared.
static const char* play(Level* level, const View* view) {
    for (char key = 0; level->items > 0 || (makes("last-move-loses") && level->moves == 0);) {
        if (level->moves <= 0) {
            if (makes("frame-at-loss")) {
                draw(level, view);
            }
            failIfAsked();
            return "You lost the game.";
        }
        draw(level, view);
        printf("Enter input: ");
        scanf(" %c", &key);
        if (key == 'q') {
            return makes("no-full-stop") ? "You quit the game" : "You quit the game.";
        }
        if (key == 'w') {
            step(level);
        }
        level->facing =
            (level->facing + (key == 'd') + (3 * (key == 'a')) + (2 * (key == 's' && makes("s-turns")))) % 4;
        level->moves -= key == 'a' && makes("turns-cost");
    }
    return NULL;
}

int main(int count, char** arguments) {
    const char* game = arguments[count - 1];
    FILE* file = fopen(game, "r");
    static Level level;
    View view = {0};
    int levels = 0;
    fscanf(file, "%d %d %d", &view.height, &view.width, &levels);
    const char* ending = NULL;
    for (char name[99]; ending == NULL && fscanf(file, "%98s", name) == 1;) {
        char path[999];
        const char* last = strrchr(name, '/');
        snprintf(path, sizeof path, "%.*s%s", (int)(strrchr(game, '/') + 1 - game), game,
                 makes("flat-paths") && last != NULL ? last + 1 : name);
        load(&level, path);
        ++view.number;
        ending = play(&level, &view);
        if (ending == NULL && view.number == levels && !makes("no-frame-at-win")) {
            draw(&level, &view);
        }
        for (int id = 0; id < level.count && !(makes("leak-between-levels") && view.number < levels); ++id) {
            free(level.segments[id].cells);
        }
    }
    puts(ending != NULL ? ending : "You won the game.");
    fclose(file);
    return 0;
}
